"""A student's table, and the tables that it may be meant for: the key's, their own run's, or a misconception's."""

from collections.abc import Sequence

import numpy as np

from tracer.checking.alignment import arrange
from tracer.checking.paper import Cells, Place
from tracer.engine.steps import Snapshot
from tracer.maths.grid import Grid, Mask


class Attempt:
    """The student's cells in the shape of a snapshot, with how far each column's may be off."""

    def __init__(self, cells: Cells, step: Snapshot, new: Mask, unit: float) -> None:
        self.cells, self.unit = cells, unit
        self.slack = [unit if step.is_measured(j) else 0.0 for j in range(new.shape[1])]
        self.asked: list[Place] = list(zip(*(axis.tolist() for axis in np.nonzero(new)), strict=True))
        self.numbers = [(i, j, cell.value) for i, j in self.asked if (cell := cells[i][j]) and cell.number is not None]


class Version:
    """A table set out like the student's. `order` says which of its own rows each row was."""

    def __init__(self, grid: Grid, step: Snapshot, attempt: Attempt) -> None:
        self._step, self._attempt = step, attempt
        self.grid, self.order = arrange(grid, step, attempt.cells, attempt.unit)
        self.floats: list[list[float]] = self.grid.approx.tolist()
        self.hits = {(i, j) for i, j, value in attempt.numbers if self.gives(i, j, value)}

    def gives(self, i: int, j: int, value: float) -> bool:
        if i >= len(self.floats) or j >= len(self.floats[i]):
            return False
        return abs(value - self.floats[i][j]) <= self._attempt.slack[j] + 1e-13 * abs(value)

    @property
    def misses(self) -> int:
        return len(self._attempt.numbers) - len(self.hits)

    def ties(self, i: int, j: int) -> Sequence[int]:
        contest = self._step.contest(self.order[i], j) if self._step.contest else None
        return contest.tied if contest else ()
