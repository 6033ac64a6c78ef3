"""Which cells of a table settle a step. Templates call these as `p.cells`."""

from collections.abc import Callable, Sequence

import numpy as np

from tracer.engine.steps import Decision, Snapshot
from tracer.maths.grid import Ints

Place = tuple[int, int]
Chosen = Callable[[int, int], bool]


def marks(step: Snapshot) -> Ints:
    row: Ints = step.grid.ints()[0]
    return row


def marked(step: Snapshot) -> list[int]:
    """The objects whose mark is not 0."""
    objects: list[int] = (np.flatnonzero(marks(step)) + 1).tolist()
    return objects


def picked_by(Pm: Snapshot) -> Chosen:
    """The cells of d that gave these marks."""
    return lambda i, j: Pm.grid[0, j] == i + 1


def least_in(dmin: Snapshot) -> Chosen:
    """The cells of d that dmin lists."""
    _, objects, classes = dmin.grid.approx.T
    return lambda i, j: bool((classes[objects == j + 1] == i + 1).any())


def row_of(dmin: Snapshot, number: int) -> Chosen:
    return lambda i, j: dmin.grid[i, 1] == number


def changed(step: Snapshot, before: Snapshot) -> Chosen:
    return lambda i, j: step.grid[i, j] != before.grid[i, j]


def tested(decisions: Sequence[Decision]) -> list[Place]:
    """The cell that each decision tests first."""
    return [(decision.tests[0].left.i, decision.tests[0].left.j) for decision in decisions]
