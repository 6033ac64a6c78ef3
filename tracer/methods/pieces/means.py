"""Class means, and the squared deviations from them."""

from functools import cache

import numpy as np

from tracer.engine.steps import Rivals, Role, Snapshot, numbered
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import Grid, Ints, Quantity, Vector, Written
from tracer.maths.numbers import divide, total
from tracer.methods.pieces.assignment import members
from tracer.methods.pieces.sums import factor, listed


class Means(Grid):
    """The mean of each class; an empty class keeps its row of `old`."""

    def __init__(self, points: Grid, labels: Ints, old: Grid | None = None) -> None:
        count = int(labels.max()) if old is None else len(old)
        self.sizes = sizes = np.bincount(labels, minlength=count + 1)[1:]
        sums = np.array([np.bincount(labels, column, count + 1)[1:] for column in points.by_column]).T
        floats = sums / np.maximum(sizes, 1)[:, None]
        error = points.error * (1 + len(points) / 8)
        # Long runs keep every round's centres, so these hold as little as they can.
        self._points, self._labels = points, labels.astype(np.min_scalar_type(count))
        self._means: dict[int, Vector] = {}
        if old is not None and not sizes.all():
            self._means = {j: old.row(j) for j in np.flatnonzero(sizes == 0).tolist()}
            floats[sizes == 0], error = old.approx[sizes == 0], max(error, old.error)
        super().__init__((count, points.shape[1]), lambda: floats, lambda i, j: self.row(i)[j], error)

    def row(self, i: int) -> Vector:
        if i not in self._means:
            self._means[i] = self._points.mean(members(self._labels, i + 1))
        return self._means[i]

    def copies_row(self, other: Grid, i: int) -> bool:
        if not isinstance(other, Means) or other._points is not self._points or not self.sizes[i]:
            return False
        return np.array_equal(self._labels == i + 1, other._labels == i + 1)


def means_table(
    round: int, points: Grid, marks: Ints, old: Grid | None = None, role: Role = "asked", starters: Ints | None = None
) -> Snapshot:
    """The table N. `starters` are the objects, from 0, that a student may take for centres rather than members."""
    labels = np.abs(marks)
    means = Means(points, labels, old)

    def working(i: int, k: int) -> Formula | None:
        inside = members(labels, i + 1)
        if not len(inside):
            return None
        terms = listed("+", inside, lambda j: factor(points[j, k]))
        return formula(r"N_{#i,#k} = \frac#terms#n", i=i + 1, k=k + 1, terms=terms, n=len(inside))

    def divided_by(divisors: Ints) -> Grid:
        ratios = [
            divide(n, by) if n and by else 1 for n, by in zip(means.sizes.tolist(), divisors.tolist(), strict=True)
        ]
        return Written([[x * ratio for x in means.row(i)] for i, ratio in enumerate(ratios)])

    def rivals() -> Rivals:
        if starters is not None and len(starters):
            others = labels.copy()
            others[starters] = 0
            yield "prototype-left-out", Means(points, others, means)
        for divisors in (means.sizes - 1, means.sizes + 1, np.full(len(means), len(points))):
            yield "wrong-divisor", divided_by(divisors)
        if not means.sizes.all():
            yield (
                "empty-class-zeroed",
                Written([[x * min(n, 1) for x in means.row(i)] for i, n in enumerate(means.sizes.tolist())]),
            )

    return Snapshot(
        *(round, "N", numbered("center", len(means)), numbered("feature", points.shape[1]), means, role),
        working=working,
        rivals=rivals,
        averaged=lambda: [members(labels, j + 1) for j in range(len(means))],
        facts={"empty": tuple((np.flatnonzero(means.sizes == 0) + 1).tolist())},
    )


def scatter_about(points: Grid, rows: Ints, center: Vector) -> list[Vector]:
    """Σ (X − C)(X − C)ᵀ, where C may be a rounded or a mistaken mean."""
    offset = [m - c for m, c in zip(points.mean(rows), center, strict=True)]
    scatter = points.scatter(rows)
    return [tuple(scatter[i][j] + a * b * len(rows) for j, b in enumerate(offset)) for i, a in enumerate(offset)]


def squared_deviations(points: Grid, labels: Ints, centers: Grid) -> Grid:
    """Class × feature: the sum of the members' squared deviations from their centre."""
    deviations = points.by_column - centers.by_column[:, labels - 1]
    floats = np.array([np.bincount(labels, row * row, len(centers) + 1)[1:] for row in deviations], float).T
    slack = points.error + centers.error
    # About the true mean, the deviations sum to 0 and the centre's own error counts only by its square.
    first_order = points.error if isinstance(centers, Means) and centers._points is points else slack
    error = 2 * first_order * np.abs(deviations).sum() + len(points) * (slack**2 + 2.0**-53 * floats.max())

    @cache
    def exact(i: int) -> list[Vector] | None:
        rows = members(labels, i + 1)
        return scatter_about(points, rows, centers.row(i)) if len(rows) else None

    return Grid(centers.shape, lambda: floats, lambda i, k: scatter[k][k] if (scatter := exact(i)) else 0, float(error))


def row_sums(grid: Grid) -> Grid:
    """One row, with the sum of each row of the grid."""
    return Grid(
        (1, len(grid)),
        lambda: grid.approx.sum(axis=1)[None],
        lambda _, i: total(grid.row(i)),
        grid.error * grid.shape[1],
    )


def squared_error(points: Grid, labels: Ints) -> Quantity:
    """Je."""
    return row_sums(row_sums(squared_deviations(points, labels, Means(points, labels)))).at(0, 0)
