"""A page about one problem: the verbs that show its tables, workings and figures."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from tracer import limits
from tracer.documents.blocks import Cell, Equations, Figure, Text
from tracer.documents.scenes import Scene
from tracer.engine.steps import Choice, Decision, Snapshot, numbered
from tracer.maths.decisions import Contest
from tracer.maths.formula import Formula, Value, formula, matrix, point
from tracer.maths.grid import Grid, Ints, Quantity
from tracer.pages.page import Page, Setting
from tracer.pages.plots import Plots, dendrogram
from tracer.pages.tables import CROPPED, WHOLE, Tables
from tracer.problems.problem import Problem
from tracer.traces.export import refuse_past_limit
from tracer.traces.run import Round

Place = tuple[int, int]


class ProblemPage(Page):
    def __init__(self, problem: Problem, setting: Setting, abridged: bool = False) -> None:
        super().__init__(problem, setting)
        self.problem, self.options, self.abridged = problem, problem.options, abridged
        self.detail = setting.detail or "full"
        self.tables = Tables(problem, self.voice)
        self.points = problem.data
        # Abridging drops rounds first; a hand-size problem keeps its tables whole.
        self.crop = (
            CROPPED
            if setting.detail != "full" and not problem.hand_size and (abridged or self.detail == "summary")
            else WHOLE
        )
        self._told: set[str] = set()
        self._cells = 0

    @property
    def full(self) -> bool:
        return self.detail == "full"

    def first(self, topic: str) -> bool:
        """True once: a thing is explained the first time that it comes up, and only in full detail."""
        fresh = topic not in self._told
        self._told.add(topic)
        return fresh and self.full

    def enter(self, round: Round) -> str:
        """Before a round is told: take its scaled points, and find the close calls that need more digits."""
        speller = self.voice.speller
        speller.forget_close_calls()
        if "Y_scaled" in round:
            self.points = round["Y_scaled"].grid
            self.__dict__.pop("plots", None)
        for step in round.steps:
            for test in step.tests if isinstance(step, Decision) else ():
                speller.tell_apart(test.left, test.right)
            for contest in self._contests(step):
                if (runner_up := contest.runner_up) is not None:
                    speller.tell_apart(contest.best, runner_up)
        return ""

    def _contests(self, step: Snapshot | Choice | Decision) -> Iterator[Contest]:
        if isinstance(step, Choice):
            yield step.contest()
        elif isinstance(step, Snapshot):
            yield from (contest for _, contest in step.contests(self.crop))

    def ties(self, step: Snapshot) -> list[dict[str, Any]]:
        """The shown cells that a tie settled."""
        tied = ((place, contest) for place, contest in step.contests(self.crop) if len(contest.tied) > 1)
        return [{"row": i, "column": j, "tied": c.tied, "winner": c.winner} for (i, j), c in tied]

    def table(self, step: Snapshot, deciding: Callable[[int, int], bool] | Sequence[Place] = ()) -> str:
        height, width = step.grid.shape
        self._cells += min(height, self.crop[0]) * min(width, self.crop[1])
        refuse_past_limit(self._cells, limits.PAGE_CELLS, self.problem)
        chosen = deciding if callable(deciding) else lambda i, j: (i, j) in deciding
        return self.add(self.tables.of(step, chosen, self.crop))

    def data(self, step: Snapshot | None = None) -> str:
        """The problem's own table, or its scaled copy."""
        problem, objects = self.problem, numbered("object", self.problem.size)
        if problem.is_matrix:
            given = Snapshot(0, "D", objects, objects, problem.data, "given", "pairs")
            return self.table(given)
        partition = None if step else self.options.get("labels") or self.options.get("partition")
        classes = [partition.names[j - 1] for j in partition.labels.tolist()] if partition else []
        step = step or Snapshot(0, "Y", objects, numbered("feature", problem.dimensions), problem.data, "given")
        refuse_past_limit(min(problem.size, self.crop[0]) * problem.dimensions, limits.PAGE_CELLS, problem)
        return self.add(self.tables.data(step, self.crop, classes))

    @staticmethod
    def picked_by(marks: Snapshot) -> Callable[[int, int], bool]:
        """The cells of d that gave these marks."""
        return lambda i, j: marks.grid[0, j] == i + 1

    @staticmethod
    def least_in(d: Snapshot, dmin: Snapshot) -> Callable[[int, int], bool]:
        """The cells of d that dmin lists."""
        _, objects, classes = dmin.grid.approx.T
        return lambda i, j: bool((classes[objects == j + 1] == i + 1).any())

    @staticmethod
    def row_of(dmin: Snapshot, number: int) -> Callable[[int, int], bool]:
        return lambda i, j: dmin.grid[i, 1] == number

    @staticmethod
    def tested(decisions: Sequence[Decision]) -> list[Place]:
        """The cell that each decision tests first."""
        return [(decision.tests[0].left.i, decision.tests[0].left.j) for decision in decisions]

    def tell_from(self, step: Snapshot, limit: Quantity) -> str:
        """Print every cell with enough digits to show on which side of the limit it lies."""
        for i, j in np.argwhere(step.new_cells()[: self.crop[0], : self.crop[1]]).tolist():
            self.voice.speller.tell_apart(step.grid.at(i, j), limit)
        return ""

    def prefer_fractions(self) -> str:
        self.voice.speller.longest_form = 12
        return ""

    def cell(self, value: Any, deciding: bool) -> Cell:
        return Cell(self.voice.text(value), "deciding" if deciding else "plain")

    @staticmethod
    def each(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
        return list(map(function, items))

    def marked(self, step: Snapshot) -> list[int]:
        """The objects whose mark is not 0."""
        objects: list[int] = (np.flatnonzero(self.marks(step)) + 1).tolist()
        return objects

    @staticmethod
    def changed(step: Snapshot, before: Snapshot | None) -> Callable[[int, int], bool]:
        return lambda i, j: before is not None and step.grid[i, j] != before.grid[i, j]

    def working(self, step: Snapshot, i: int, j: int) -> Formula | None:
        steps = step.working(i, j) if step.working else None
        if steps is None:
            return None
        result = self.voice.speller.number((step.unrounded or step.grid).at(i, j))
        return self.voice.speller.formula(formula("#steps = #result", steps=steps, result=Value(result, "result")))

    def work(self, step: Snapshot, most: int = 12, by_column: bool = False) -> str:
        """The arithmetic of a table's new cells, up to `most` of them."""
        if not self.full:
            return ""
        new = step.new_cells()[: self.crop[0], : self.crop[1]]
        places = np.argwhere(new.T)[:, ::-1] if by_column else np.argwhere(new)
        if step.form == "symmetric":
            places = places[places[:, 0] <= places[:, 1]]
        most = min(most, 3) if self.abridged else most
        lines = [line for i, j in places[:60].tolist()[: 3 * most] if (line := self.working(step, i, j))]
        if not lines:
            return ""
        rest = len(lines) > most or len(places) > 3 * most
        return self.add(Equations(tuple(lines[:most]))) + (self.note("common.likewise") if rest else "")

    @cached_property
    def plots(self) -> Plots:
        return Plots(self.problem, self.voice, self.points)

    def figure(self, key: str, scene: Scene | None, /, **values: Any) -> str:
        if scene is None:
            return ""
        caption: Text = self.voice.phrase(key, **values)
        return self.add(Figure(scene, caption))

    def plot(self, key: str, /, *, caption: dict[str, Any] | None = None, **parts: Any) -> str:
        """The points with their classes, prototypes, centres and lines; see `Plots.plot`."""
        if self.problem.is_matrix:
            return ""
        voice, space = self.voice, self.voice.words["common.space"]
        text = voice.phrase(key, **(caption or {}))
        if any(line.role == "reach" for line in parts.get("lines", ())):
            text += (space, *voice.phrase("common.figure_reach"))
        if self.problem.dimensions > 2:
            text += (space, *voice.phrase("common.figure_projection", n=self.problem.dimensions))
        if self.plots.stride > 1:
            text += (space, *voice.phrase("common.figure_thinned", n=self.plots.stride))
        return self.add(Figure(self.plots.plot(**parts), text))

    def dendrogram(self, merges: Sequence[Any], key: str | None = None, caption: dict[str, Any] | None = None) -> str:
        scene = dendrogram(self.problem, self.voice, merges, self.options["threshold"])
        whole = scene is None or len(scene.leaves) == self.problem.size
        return self.figure(
            key or ("hierarchical.figure_tree" if whole else "hierarchical.figure_top"), scene, **(caption or {})
        )

    @staticmethod
    def marks(step: Snapshot) -> Ints:
        row: Ints = step.grid.ints()[0]
        return row

    def classes(self, labels: Ints, count: int = 0, most: int = 30) -> list[dict[str, Any]]:
        """The first classes, each with its number and its members, from 1."""
        labels = np.abs(labels)
        numbers = range(1, min(max(count, int(labels.max())), most if self.problem.hand_size is False else 10**9) + 1)
        return [{"number": j, "members": np.flatnonzero(labels == j) + 1} for j in numbers]

    def partition(self, labels: Ints, count: int = 0) -> Text:
        """S₁ = {1, 2}, S₂ = {3}; of large data, the sizes."""
        voice, parts = self.voice, []
        for each in self.classes(labels, count):
            j, members = each["number"], each["members"].tolist() if self.problem.hand_size else each["members"]
            if not self.problem.hand_size:
                parts.append(voice.phrase("common.class_size", j=j, n=len(members)))
            elif members:
                parts.append((voice.maths("S_#j", j=j), f" = {voice.group(members)}"))
            else:
                parts.append((voice.maths("S_#j = ∅", j=j),))
        return voice.series(parts + ["…"] * (len(parts) < int(np.abs(labels).max())))

    def centers(self, grid: Grid) -> Text:
        named = (
            self.voice.maths("N_#j = #at", j=j + 1, at=self.voice.point(grid, j)) for j in range(min(len(grid), 30))
        )
        return self.voice.series([*((each,) for each in named), *["…"] * (len(grid) > 30)])

    def matrix(self, rows: Any) -> Formula:
        return matrix(rows.rows() if isinstance(rows, Grid) else rows)

    point = staticmethod(point)

    @staticmethod
    def ratio(number: Any) -> Formula:
        return Value(number, "ratio")
