"""The criterion from the pairs within each class, with no class means."""

import numpy as np

from tracer.engine.steps import SINGLE, Role, Snapshot, numbered
from tracer.maths.decisions import block_total, parts
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import Floats, Grid, Ints
from tracer.maths.numbers import Number, divide
from tracer.methods.pieces.means import row_sums
from tracer.methods.pieces.sums import factor, listed


def divided(grid: Grid, by: Ints) -> Grid:
    divisors = np.broadcast_to(by, grid.shape)
    error = grid.error / by.min().item()
    return Grid(grid.shape, lambda: grid.approx / by, lambda i, j: divide(grid[i, j], divisors.item(i, j)), error)


def _pair_totals(pairs: Grid, classes: list[Ints]) -> Grid:
    """For each class, the measure added up over all ordered pairs of its members."""

    def floats() -> Floats:
        return np.array([[sum(pairs.block(r[p], r).sum() for p in parts(len(r), len(r))) for r in classes]])

    def exact(_: int, j: int) -> Number:
        return block_total(pairs, classes[j], classes[j])

    return Grid((1, len(classes)), floats, exact, pairs.error * max(map(len, classes)) ** 2)


def _twice_each_pair(pairs: Grid, rows: Ints) -> Formula:
    if len(rows) == 1 or any(pairs[i, i] != 0 for i in rows[:20].tolist()):
        return listed("+", range(len(rows) ** 2), lambda p: factor(pairs[rows[p // len(rows)], rows[p % len(rows)]]))
    first, second = np.triu_indices(len(rows), 1)
    return formula(
        "2 · (#all)" if len(first) > 1 else "2 · #all",
        all=listed("+", range(len(first)), lambda p: factor(pairs[rows[first[p]], rows[second[p]]])),
    )


def pair_means(squares: Grid, classes: list[Ints]) -> Snapshot:
    """Each class's mean squared distance over its ordered pairs."""

    def working(_: int, j: int) -> Formula:
        added = _twice_each_pair(squares, classes[j])
        return formula(r"\bar D_#j^2 = \frac#pairs{#n^2}", j=j + 1, pairs=added, n=len(classes[j]))

    grid = divided(_pair_totals(squares, classes), np.array([[len(rows) ** 2 for rows in classes]]))
    return Snapshot(1, "pair_means", SINGLE, numbered("class", len(classes)), grid, "shown", working=working)


def by_pairs(means: Grid, classes: list[Ints]) -> Snapshot:
    sizes = np.array([[len(rows) for rows in classes]])
    halves = Grid(
        means.shape,
        lambda: means.approx * sizes / 2,
        lambda _, j: divide(means[0, j] * sizes.item(j), 2),
        means.error * sizes.max(),
    )

    def working(i: int, j: int) -> Formula:
        terms = listed("+", range(len(classes)), lambda j: formula("#n · #d", n=sizes.item(j), d=factor(means[0, j])))
        return formula(r"J_e = \frac 1 2 · (#terms)", terms=terms)

    return Snapshot(1, "Je_by_pairs", SINGLE, SINGLE, row_sums(halves), "shown", working=working)


def halved_sums(pairs: Grid, classes: list[Ints], table: str, role: Role) -> Snapshot:
    """The general form's share of each class: ½·n·(the mean of the measure over its ordered pairs)."""

    def working(_: int, j: int) -> Formula:
        return formula(
            r"J_#j = \frac#pairs{2 · #n}", j=j + 1, pairs=_twice_each_pair(pairs, classes[j]), n=len(classes[j])
        )

    grid = divided(_pair_totals(pairs, classes), np.array([[2 * len(rows) for rows in classes]]))
    return Snapshot(1, table, SINGLE, numbered("class", len(classes)), grid, role, working=working)
