"""Changing the axes before a method runs."""

from collections.abc import Callable

import numpy as np

from tracer.engine.steps import Axis, Snapshot, Steps, numbered
from tracer.errors import UnsolvableError
from tracer.maths.decisions import Contest
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import EPSILON, Grid, Inexact, Ints, Vector, Written
from tracer.maths.linear import is_positive_definite
from tracer.maths.numbers import Number, divide, root
from tracer.methods.pieces.sums import difference, factor, listed
from tracer.problems.problem import Problem

Transform = Callable[[Grid], Grid]


class Stretched(Grid):
    """(x − origin) · factor in each feature."""

    def __init__(self, source: Grid, origin: Vector, factors: Vector) -> None:
        self._source, self._origin, self._factors = source, origin, factors
        shift, stretch = np.array([origin, factors], dtype=object).astype(float)
        error = np.abs(stretch).max() * (4 * source.error + EPSILON * np.abs(shift).max())
        exact = lambda i, j: (source[i, j] - origin[j]) * factors[j]  # noqa: E731
        super().__init__(source.shape, lambda: (source.approx - shift) * stretch, exact, float(error))

    def twin(self, i: int) -> int:
        return self._source.twin(i)

    def mean(self, rows: Ints) -> Vector:
        return tuple((x - o) * f for x, o, f in zip(self._source.mean(rows), self._origin, self._factors, strict=True))

    def scatter(self, rows: Ints) -> list[Vector]:
        plain = self._source.scatter(rows)
        return [tuple(plain[i][j] * (f * g) for j, g in enumerate(self._factors)) for i, f in enumerate(self._factors)]


def variance_divisor(count: int, divisor: str) -> int:
    if divisor == "n-1" and count == 1:
        raise UnsolvableError('`divisor = "n-1"` needs at least two objects')
    return count - (divisor == "n-1")


def covariance(points: Grid, divisor: str) -> Grid:
    count = variance_divisor(len(points), divisor)
    return Written([[divide(value, count) for value in row] for row in points.scatter(np.arange(len(points)))])


def rescale(problem: Problem) -> Steps[tuple[Grid, Transform]]:
    """Show how the axes change. Return the new points, and the same change for other coordinates."""
    objects, features = numbered("object", problem.size), numbered("feature", problem.dimensions)
    transform, working = yield from (_whitening if problem.scale == "whiten" else _stretching)(problem, features)

    def cell(i: int, j: int) -> Formula:
        return formula("y_{#i,#j} = #value", i=i + 1, j=j + 1, value=working(problem.data.row(i), j))

    def centred() -> list[Grid]:
        """Whitening often takes the mean off first, which changes no distance."""
        if problem.scale != "whiten":
            return []
        mean = problem.data.mean(np.arange(problem.size))
        return [transform(Stretched(problem.data, mean, (1,) * len(mean)))]

    def other_divisor() -> list[tuple[str, Grid]]:
        if problem.scale not in ("zscore", "whiten"):
            return []
        ratio = divide(problem.size - 1, problem.size)
        stretch = root(ratio if problem.divisor == "n" else divide(1, ratio))
        return [("wrong-divisor", Stretched(scaled, (0,) * problem.dimensions, (stretch,) * problem.dimensions))]

    scaled = transform(problem.data)
    points = yield Snapshot(0, "Y_scaled", objects, features, scaled, working=cell, also=centred, rivals=other_divisor)
    return points, transform


_Working = Callable[[Vector, int], Formula]


def _stretching(problem: Problem, features: Axis) -> Steps[tuple[Transform, _Working]]:
    data = problem.data
    if isinstance(factors := problem.scale, tuple):
        origin: Vector = (0,) * len(factors)
        return (
            lambda points: Stretched(points, origin, factors),
            lambda x, j: formula("#f · #x", f=factor(factors[j]), x=factor(x[j])),
        )
    if problem.scale == "minmax":
        origin, top = (tuple(_extreme(data, j, greatest) for j in range(data.shape[1])) for greatest in (False, True))
        widths, shown = tuple(b - a for a, b in zip(origin, top, strict=True)), Axis("word", ("min", "max"))
    else:
        origin, variances = data.mean(np.arange(len(data))), covariance(data, problem.divisor)
        widths = top = tuple(root(variances[j, j]) for j in range(data.shape[1]))
        shown = Axis("word", ("mean", "deviation"))
    if 0 in widths:
        feature = widths.index(0)
        name = f'"{problem.features[feature]}"' if problem.features else feature + 1
        raise UnsolvableError(f'feature {name} is constant, so `scale = "{problem.scale}"` would divide by zero')
    yield Snapshot(0, "scaling", shown, features, Written([origin, top]), "given")
    return (
        lambda points: Stretched(points, origin, tuple(divide(1, width) for width in widths)),
        lambda x, j: formula(r"\frac#top#width", top=difference(x[j], origin[j]), width=widths[j]),
    )


def _extreme(data: Grid, feature: int, greatest: bool) -> Number:
    return Contest(data, (np.arange(len(data)), np.full(len(data), feature)), greatest=greatest).best.exact


def _whitening(problem: Problem, features: Axis) -> Steps[tuple[Transform, _Working]]:
    spread = covariance(problem.data, problem.divisor)
    values, vectors = np.linalg.eigh(spread.approx)
    if values[0] <= 1e-13 * values[-1] or (problem.hand_size and not is_positive_definite(spread.rows())):
        raise UnsolvableError(
            "the covariance matrix is singular, or nearly so, and cannot be whitened: "
            "a feature is constant or follows from the others"
        )
    whitener = Inexact(vectors / np.sqrt(values) @ vectors.T)
    yield Snapshot(0, "scale_covariance", features, features, spread, "given")
    yield Snapshot(0, "whitening", features, features, whitener, "given")

    def working(x: Vector, j: int) -> Formula:
        return listed("+", range(len(x)), lambda k: formula("#w · #x", w=factor(whitener[j, k]), x=factor(x[k])))

    return lambda points: Inexact(points.approx @ whitener.approx), working
