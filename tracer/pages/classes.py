"""The teacher's summary: where the class went wrong and why, and what still needs a person."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from statistics import mean, median
from typing import Any

from tracer.checking.batch import Examiner, Graded
from tracer.checking.gradebook import Row
from tracer.checking.marking import SCORE_DIGITS
from tracer.checking.mistakes import Mistake
from tracer.checking.overrides import cell_key
from tracer.documents.blocks import Document
from tracer.maths.numbers import Rational
from tracer.pages.feedback import cause_text
from tracer.pages.gradebooks import assignment_title, notes
from tracer.pages.page import Page, Setting

_COMMONEST = 30


def summary(papers: Sequence[Graded], rows: Sequence[Row], examiner: Examiner, setting: Setting) -> Document:
    page, is_exam = Page(None, setting), examiner.assignment.is_exam
    scores = [Fraction(row.score) for row in rows if row.score is not None]

    def figure(value: Rational | None) -> str:
        return "—" if value is None else page.voice.speller.text(value, SCORE_DIGITS)

    figures = (
        {"mean": mean(scores), "median": median(scores), "low": min(scores), "high": max(scores)} if scores else {}
    )
    facts = {
        "graded": len(scores),
        "most": figure(examiner.max_score()),
        "statistics": {name: figure(value) for name, value in figures.items()},
        "mistakes": _common_mistakes(papers, is_exam, page),
        "failed": [[paper.origin, paper.failure] for paper in papers if paper.failure],
        "missing": [row.name for row in rows if "missing" in row.notes],
        "review": [[paper.origin, *cell] for paper in papers for cell in paper.review],
        "unused": examiner.unused_overrides,
        "scores": [[row.name, figure(row.score), notes(row, page)] for row in rows],
    }
    title = page.voice.plain("check.summary_title", title=assignment_title(examiner, page))
    return setting.document(title, page.tell("check", "summary", facts, is_exam), page.language)


def _common_mistakes(papers: Sequence[Graded], is_exam: bool, page: Page) -> list[list[Any]]:
    """A line for each question, place and cause, with how many papers have it."""
    counts: Counter[tuple[str, str, tuple[str, ...]]] = Counter()
    for paper in papers:
        found = ((question, each) for question, marking in paper.markings.items() for each in marking.mistakes)
        counts.update({(question, _place(each, is_exam), each.causes): 1 for question, each in found})
    return [
        [*[question] * is_exam, place, cause_text(page, causes or ("unknown",)), count]
        for (question, place, causes), count in counts.most_common(_COMMONEST)
    ]


def _place(mistake: Mistake, is_exam: bool) -> str:
    """A cause is counted by its table, and a slip by its cell, unless every student has other numbers there."""
    if not mistake.cells:
        return "—"
    step, mark = mistake.cells[0]
    if mistake.causes:
        return step.table
    return f"{step.round}.{step.table}" if is_exam else cell_key("", step.round, step.table, mark.place)
