"""The distances from a growing list of prototypes, and each object's least one."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from tracer.engine.steps import Axis, Snapshot, numbered
from tracer.maths.decisions import Contest, column_contest, descending, least_rows
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import ALL, Floats, Grid, Ints, Part
from tracer.maths.numbers import Number
from tracer.methods.pieces.sums import listed

COLUMNS = Axis("word", ("distance", "object", "class"))


class Stack(Grid):
    """Rows that each come from a grid of their own: (grid, row). None of their floats is kept."""

    def __init__(self, rows: tuple[tuple[Grid, int], ...]) -> None:
        self._rows = rows
        super().__init__(
            (len(rows), rows[0][0].shape[1]),
            lambda: self.block(ALL, ALL),
            lambda i, j: rows[i][0][rows[i][1], j],
            max(grid.error for grid, _ in rows),
            lambda: min(grid.gap for grid, _ in rows),
        )

    def block(self, rows: Part, columns: Part) -> Floats:
        if self._approx is not None:
            return super().block(rows, columns)
        picked = self._rows[rows] if isinstance(rows, slice) else [self._rows[i] for i in rows]
        return np.concatenate([grid.block(slice(i, i + 1), columns) for grid, i in picked])


class Minima(Grid):
    """One row: each object's least distance. `classes` says to which prototype."""

    def __init__(self, source: Grid, cell: Callable[[int], Number], classes: Ints, floats: Floats) -> None:
        self.classes = classes
        super().__init__((1, len(classes)), lambda: floats, lambda _, j: cell(j), source.error, lambda: source.gap)


def lower(minima: Minima | None, d: Grid, last: bool, carried: bool = False) -> Minima:
    """Take the last row of d into the earlier minima. Unless they are `carried` over, their values are d's own."""
    top = len(d) - 1
    new = d.block(slice(top, top + 1), ALL)
    if minima is None:
        return Minima(d, lambda j: d[0, j], np.ones(d.shape[1], dtype=np.intp), new)
    both = Grid(
        (2, d.shape[1]),
        lambda: np.concatenate([minima.approx, new]),
        lambda i, j: d[top, j] if i else minima[0, j],
        d.error,
        lambda: min(d.gap, minima.gap),
    )
    rows = least_rows(both, last) - 1
    classes, floats = np.where(rows, len(d), minima.classes), np.where(rows, new, minima.approx)
    if carried:
        return Minima(both, lambda j: both[rows.item(j), j], classes, floats)
    return Minima(d, lambda j: d[classes.item(j) - 1, j], classes, floats)


class Ranking(Grid):
    """The table dmin. Sorting waits until someone reads it: the method itself needs only the top row."""

    def __init__(self, minima: Minima, unmarked: Ints) -> None:
        self.minima, self.unmarked = minima, unmarked

        def floats() -> Floats:
            order = descending(minima, unmarked)
            return np.column_stack([minima.approx[0, order], order + 1, minima.classes[order]])

        def exact(i: int, column: int) -> Number:
            return int(self.approx[i, column]) if column else minima[0, int(self.approx[i, 1]) - 1]

        super().__init__((len(unmarked), 3), floats, exact, minima.error)


def read_ranking(dmin: Grid, offered: Ranking) -> Minima:
    """The minima as the table that was sent back has them. An object that it omits keeps the offered ones."""
    if dmin is offered:
        return offered.minima
    own = offered.minima
    rows = np.full(own.shape[1], -1)
    rows[dmin.ints()[::-1, 1] - 1] = np.arange(len(dmin))[::-1]
    floats = np.where(rows < 0, own.approx, dmin.approx[rows, 0])
    classes = np.where(rows < 0, own.classes, dmin.ints()[rows, 2])
    return Minima(dmin, lambda j: own[0, j] if rows[j] < 0 else dmin[rows.item(j), 0], classes, floats)


def minima_table(round: int, d: Grid, ranking: Ranking, last: bool, carried: Minima) -> Snapshot:
    """`carried` are the minima of a student who goes on from the last dmin rather than from d."""

    def object_in(row: int) -> int:
        return int(ranking.approx[row, 1]) - 1

    def working(row: int, column: int) -> Formula | None:
        j = object_in(row)
        distances = listed(",", range(len(d)), lambda i: d[i, j])
        return None if column else formula(r"d_{\op{min}}(Y_#j) = \op{min}(#all)", j=j + 1, all=distances)

    def contest(row: int, column: int) -> Contest | None:
        return column_contest(d, object_in(row), last) if column == 2 else None

    def allowed(column: int) -> range | frozenset[int] | None:
        return (None, frozenset((ranking.unmarked + 1).tolist()), range(1, len(d) + 1))[column]

    return Snapshot(
        *(round, "dmin", numbered("rank", len(ranking)), COLUMNS, ranking, "asked", "ranking"),
        allowed=allowed,
        working=working,
        contest=contest,
        also=lambda: [Ranking(lower(carried, d, last, carried=True), ranking.unmarked)],
    )
