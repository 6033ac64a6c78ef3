"""What a student gets back: the score, each mistake with the right working, and their own tables marked up."""

from itertools import groupby

from tracer.checking.batch import Graded
from tracer.checking.judging import Mark, Marked
from tracer.checking.marking import SCORE_DIGITS, Marking
from tracer.checking.mistakes import Mistake
from tracer.documents.blocks import Block, Cell, Document, Section, Table, Text
from tracer.engine.steps import Snapshot
from tracer.maths.numbers import Number
from tracer.pages.page import Page, Setting
from tracer.pages.problem_page import ProblemPage
from tracer.pages.solutions import title_of
from tracer.pages.words import merged
from tracer.pages.worksheets import round_title


def cause_text(page: Page, causes: tuple[str, ...]) -> Text:
    """A cause in words; several are each only possible."""
    voice = page.voice

    def one(cause: str) -> Text:
        kind, _, name = cause.partition(":")
        named = {"name": voice.phrase(f"causes.{kind}_{name}")} if name else {}
        return voice.phrase(f"causes.{kind}", **named)

    between = voice.phrase("check.or")
    return merged([part for cause in causes for part in (*between, *one(cause))][len(between) :])


class FeedbackPage(ProblemPage):
    def place(self, step: Snapshot, mark: Mark) -> Text:
        """A cell as the student can find it: the table, then its row and column."""
        places = zip((step.rows, step.columns), mark.place, strict=True)
        labels = [
            self.voice.phrase(f"check.{side}", label=self.tables.label(axis, axis.items[place]))
            for side, (axis, place) in zip(("row", "column"), places, strict=True)
            if len(axis.items) > 1 or axis.kind == "object"
        ]
        return self.voice.series([round_title(self, step.round), (step.table,), *labels])

    def score(self, value: Number) -> str:
        return self.voice.speller.text(value, SCORE_DIGITS)

    def cause(self, mistake: Mistake) -> Text:
        return cause_text(self, mistake.causes)

    def right_working(self, step: Snapshot, mark: Mark) -> str:
        """The formula of a measured cell, or the comparison that settles a mark."""
        i, j = mark.cell
        if mark.fault == "not-sorted":
            return ""
        if working := self.worked(step, i, j):
            return working
        if step.contest and (contest := step.contest(i, j)):
            return self.then("check.nearest", j=contest.winner, value=contest.best)
        return ""

    def marked_table(self, table: Marked) -> Table:
        step, marks = table.step, {mark.place: mark for mark in table.marks}

        def cell(i: int, j: int) -> Cell:
            mark = marks.get((i, j))
            if mark is None or mark.entry is None:
                return Cell(("…",) if mark and mark.status == "blank" else ())
            status = mark.status
            return Cell((mark.entry.text,), "plain" if status == "right" or status == "blank" else status)

        return self.tables.frame(step.facts.get("caption", step.table), step.rows, step.columns, cell)


def _question(marking: Marking, setting: Setting) -> tuple[FeedbackPage, list[Block]]:
    page = FeedbackPage(marking.problem, setting)
    blocks = page.tell("check", "feedback", marking)
    written = (table for table in marking.course.tables if table.written) if setting.detail != "summary" else ()
    for round, tables in groupby(written, lambda table: table.step.round):
        blocks.append(Section(round_title(page, round), tuple(map(page.marked_table, tables))))
    return page, blocks


def feedback(paper: Graded, title: str, setting: Setting) -> Document:
    """It tells of this paper alone."""
    told = {question: _question(marking, setting) for question, marking in paper.markings.items()}
    page, blocks = next(iter(told.values()))
    most = sum(marking.max_score for marking in paper.markings.values())
    if "" not in told:
        blocks = [
            Section(page.voice.phrase("exam.question", n=number, title=title_of(each.problem, each)), tuple(inside))
            for number, (each, inside) in enumerate(told.values(), 1)
        ]
    opening = page.tell("check", "opening", paper, most, "" not in told)
    heading = page.voice.plain("check.feedback_title", title=title or title_of(page.problem, page))
    return setting.document(heading, [*opening, *blocks], page.language)
