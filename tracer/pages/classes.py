"""What the teacher gets back: the gradebook's rows, and a summary of where the class went wrong."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from statistics import mean, median
from typing import Any

from tracer.checking.batch import Examiner, Graded
from tracer.checking.gradebook import Row, Value
from tracer.checking.overrides import cell_key
from tracer.documents.blocks import Document
from tracer.pages.feedback import cause_text
from tracer.pages.page import Page, Setting
from tracer.pages.solutions import title_of

_COMMONEST = 30


def _notes(row: Row, page: Page) -> str:
    values = {"cause": row.paper.failure or "", "variant": row.paper.claimed or ""} if row.paper else {}
    return "; ".join(page.voice.plain(f"check.note_{note}", **values) for note in row.notes)


def _title(examiner: Examiner, page: Page) -> str:
    return examiner.assignment.title or title_of(next(iter(examiner.problems.values())), page)


def gradebook(rows: Sequence[Row], examiner: Examiner, setting: Setting) -> list[list[Value]]:
    page, assignment, roster = Page(None, setting), examiner.assignment, examiner.assignment.roster
    canvas = bool(roster and roster.points_row)
    # Canvas takes every new column for an assignment, so it gets just one, and its own column of notes.
    parts = assignment.questions if assignment.is_exam and not canvas else ()

    def word(key: str) -> str:
        return page.voice.plain(f"check.column_{key}")

    identity = list(roster.header if roster else map(word, ("student", "id", "file")))
    with_variant = bool(parts) and not any(word("variant").casefold() == each.casefold() for each in identity)
    scores = [*parts, _title(examiner, page) if canvas else word("score")]
    table: list[list[Value]] = [
        [*identity, *[word("variant")] * with_variant, *scores, "Notes" if canvas else word("notes")]
    ]
    if canvas:
        table.append(["    Points Possible", *[None] * (len(identity) - 1), examiner.max_score(), None])
    for row in rows:
        paper, notes = row.paper, _notes(row, page)
        cells: list[Value] = [*row.student.cells] if row.student else [None] * len(identity)
        if paper and not roster:
            cells = [paper.name, paper.id, paper.origin]
        elif paper and not row.student:
            cells[_name_column(examiner)], notes = paper.name, f"{notes} ({paper.origin})"
        variant = (
            (paper and paper.variant) or (row.student and row.student.variant and int(row.student.variant))
            if with_variant
            else None
        )
        each = [paper.markings[part].score if paper and part in paper.markings else None for part in parts]
        table.append([*cells, *[variant or None] * with_variant, *each, row.score, notes])
    return table


def _name_column(examiner: Examiner) -> int:
    """Where the roster has names, so that a paper that belongs to no row still shows whose it says it is."""
    roster = examiner.assignment.roster
    student = roster.students[0] if roster and roster.students else None
    cells = enumerate(student.cells if student else ())
    return next((j for j, cell in cells if student and cell and cell in student.name and cell not in student.ids), 0)


def cells_to_review(paper: Graded) -> list[tuple[str, str]]:
    """Each cell's key in the overrides file, and what it says."""
    return [
        (cell_key(question, step.round, step.table, mark.place), mark.entry.text if mark.entry else "")
        for question, marking in paper.markings.items()
        for step, mark in marking.cells("review")
    ]


def common_mistakes(papers: Sequence[Graded], by_cell: bool) -> list[tuple[tuple[str, tuple[str, ...], str], int]]:
    """How many papers have each: by question, cause and place. Slips with no cause are told apart by their place."""
    counts: Counter[tuple[str, tuple[str, ...], str]] = Counter()
    for paper in papers:
        seen = {}
        for question, marking in paper.markings.items():
            for mistake in marking.mistakes:
                step, mark = mistake.cells[0] if mistake.cells else (None, None)
                place = "" if step is None else step.table
                if step and mark and not mistake.causes:
                    place = cell_key("", step.round, step.table, mark.place) if by_cell else f"{step.round}.{place}"
                seen[question, mistake.causes, place] = 1
        counts.update(seen)
    return counts.most_common()


def summary(papers: Sequence[Graded], rows: Sequence[Row], examiner: Examiner, setting: Setting) -> Document:
    page, is_exam = Page(None, setting), examiner.assignment.is_exam
    scores = [Fraction(row.score) for row in rows if row.score is not None]
    text = page.voice.speller.text

    def figure(value: Any) -> str:
        return "—" if value is None else text(value, 2)

    facts = {
        "graded": len(scores),
        "most": figure(examiner.max_score()),
        "statistics": {name: figure(of(scores)) for name, of in _STATISTICS.items()} if scores else {},
        "mistakes": [
            [
                *[question] * is_exam,
                place or "—",
                cause_text(page, causes) if causes else page.voice.phrase("check.slip"),
                count,
            ]
            for (question, causes, place), count in common_mistakes(papers, not is_exam)[:_COMMONEST]
        ],
        "failed": [[paper.origin, paper.failure] for paper in papers if paper.failure],
        "missing": [row.student.name for row in rows if row.student and "missing" in row.notes],
        "review": [[paper.origin, *cell] for paper in papers for cell in cells_to_review(paper)],
        "unused": list(examiner.unused_overrides),
        "scores": [
            [row.paper.name if row.paper else row.student and row.student.name, figure(row.score), _notes(row, page)]
            for row in rows
        ],
    }
    title = page.voice.plain("check.summary_title", title=_title(examiner, page))
    return setting.document(title, page.tell("check", "summary", facts, is_exam), page.language)


_STATISTICS: dict[str, Any] = {"mean": mean, "median": median, "low": min, "high": max}
