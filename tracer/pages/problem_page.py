"""A page about one problem: the verbs that show its tables, workings and figures."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from tracer import limits
from tracer.documents.blocks import Cell, Figure, Table, Text
from tracer.engine.steps import Choice, Decision, Merge, Snapshot, Step, numbered
from tracer.maths.decisions import Contest
from tracer.maths.formula import Formula, Row, Value, formula, matrix, point
from tracer.maths.grid import Grid, Ints
from tracer.pages import cells
from tracer.pages.chains import Link
from tracer.pages.page import Page, Setting
from tracer.pages.plots import Plots, dendrogram
from tracer.pages.tables import CROPPED, WHOLE, Tables, is_cropped
from tracer.pages.words import merged
from tracer.problems.problem import Problem
from tracer.traces.export import refuse_past_limit
from tracer.traces.run import Round

_EXAMPLES = 4  # lines of working that stand for a table too long to work in full
_LARGEST_TRIANGLE = 15  # objects whose table of pairs is still shown whole, round after round


class ProblemPage(Page):
    cells = cells
    point = staticmethod(point)

    def __init__(self, problem: Problem, setting: Setting, abridged: bool = False) -> None:
        super().__init__(problem, setting)
        self.problem, self.options, self.abridged = problem, problem.options, abridged
        self.detail = setting.detail or "full"
        self.full = self.detail == "full"
        self.tables = Tables(problem, self.voice)
        self.plots = Plots(problem, self.voice, problem.data)
        # Abridging drops rounds first; a hand-size problem keeps its tables whole.
        self.crop = CROPPED if abridged and not problem.hand_size else WHOLE
        self._told: set[str] = set()
        self._cell_count = 0
        self._searched: dict[int, tuple[Choice, Contest]] = {}

    def once(self, topic: str) -> bool:
        fresh = topic not in self._told
        self._told.add(topic)
        return fresh

    def first(self, topic: str) -> bool:
        """A thing is explained the first time that it comes up, and only in full detail."""
        return self.once(topic) and self.full

    def enter(self, round: Round) -> str:
        """Before a round is told: take its scaled points, and find the close calls that need more digits."""
        speller = self.voice.speller
        speller.forget_close_calls()
        self._searched.clear()
        if "Y_scaled" in round:
            self.plots = Plots(self.problem, self.voice, round["Y_scaled"].grid)
        for step in round.steps:
            for test in step.tests if isinstance(step, Decision) else ():
                speller.tell_apart(test.left, test.right)
            for contest in self._contests(step):
                if (runner_up := contest.runner_up) is not None:
                    speller.tell_apart(contest.best, runner_up)
        return ""

    def contest(self, choice: Choice) -> Contest:
        """Searched once in a round, since on large data that is most of the cost of telling it."""
        if id(choice) not in self._searched:
            self._searched[id(choice)] = choice, choice.contest()
        return self._searched[id(choice)][1]

    def _contests(self, step: Step) -> Iterator[Contest]:
        if isinstance(step, Choice):
            yield self.contest(step)
        elif isinstance(step, Snapshot):
            yield from (contest for _, contest in step.contests(self.crop))

    def tell_from_limit(self, step: Snapshot) -> str:
        """Print every cell with enough digits to show on which side of the table's limit it lies."""
        assert step.limit is not None
        for i, j in self._new_cells(step):
            self.voice.speller.tell_apart(step.grid.at(i, j), step.limit)
        return ""

    def prefer_fractions(self) -> str:
        """From here on, keep long fractions, and three significant digits of small numbers."""
        self.voice.speller = self.voice.speller.but(longest=10, significant=3)
        return ""

    def ties(self, step: Snapshot) -> list[dict[str, Any]]:
        """The shown cells that a tie settled."""
        tied = ((place, contest) for place, contest in step.contests(self.crop) if len(contest.tied) > 1)
        return [{"row": i, "column": j, "tied": c.tied, "winner": c.winner} for (i, j), c in tied]

    def table(
        self, step: Snapshot, deciding: cells.Chosen | Sequence[cells.Place] = (), keep: Sequence[cells.Place] = ()
    ) -> str:
        """A cropped table still shows the cells to `keep`, and the deciding ones where they are listed."""
        chosen = deciding if callable(deciding) else lambda i, j: (i, j) in deciding
        keep = keep if callable(deciding) else [*keep, *deciding]
        shrinks = self.abridged and self.problem.method == "hierarchical" and self.problem.size > _LARGEST_TRIANGLE
        crop = CROPPED if shrinks else self.crop
        return self._shown(step, crop, lambda: self.tables.of(step, chosen, crop, keep))

    def data(self, step: Snapshot | None = None) -> str:
        """The problem's own table, or its scaled copy."""
        problem, objects = self.problem, numbered("object", self.problem.size)
        if problem.is_matrix:
            given = Snapshot(0, "D", objects, objects, problem.data, "given", "pairs")
            return self._shown(given, self.crop, lambda: self.tables.of(given, lambda i, j: False, self.crop))
        partition = None if step else self.options.get("labels") or self.options.get("partition")
        given = step or Snapshot(0, "Y", objects, numbered("feature", problem.dimensions), problem.data, "given")
        return self._shown(given, self.crop, lambda: self.tables.data(given, self.crop, partition))

    def _shown(self, step: Snapshot, crop: tuple[int, int], table: Callable[[], Table]) -> str:
        """The table, after a note if it is the first to be cropped."""
        height, width = step.grid.shape
        self._cell_count += min(height, crop[0]) * min(width, crop[1])
        refuse_past_limit(self._cell_count, limits.PAGE_CELLS, self.problem)
        noted = is_cropped(step.grid.shape, crop) and self.once("cropping")
        return (self.note("common.cropped", n=crop[0], size=self.problem.size) if noted else "") + self.add(table())

    def _new_cells(self, step: Snapshot) -> list[list[int]]:
        places: list[list[int]] = np.argwhere(step.new_cells()[: self.crop[0], : self.crop[1]]).tolist()
        return places

    def work(self, step: Snapshot, most: int = 21, by_column: bool = False) -> str:
        """The arithmetic of a table's new cells: all of it if there are at most `most`, or else a few examples."""
        if not self.full or step.working is None:
            return ""
        working, most = step.working, most if self.problem.hand_size else min(most, _EXAMPLES)
        places = sorted(self._new_cells(step), key=lambda place: place[by_column])
        worked = ((i, j) for i, j in places if (step.form != "symmetric" or i <= j) and working(i, j))
        found = list(islice(worked, most + 1))
        shown = found if len(found) <= most else found[: min(most, _EXAMPLES)]
        lines = "".join(self.worked(step, i, j) for i, j in shown)
        return lines + (self.note("common.likewise") if len(shown) < len(found) else "")

    def worked(self, step: Snapshot, i: int, j: int, name: Formula | None = None) -> str:
        """The arithmetic of one cell, after a `name` if its working has none."""
        steps = step.working(i, j) if step.working else None
        if steps is None:
            return ""
        steps = steps if name is None else formula("#name = #steps", name=name, steps=steps)
        return self.equation("#steps = #result", steps=steps, result=(step.unrounded or step.grid).at(i, j))

    def spelled(self, tree: Formula) -> tuple[Formula, bool]:
        """One side of an equation, and whether any of its numbers had to be rounded."""
        link = Link([tree], self.voice.speller, in_working=False)
        return Row(tuple(link.parts)), link.rounded

    def plot(self, key: str | Text, /, **parts: Any) -> str:
        """The points with their classes, prototypes, centres and lines; see `Plots.plot`."""
        if self.problem.is_matrix:
            return ""
        reach = any(line.role == "reach" for line in parts.get("lines", ()))
        remarks = (
            ("common.figure_reach", 0, reach),
            ("common.figure_projection", self.problem.dimensions, self.problem.dimensions > 2),
            ("common.figure_thinned", self.plots.stride, self.plots.stride > 1),
        )
        caption = self._text(key, {})
        for remark, n, applies in remarks:
            caption += (self.voice.words["common.space"], *self.voice.phrase(remark, n=n)) if applies else ()
        return self.add(Figure(self.plots.plot(**parts), merged(list(caption))))

    def dendrogram(self, merges: Sequence[Merge], caption: Text | None = None) -> str:
        scene = dendrogram(self.problem, self.voice, merges, self.options["threshold"])
        if scene is None:
            return ""
        key = "hierarchical.figure_tree" if len(scene.leaves) == self.problem.size else "hierarchical.figure_top"
        return self.add(Figure(scene, caption or self.voice.phrase(key)))

    def partition(self, labels: Ints, count: int = 0) -> Text:
        return self.voice.partition(labels, count)

    def cell(self, value: Any, deciding: bool) -> Cell:
        return Cell(self.voice.text(value), "deciding" if deciding else "plain")

    @staticmethod
    def each(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        return list(map(function, items))

    @staticmethod
    def matrix(rows: Any) -> Formula:
        return matrix(rows.rows() if isinstance(rows, Grid) else rows)

    @staticmethod
    def ratio(number: Any) -> Formula:
        return Value(number, "ratio")
