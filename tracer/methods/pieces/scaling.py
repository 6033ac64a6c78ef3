"""Changing the axes before a method runs."""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec import Struct

from tracer.engine.steps import Axis, Rivals, Snapshot, Steps, numbered
from tracer.errors import UnsolvableError
from tracer.maths.decisions import Contest
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import EPSILON, Grid, Inexact, Ints, Vector, Written, rounded_grid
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
        super().__init__(source.shape, lambda: (source.approx - shift) * stretch, self._cell, float(error))

    def _cell(self, i: int, j: int) -> Number:
        return (self._source[i, j] - self._origin[j]) * self._factors[j]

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


def hand_digits(digits: int) -> range:
    """To how many decimals a hand may round a value that no table asks for."""
    return range(max(digits, 1), digits + 3)


class _Scaling(Struct, frozen=True):
    numbers: Grid  # what defines it: factors, origins and widths, or a matrix
    apply: Callable[[Grid, Grid], Grid]  # takes those numbers, and the points
    working: Callable[[Vector, int], Formula]


def rescale(problem: Problem) -> Steps[tuple[Grid, Transform]]:
    """Show how the axes change, if they do. Return the new points, and the same change for other coordinates."""
    data, objects, features = problem.data, numbered("object", problem.size), numbered("feature", problem.dimensions)
    if problem.scale is None:
        return data, lambda points: points
    if isinstance(problem.scale, tuple):
        scaling = _by_factors(problem.scale)
    else:
        scaling = yield from (_whitening if problem.scale == "whiten" else _standardising)(problem, features)
    scaled = scaling.apply(scaling.numbers, data)

    def working(i: int, j: int) -> Formula:
        return formula("y_{#i,#j} = #value", i=i + 1, j=j + 1, value=scaling.working(data.row(i), j))

    def also() -> Iterator[Grid]:
        """From rounded numbers; and whitening often takes the mean off first, which changes no distance."""
        centred = Stretched(data, data.mean(np.arange(len(data))), (1,) * problem.dimensions)
        for numbers in (scaling.numbers, *(rounded_grid(scaling.numbers, d) for d in hand_digits(problem.digits))):
            if problem.scale == "whiten" or numbers.approx[-1].all():
                yield scaling.apply(numbers, data)
            if problem.scale == "whiten":
                yield scaling.apply(numbers, centred)

    def rivals() -> Rivals:
        if problem.scale in ("zscore", "whiten"):
            ratio = divide(problem.size - 1, problem.size)
            stretch = root(ratio if problem.divisor == "n" else divide(1, ratio))
            yield "wrong-divisor", Stretched(scaled, (0,) * problem.dimensions, (stretch,) * problem.dimensions)

    points = yield Snapshot(0, "Y_scaled", objects, features, scaled, working=working, also=also, rivals=rivals)
    return points, lambda others: scaling.apply(scaling.numbers, others)


def _by_factors(factors: Vector) -> _Scaling:
    return _Scaling(
        Written([factors]),
        lambda numbers, points: Stretched(points, (0,) * len(factors), numbers.row(0)),
        lambda x, j: formula("#f · #x", f=factor(factors[j]), x=factor(x[j])),
    )


def _standardising(problem: Problem, features: Axis) -> Steps[_Scaling]:
    data = problem.data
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
    return _Scaling(
        Written([origin, widths]),
        lambda numbers, points: Stretched(points, numbers.row(0), tuple(divide(1, w) for w in numbers.row(1))),
        lambda x, j: formula(r"\frac#top#width", top=difference(x[j], origin[j]), width=widths[j]),
    )


def _extreme(data: Grid, feature: int, greatest: bool) -> Number:
    return Contest(data, (np.arange(len(data)), feature), greatest=greatest).best.exact


def _whitening(problem: Problem, features: Axis) -> Steps[_Scaling]:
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

    return _Scaling(whitener, lambda numbers, points: Inexact(points.approx @ numbers.approx), working)
