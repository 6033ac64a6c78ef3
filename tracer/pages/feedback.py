"""What a student gets back: the score, each mistake with the right working, and their own tables marked up."""

import re
from functools import lru_cache
from itertools import groupby

from tracer.checking.batch import Graded
from tracer.checking.marking import SCORE_DIGITS, Copy, Marking
from tracer.checking.marks import Mark
from tracer.checking.mistakes import Mistake
from tracer.documents.blocks import Block, Cell, Document, Section, Table, Text
from tracer.engine.steps import Snapshot
from tracer.maths.numbers import Number
from tracer.pages.page import Page, Setting
from tracer.pages.problem_page import ProblemPage
from tracer.pages.solutions import title_of
from tracer.pages.words import joined
from tracer.pages.worksheets import has_rounds, round_title
from tracer.problems.problem import Problem


def cause_text(page: Page, causes: tuple[str, ...]) -> Text:
    """A cause in words; several are each only possible."""
    voice = page.voice

    def one(cause: str) -> Text:
        kind, _, name = cause.partition(":")
        named = {"name": voice.phrase(f"causes.{kind}_{name}")} if name else {}
        return voice.phrase(f"causes.{kind}", **named)

    return joined(voice.plain("check.or"), map(one, causes))


class FeedbackPage(ProblemPage):
    def place(self, step: Snapshot, mark: Mark) -> Text:
        """A cell as the student can find it: the round, the table, then its row and column."""
        places = zip(("row", "column"), (step.rows, step.columns), mark.place, strict=True)
        labels = [
            self.voice.phrase(
                "check.object" if axis.kind == "object" and step.form != "pairs" else f"check.{side}",
                label=self.tables.label(axis, axis.items[place]),
            )
            for side, axis, place in places
            if len(axis.items) > 1 or axis.kind == "object"
        ]
        table = self.voice.phrase("check.table", name=self.tables.caption(step.facts.get("caption", step.table)))
        rounds = [round_title(self, step.round)] * has_rounds(self)
        return self.voice.capital(self.voice.series([*rounds, table, *labels]))

    def score(self, value: Number) -> str:
        return self.voice.speller.text(value, SCORE_DIGITS)

    def cause(self, mistake: Mistake) -> Text:
        return cause_text(self, mistake.causes)

    def quote(self, text: str) -> str:
        """A cell as it was written, but with a true minus, and without the tail of a computer's seventeen digits."""
        text = re.sub(rf"^(-?\d+\.\d{{{self.problem.digits + 2}}})\d{{4,}}$", r"\1…", text)
        return re.sub(r"^-(?=\d)", "−", text) or "…"

    def expected(self, step: Snapshot, mark: Mark) -> object:
        return mark.expected if step.is_measured(mark.expected.j) else int(float(mark.expected))

    def right_working(self, step: Snapshot, mark: Mark) -> str:
        """The formula of a measured cell, or the comparison that settles a mark."""
        i, j = mark.cell
        if mark.fault == "not-sorted":
            return ""
        if working := self.worked(step, i, j):
            return working
        if step.contest and (contest := step.contest(i, j)):
            return self.then("check.nearest", j=contest.winner, value=contest.best)
        return self.worked(step, i, 0) if step.form == "ranking" else self._rule(step, mark)

    def _rule(self, step: Snapshot, mark: Mark) -> str:
        """Why a mark or a merge is what it is, where no formula and no nearest centre says so."""
        right, method = mark.expected.grid, self.problem.method
        if step.form == "merge":
            a, b, _ = right.ints()[0].tolist()
            return self.then("check.why_merge", a=a, b=b, value=right.at(0, 2))
        if step.form == "marks":
            return self.then("check.why_marks")
        if step.table == "Pm" and method in ("threshold", "threshold-graph"):
            return self.then(f"check.why_{method}")
        return self.then("check.why_kept") if step.table == "Pm" and float(mark.expected) < 0 else ""

    def marked_up(self, copy: Copy) -> Table:
        def cell(i: int, j: int) -> Cell:
            found = copy.cells[i][j]
            if found is None:
                return Cell()
            text, status = found
            return Cell((self.quote(text),), "plain" if status == "right" or status == "blank" else status)

        return self.tables.frame(copy.caption, copy.rows, copy.columns, cell)


class Feedback:
    """Writes the feedback for any number of papers. Each tells of its own paper alone."""

    def __init__(self, title: str, setting: Setting) -> None:
        self._title, self._setting = title, setting
        self._pages: dict[int, FeedbackPage] = {}
        # Most of a class's tables, and many whole papers, are alike.
        self._table = lru_cache(1024)(FeedbackPage.marked_up)
        self._blocks = lru_cache(64)(self._question)

    def document(self, paper: Graded) -> Document:
        markings, is_exam = list(paper.markings.values()), "" not in paper.markings
        page = FeedbackPage(markings[0].problem, self._setting)
        blocks = page.tell("check", "opening", paper, sum(marking.max_score for marking in markings), is_exam)
        for number, marking in enumerate(markings, 1):
            if is_exam:
                heading = page.voice.phrase("exam.question", n=number, title=title_of(marking.problem, page))
                blocks.append(Section(heading, self._blocks(marking)))
            else:
                blocks += self._blocks(marking)
        title = page.voice.plain("check.feedback_title", title=self._title or title_of(page.problem, page))
        return self._setting.document(title, blocks, page.language)

    def _page(self, problem: Problem) -> FeedbackPage:
        if id(problem) not in self._pages:
            self._pages[id(problem)] = FeedbackPage(problem, self._setting)
        return self._pages[id(problem)]

    def _question(self, marking: Marking) -> tuple[Block, ...]:
        page = self._page(marking.problem)
        copies = marking.tables if self._setting.detail != "summary" else ()
        rounds = (
            Section(round_title(page, round), tuple(self._table(page, copy) for _, copy in tables))
            for round, tables in groupby(copies, lambda pair: pair[0])
        )
        return (*FeedbackPage(marking.problem, self._setting).tell("check", "feedback", marking), *rounds)
