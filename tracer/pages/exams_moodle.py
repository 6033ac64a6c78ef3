"""An exam as Moodle XML: a category for each question, and in it a Cloze question for each variant.

Moodle marks each gap alone, so a gap takes the exact value and also the one that hand rounding leads to.
"""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, starmap
from typing import Any

import numpy as np

from tracer.checking import scoring
from tracer.checking.judging import tolerance
from tracer.documents.blocks import Block, Cell, Gap, Section, Table
from tracer.documents.jinja import environment
from tracer.engine.steps import SINGLE, Axis, Snapshot
from tracer.errors import UnsolvableError
from tracer.exams.trials import Trial
from tracer.formats.characters import escape_xml
from tracer.formats.formula_text import plain
from tracer.formats.html import html_fragment
from tracer.pages.exams import ExamPages
from tracer.pages.problem_page import ProblemPage
from tracer.pages.solutions import solution, statement
from tracer.pages.worksheets import round_title
from tracer.problems.problem import Problem
from tracer.traces.export import decimal_text
from tracer.traces.run import Run

_GUARD_DIGITS = 2
_FLOAT_DIGITS = 14  # Moodle would store a longer number in the short form 1.0E+15
_LEAST_WEIGHT = 10  # gap weights are whole numbers; this keeps their rounding within 5%


def moodle_xml(pages: ExamPages) -> bytes:
    categories = [
        {
            "path": "/".join(["$course$", "top", _category(pages.title), question]),
            "questions": [_question(pages, question, *each) for each in pages.distinct_runs(question).items()],
        }
        for question in pages.runs
    ]
    template = environment(pages.setting.templates).get_template("exams/moodle.xml")
    return template.render(categories=categories, text=escape_xml).encode()


def _category(name: str) -> str:
    """Moodle reads // as a slash within a name; one at either end would run into the path's own."""
    return name.strip("/ ").replace("/", "//") or "-"


def _question(pages: ExamPages, question: str, variant: int, run: Run) -> dict[str, Any]:
    setting = pages.setting
    pictures: dict[str, str] = {}
    page, task = statement(run.problem, setting)

    def address(png: bytes) -> str:
        name = f"figure-{len(pictures) + 1}.png"
        pictures[name] = b64encode(png).decode()
        return f"@@PLUGINFILE@@/{name}"

    def html(content: Iterable[Block]) -> str:
        return html_fragment(content, page.language, maths="tex", image=address, templates=setting.templates)

    return {
        "name": pages.voice.plain("exam.paper", title=plain(pages.question_title(question)), n=variant),
        "text": html([*task, *_Cloze(page, run).blocks()]),
        "feedback": html(solution(run, setting, with_statement=False)[1]),
        "pictures": pictures,
    }


class _Cloze:
    """The asked tables, with a gap for each cell."""

    def __init__(self, page: ProblemPage, run: Run) -> None:
        self._page, self._problem = page, run.problem
        asked = [step for step in run if step.role == "asked" and step.new_cells().any()]
        self._weights = _weights(asked, run.problem)
        self._steps = [step for step in asked if step.table in self._weights]
        self._twins = _twins(run.problem)
        self._answers = [{(i, j): self._values(step, i, j) for i, j in _gaps(step)} for step in self._steps]
        # A box is as wide as its longest answer, which would hint at it; a longer wrong answer makes all the same.
        longest = max((len(text) for table in self._answers for texts in table.values() for text in texts), default=1)
        self._filler = f"%0%-{'9' * min(longest, _FLOAT_DIGITS)}:0"

    def blocks(self) -> list[Block]:
        marked = any(len(_gaps(step)) > step.new_cells().sum() for step in self._steps)
        blocks = self._page.tell("exam", "moodle", list(self._weights), marked)
        for number, tables in groupby(zip(self._steps, self._answers, strict=True), lambda pair: pair[0].round):
            blocks.append(Section(round_title(self._page, number), tuple(starmap(self._table, tables))))
        return blocks

    def _values(self, step: Snapshot, i: int, j: int) -> list[str]:
        twin = self._twins.get((step.round, step.table), step)
        places = self._problem.digits + _GUARD_DIGITS
        return list(dict.fromkeys(decimal_text(each.grid[i, j], places) for each in (step, twin)))

    def _table(self, step: Snapshot, answers: dict[tuple[int, int], list[str]]) -> Table:
        def gap(i: int, j: int) -> Cell:
            if (i, j) not in answers:
                return Cell()
            slack = tolerance(self._problem.digits) if step.is_measured(j) else 0
            choices = "~".join([*(f"={text}:{slack:.8g}" for text in answers[i, j]), self._filler])
            return Cell((Gap(f"{{{self._weights[step.table]}:NUMERICAL:{choices}}}"),))

        rows, columns = step.rows, step.columns
        if step.table == "new_row":  # the names of its classes would give away the merges
            rows, columns = SINGLE, Axis("rank", [f"({place + 1})" for place in range(len(columns.items))])
        return self._page.tables.frame(step.facts.get("caption", step.table), rows, columns, gap)


def _gaps(step: Snapshot) -> list[tuple[int, int]]:
    """A row of d is asked whole, since its empty cells would give away the marked objects."""
    new = step.new_cells()
    asked = np.broadcast_to(new.any(axis=1, keepdims=True), new.shape) if step.table == "d" else new
    return [(i, j) for i, j in np.argwhere(asked).tolist()]


def _weights(steps: list[Snapshot], problem: Problem) -> dict[str, int]:
    """Of one gap, for each table that counts."""
    cells = Counter(step.table for step in steps for _ in _gaps(step))
    worth = {table: share / cells[table] for table, share in scoring.shares(cells, problem.weights).items() if share}
    unit = min(worth.values(), default=1) / (_LEAST_WEIGHT if len(set(worth.values())) > 1 else 1)
    return {table: round(value / unit) for table, value in worth.items()}


def _twins(problem: Problem) -> dict[tuple[int, str], Snapshot]:
    """The tables as they come out with the other kind of rounding, unless that takes another course."""
    try:
        exact, by_hand = Trial(problem), Trial(problem, by_hand=True)
    except UnsolvableError:
        return {}
    other = by_hand if problem.rounding == "exact" else exact
    return {(step.round, step.table): step for step in other.tables} if exact.course == by_hand.course else {}
