"""Tables of numbers that are quick as floats and exact on demand.

Every grid keeps one promise: a float is within `error + TOLERANCE·|float|` of its exact value. So floats settle
nearly every decision, and exact values are worked out only for close calls and for the cells that are printed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tracer.maths.numbers import TOLERANCE, Number, Rational, divide, divide_whole, rounded

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Vector = tuple[Number, ...]
Part = slice | Ints
ALL = slice(None)

SMALL = 4096  # cells, of which all are worked out as quickly as one
EPSILON = 2.0**-50  # a few roundings of one float


class Grid:
    """An immutable table, indexed from 0, that computes nothing until it is asked."""

    def __init__(
        self,
        shape: tuple[int, int],
        floats: Callable[[], Floats],
        exact: Callable[[int, int], Number],
        error: float,
        gap: Callable[[], float] = float,
    ) -> None:
        self.shape = shape
        self.error = error
        self._floats = floats
        self._exact = exact
        self._gap = gap
        self._approx: Floats | None = None
        self._known: dict[tuple[int, int], Number] = {}

    @property
    def approx(self) -> Floats:
        if self._approx is None:
            self._approx = self._floats()
            self._approx.flags.writeable = False
        return self._approx

    @cached_property
    def by_column(self) -> Floats:
        """The floats transposed, so that each feature lies in one run of memory."""
        return np.ascontiguousarray(self.approx.T)

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        """The least and the greatest float of each column."""
        return self.by_column.min(axis=1), self.by_column.max(axis=1)

    @cached_property
    def gap(self) -> float:
        """Cells that differ at all differ by at least this; 0 where nothing is known."""
        return self._gap()

    def block(self, rows: Part, columns: Part) -> Floats:
        """The floats of a part. A large grid can give them without keeping the whole."""
        return self.approx[rows if isinstance(rows, slice) or isinstance(columns, slice) else rows[:, None], columns]

    def estimate(self, i: int, j: int) -> float:
        if self._approx is None and self.shape[0] * self.shape[1] > SMALL:
            return self.block(slice(i, i + 1), slice(j, j + 1)).item()
        return self.approx.item(i, j)

    def at(self, i: int, j: int) -> Quantity:
        return Quantity(self, i, j)

    def __getitem__(self, cell: tuple[int, int]) -> Number:
        value = self._known.get(cell)
        if value is None:
            value = self._known[cell] = self._exact(int(cell[0]), int(cell[1]))
        return value

    def __repr__(self) -> str:
        return f"Grid({self.approx.tolist()})" if prod(self.shape) <= 100 else "<Grid of {} × {}>".format(*self.shape)

    def __len__(self) -> int:
        return self.shape[0]

    def row(self, i: int) -> Vector:
        return tuple([self[i, j] for j in range(self.shape[1])])

    def rows(self) -> list[Vector]:
        return [self.row(i) for i in range(len(self))]

    def twin(self, i: int) -> int:
        """A row known to equal row i, the same for all such rows, so that copies of a point are worked out once."""
        return i

    def copies_row(self, other: Grid, i: int) -> bool:
        """Whether row i is known to equal the other grid's without working either out."""
        return self is other

    def ints(self) -> Ints:
        """The cells of a table of marks or object numbers. A column of distances beside them may be of any size."""
        return self.approx.clip(-(2**53), 2**53).astype(np.intp)

    def rounded(self, i: int, j: int, digits: int) -> Rational:
        estimate = self.estimate(i, j)
        slack = self.error + 2 * TOLERANCE * abs(estimate)
        low = rounded(estimate - slack, digits)
        return low if low == rounded(estimate + slack, digits) else rounded(self[i, j], digits)

    def take(self, rows: Sequence[int] | Ints) -> Grid:
        picked = np.array(rows, dtype=np.intp)
        return Grid(
            (len(picked), self.shape[1]),
            lambda: self.block(picked, ALL),
            lambda i, j: self[picked.item(i), j],
            self.error,
            self._gap,
        )

    def over_denominator(self) -> tuple[NDArray[Any], int]:
        """All exact cells times one number, and that number. Data gives integers, which NumPy sums quickly."""
        return np.array(self.rows(), dtype=object).reshape(self.shape), 1

    def mean(self, rows: Ints) -> Vector:
        cells, denominator = self.over_denominator()
        return tuple(divide(value, denominator * len(rows)) for value in cells[rows].sum(axis=0).tolist())

    def scatter(self, rows: Ints) -> list[Vector]:
        """Σ (X − M)(X − M)ᵀ over these rows, M their mean."""
        cells, denominator = self.over_denominator()
        members = cells[rows]
        if members.dtype != object and int(np.abs(members).max()) ** 2 * len(rows) >= 2**63:
            members = members.astype(object)
        sums = members.sum(axis=0).astype(object)
        scaled = members.T.dot(members).astype(object) * len(rows) - np.outer(sums, sums)
        return [tuple(divide(value, len(rows) * denominator**2) for value in row) for row in scaled.tolist()]


class Quantity(Struct, frozen=True):
    """One cell of a grid, still not worked out."""

    grid: Grid
    i: int
    j: int

    @property
    def exact(self) -> Number:
        return self.grid[self.i, self.j]

    def __float__(self) -> float:
        return self.grid.estimate(self.i, self.j)

    def __repr__(self) -> str:
        return f"Quantity({float(self)})"


def known(value: Number) -> Quantity:
    return Quantity(Written([[value]]), 0, 0)


def rounding_error(values: Floats) -> float:
    return EPSILON * float(np.abs(values).max(initial=0))


class Written(Grid):
    """A grid of numbers that are already worked out."""

    def __init__(self, rows: Sequence[Sequence[Number]]) -> None:
        cells = self._cells = tuple(map(tuple, rows))
        shape = (len(cells), len(cells[0]) if cells else 0)
        flat = [float(value) for row in cells for value in row]
        error = EPSILON * max(map(abs, flat), default=0)
        super().__init__(shape, lambda: np.array(flat).reshape(shape), lambda i, j: cells[i][j], error)

    def row(self, i: int) -> Vector:
        return self._cells[i]


class Whole(Grid):
    """A grid of marks or counts. The caller hands the array over and never changes it again."""

    def __init__(self, values: Ints) -> None:
        cells = self._cells = np.atleast_2d(values)
        cells.flags.writeable = False
        super().__init__((len(cells), cells.shape[1]), lambda: cells.astype(float), cells.item, 0.0)

    def ints(self) -> Ints:
        return self._cells


class Inexact(Grid):
    """A grid of values that have no exact form."""

    def __init__(self, values: Floats) -> None:
        self._twins: dict[bytes, int] = {}
        super().__init__((len(values), values.shape[1]), lambda: values, values.item, rounding_error(values))

    def twin(self, i: int) -> int:
        return self._twins.setdefault(self.approx[i].tobytes(), i)

    def over_denominator(self) -> tuple[Floats, int]:
        return self.approx, 1

    def scatter(self, rows: Ints) -> list[Vector]:
        """From the deviations: in floats, the sum of squares less the squared sum would cancel."""
        deviations = self.approx[rows] - self.approx[rows[0]]
        deviations -= deviations.mean(axis=0)
        return [tuple(row) for row in (deviations.T @ deviations).tolist()]


def rounded_grid(source: Grid, digits: int) -> Grid:
    """Every cell rounded, as a hand would copy it."""
    unit: int = 10**digits

    def floats() -> Floats:
        scaled = np.abs(source.approx) * unit
        values: Floats = np.copysign(np.floor(scaled + 0.5), source.approx) / unit + 0.0
        for i, j in np.argwhere(np.abs(scaled % 1 - 0.5) <= source.error * unit + 2 * TOLERANCE * scaled).tolist():
            values[i, j] = rounded(source[i, j], digits)
        return values

    def exact(i: int, j: int) -> Number:
        count = round(grid.approx.item(i, j) * unit)
        return divide_whole(count, unit) if abs(count) < 10**14 else rounded(source[i, j], digits)

    grid = Grid(source.shape, floats, exact, source.error, lambda: 1 / unit)
    return grid
