"""Which is least, and which is larger: by floats where they are sure, and exactly where they are not."""

from collections.abc import Callable, Iterator
from functools import cmp_to_key
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.maths.grid import ALL, Floats, Grid, Ints, Mask, Quantity
from tracer.maths.numbers import TOLERANCE, Number, Value, compare, total

by_value = cmp_to_key(compare)

BLOCK_CELLS = 1 << 15  # what stays in a processor's cache while a formula makes its passes


def doubt(value: Value, error: float) -> Value:
    """Floats that are within this of each other may stand for equal values, or for values in the other order."""
    return abs(value) * (4 * TOLERANCE) + 2 * error


def close_means_equal(grid: Grid, size: float) -> bool:
    """Whether cells of about this size lie so far apart that a close call between them is a tie."""
    return bool(grid.gap > 4 * doubt(size, grid.error))


def sign(a: Quantity, b: Quantity) -> int:
    """−1, 0 or 1 as a is less than, equal to or greater than b."""
    x, y = float(a), float(b)
    if abs(x - y) > doubt(max(abs(x), abs(y)), a.grid.error + b.grid.error):
        return 1 if x > y else -1
    return compare(a.exact, b.exact)


class Contest:
    """The search for the least, or the greatest, of some cells of a grid.

    `cells` holds their rows and their columns, or their one column, in the order that breaks ties.
    `names` says what each stands for.
    """

    def __init__(
        self,
        grid: Grid,
        cells: tuple[Ints, Ints | int],
        names: Callable[[int], Any] = int,
        *,
        greatest: bool = False,
        last: bool = False,
        floats: Floats | None = None,
    ) -> None:
        self._grid, self._cells, self._names, self._last = grid, cells, names, last
        self._greatest = greatest
        self._floats = grid.approx[cells] if floats is None else floats
        if greatest:
            self._floats = -self._floats
        self._places = self._best_among(self._floats)

    def _at(self, place: int) -> Quantity:
        rows, columns = self._cells
        return Quantity(self._grid, rows.item(place), columns if isinstance(columns, int) else columns.item(place))

    def _best_among(self, floats: Floats) -> list[int]:
        least = floats.item(floats.argmin())
        places: list[int] = (floats <= least + doubt(least, self._grid.error)).nonzero()[0].tolist()
        if len(places) == 1 or close_means_equal(self._grid, least):
            return places
        values = [self._at(place).exact for place in places]
        best = (max if self._greatest else min)(values, key=by_value)
        return [place for place, value in zip(places, values, strict=True) if compare(value, best) == 0]

    @property
    def tied(self) -> list[Any]:
        """Every name that has the best value: just the winner where there is no tie."""
        return [self._names(place) for place in self._places]

    @property
    def winner(self) -> Any:
        return self._names(self._places[-1 if self._last else 0])

    @property
    def best(self) -> Quantity:
        return self._at(self._places[-1 if self._last else 0])

    @property
    def runner_up(self) -> Quantity | None:
        if len(self._places) == len(self._floats):
            return None
        rest = self._floats.copy()
        rest[self._places] = np.inf
        return self._at(int(rest.argmin()) if np.isinf(self._grid.error) else self._best_among(rest)[0])


def column_contest(grid: Grid, column: int, last: bool = False) -> Contest:
    """Which row, counted from 1, is least in a column."""
    cells = np.arange(len(grid)), column
    floats = grid.block(ALL, slice(column, column + 1))[:, 0]
    return Contest(grid, cells, lambda row: row + 1, last=last, floats=floats)


def row_contest(grid: Grid, row: int, last: bool = False) -> Contest:
    """Which column, counted from 1, is greatest in a row."""
    cells = np.full(grid.shape[1], row), np.arange(grid.shape[1])
    return Contest(grid, cells, lambda column: column + 1, greatest=True, last=last)


def parts(count: int, cells_each: int) -> Iterator[slice]:
    step = max(BLOCK_CELLS // max(cells_each, 1), 16)
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def least_rows(grid: Grid, last: bool = False) -> Ints:
    """For each column, the row of its least cell, counted from 1."""
    winners = np.empty(grid.shape[1], dtype=np.intp)
    numbers = np.arange(1, len(grid) + 1, dtype=np.min_scalar_type(len(grid)))[:, None]
    for part in parts(grid.shape[1], len(grid)):
        block = grid.block(ALL, part)
        least = block.min(axis=0)
        close = block <= least + doubt(least, grid.error)
        winners[part] = (close * numbers).max(axis=0)
        if np.count_nonzero(close) == len(least):
            continue
        if not close_means_equal(grid, least.max()):
            for column in (np.flatnonzero(close.sum(axis=0) > 1) + part.start).tolist():
                winners[column] = column_contest(grid, column, last).winner
        elif not last:
            winners[part] = close.argmax(axis=0) + 1
    return winners


def signs(grid: Grid, limit: Number) -> Ints:
    """`compare` of every cell with one number."""
    estimate = float(limit)
    result = np.empty(grid.shape, dtype=np.int8)
    for part in parts(len(grid), grid.shape[1]):
        difference = grid.block(part, ALL) - estimate
        result[part] = np.sign(difference)
        rows, columns = np.nonzero(np.abs(difference) <= doubt(estimate, grid.error))
        rows += part.start
        cells = list(zip(rows.tolist(), columns.tolist(), strict=True))
        if cells:
            alike = close_means_equal(grid, estimate)
            result[rows, columns] = [compare(grid[cell], limit) for cell in (cells[:1] if alike else cells)]
    return result


def equal_rows(a: Grid, b: Grid) -> Mask:
    """Which rows of two grids of one shape are the same."""
    same: Mask = (np.abs(a.approx - b.approx) <= doubt(a.approx, a.error + b.error)).all(axis=1)
    for i in np.flatnonzero(same).tolist():
        same[i] = a.copies_row(b, i) or not any(map(compare, a.row(i), b.row(i)))
    return same


def descending(grid: Grid, columns: Ints, last: bool = False) -> Ints:
    """These columns of a one-row grid from the greatest cell down; equal cells keep their order, or reverse it."""
    columns = columns[::-1] if last else columns
    floats = grid.approx[0, columns]
    order = np.argsort(-floats, kind="stable")
    floats = floats[order]
    starts = np.diff(floats, prepend=np.inf) < -doubt(floats, grid.error)  # where each run of close calls begins
    starts[:1] = True
    order = order[np.lexsort((order, starts.cumsum()))]
    if not close_means_equal(grid, floats.max(initial=0)):
        edges = np.append(np.flatnonzero(starts), len(order))
        for run in np.flatnonzero(np.diff(edges) > 1).tolist():
            places = order[edges[run] : edges[run + 1]]
            places[:] = sorted(places.tolist(), key=lambda place: by_value(-grid[0, columns.item(place)]))
    return columns[order]


def block_total(grid: Grid, rows: Ints, columns: Ints, power: int = 1, weights: NDArray[Any] | None = None) -> Number:
    """The exact sum of a block's cells, or of their squares. Cells known to be equal are worked out once."""
    floats = grid.block(rows, columns).ravel()
    places, counts = np.arange(len(floats)), np.ones(len(floats), dtype=int) if weights is None else weights.ravel()
    if len(floats) > 4 and close_means_equal(grid, floats.max()):
        order = floats.argsort()
        starts = np.flatnonzero(np.diff(floats[order], prepend=-np.inf) > grid.gap / 2)
        places, counts = order[starts], np.add.reduceat(counts[order], starts)
    cells = map(
        grid.__getitem__,
        zip(rows[places // len(columns)].tolist(), columns[places % len(columns)].tolist(), strict=True),
    )
    return total(
        (cell * cell if power == 2 else cell) * count for cell, count in zip(cells, counts.tolist(), strict=True)
    )
