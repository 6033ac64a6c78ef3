"""A problem worked through, with every step kept for screening."""

from functools import cached_property
from typing import Any

import numpy as np

from tracer import methods
from tracer.engine.drivers import drive, finish
from tracer.engine.steps import Snapshot, Step
from tracer.methods.pieces.assignment import by_first_appearance
from tracer.problems.problem import Problem


class Trial:
    """Worked with exact values, or `by_hand` from rounded ones, whatever the problem's own `rounding`."""

    def __init__(self, problem: Problem, by_hand: bool = False) -> None:
        self.problem = problem
        self.steps: list[Step] = []
        run = drive(methods.find(problem.method).start(problem), problem.digits if by_hand else None)
        self.result = finish(run, self.steps.append)
        self.tables = [step for step in self.steps if isinstance(step, Snapshot)]

    @property
    def rounds(self) -> int:
        return self.result.rounds or max((table.round for table in self.tables if table.role == "asked"), default=0)

    @property
    def classes(self) -> int:
        return 0 if self.result.labels is None else int(self.result.labels.max())

    @cached_property
    def cells(self) -> int:
        """How many a student fills in."""
        return sum(int(table.new_cells().sum()) for table in self.tables if table.role == "asked")

    @property
    def course(self) -> list[Any]:
        """All that the run decided: its branches, and its marks and object numbers."""
        branches = [(step.name, step.outcome) for step in self.steps if not isinstance(step, Snapshot)]
        return [branches, *(_marks(table) for table in self.tables if table.allowed)]

    @property
    def answer(self) -> list[Any]:
        """What could be copied without any of its numbers: the classes, however numbered, and the merges."""
        labels, merges = self.result.labels, self.result.merges or ()
        return [] if labels is None else [by_first_appearance(labels).tolist(), *((m.a, m.b) for m in merges)]


def _marks(table: Snapshot) -> Any:
    return table.grid.approx[:, [j for j in range(table.grid.shape[1]) if not table.is_measured(j)]].tolist()


def content(problem: Problem) -> bytes:
    """The same for data that is only reordered, shifted, turned or mirrored."""
    cells = problem.data.approx
    pairs = cells if problem.is_matrix else ((cells[:, None] - cells) ** 2).sum(axis=2).round(6)
    rows = np.sort(pairs, axis=1)
    return rows[np.lexsort(rows.T)].tobytes()
