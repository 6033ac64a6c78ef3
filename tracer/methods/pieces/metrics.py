"""The distances and similarities.

`between` takes two sequences with an entry per feature. The entries are exact numbers for one pair of points, or
arrays of floats for a whole table, so each formula stands once.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from tracer.errors import UnsolvableError
from tracer.maths.formula import Formula, formula, matrix
from tracer.maths.grid import EPSILON, Floats, Grid, Vector
from tracer.maths.linear import add_up, dot
from tracer.maths.numbers import Number, divide, larger, root
from tracer.methods.pieces.sums import base, difference, factor, listed

Point = Sequence[Any]


def _differences(x: Point, y: Point) -> list[Any]:
    return [a - b for a, b in zip(x, y, strict=True)]


def _by_feature(sign: str, x: Vector, y: Vector, term: Callable[[Number, Number], Formula | Number]) -> Formula:
    return listed(sign, range(len(x)), lambda k: term(x[k], y[k]))


def _moduli(sign: str, x: Vector, y: Vector, source: str = r"\abs#d", **values: Number) -> Formula:
    return _by_feature(sign, x, y, lambda a, b: formula(source, d=difference(a, b), **values))


def _products(x: Vector, y: Vector) -> Formula:
    return _by_feature("+", x, y, lambda a, b: formula("#a · #b", a=factor(a), b=factor(b)))


def _span(a: Grid, b: Grid) -> float:
    """No feature differs by more than this between a row of a and a row of b."""
    (a_low, a_high), (b_low, b_high) = a.bounds, b.bounds
    return float(max((a_high - b_low).max(), (b_high - a_low).max(), 0))


class Metric:
    name: str
    triangle = False  # whether it obeys the triangle inequality
    rooted = False  # whether a student can forget the root; `power` is then the value without it

    def between(self, x: Point, y: Point) -> Any:
        raise NotImplementedError

    def power(self, x: Point, y: Point) -> Any:
        return self.between(x, y)

    def working(self, x: Vector, y: Vector) -> Formula:
        raise NotImplementedError

    def error(self, a: Grid, b: Grid) -> float:
        """How far the floats of a and b can move a distance."""
        return a.shape[1] * (a.error + b.error)

    def gap(self, a: Grid, b: Grid, unit: float) -> float:
        """The least difference between distances, where all coordinates are multiples of `unit`."""
        return 0.0


class Squared(Metric):
    name = "sqeuclidean"

    def between(self, x: Point, y: Point) -> Any:
        deltas = _differences(x, y)
        return dot(deltas, deltas)

    def working(self, x: Vector, y: Vector) -> Formula:
        return _moduli("+", x, y, "(#d)^2")

    def error(self, a: Grid, b: Grid) -> float:
        return super().error(a, b) * (2 * _span(a, b) + a.error + b.error)

    def gap(self, a: Grid, b: Grid, unit: float) -> float:
        return unit * unit


SQUARED = Squared()


class Euclidean(Metric):
    name = "euclidean"
    triangle = rooted = True

    def between(self, x: Point, y: Point) -> Any:
        return abs(x[0] - y[0]) if len(x) == 1 else root(self.power(x, y))

    def power(self, x: Point, y: Point) -> Any:
        return SQUARED.between(x, y)

    def working(self, x: Vector, y: Vector) -> Formula:
        if len(x) == 1:
            return _moduli("+", x, y)
        return formula(r"\sqrt#terms = \sqrt#sum", terms=SQUARED.working(x, y), sum=self.power(x, y))

    def gap(self, a: Grid, b: Grid, unit: float) -> float:
        return unit if a.shape[1] == 1 else unit * unit / (2 * a.shape[1] * _span(a, b) + unit)


class Manhattan(Metric):
    name = "manhattan"
    triangle = True

    def between(self, x: Point, y: Point) -> Any:
        return add_up([abs(delta) for delta in _differences(x, y)])

    def working(self, x: Vector, y: Vector) -> Formula:
        return _moduli("+", x, y)

    def gap(self, a: Grid, b: Grid, unit: float) -> float:
        return unit


class Chebyshev(Manhattan):
    name = "chebyshev"

    def between(self, x: Point, y: Point) -> Any:
        return reduce(larger, map(abs, _differences(x, y)))

    def working(self, x: Vector, y: Vector) -> Formula:
        return formula(r"\op{max}(#terms)", terms=_moduli(",", x, y))


class Minkowski(Metric):
    name = "minkowski"
    triangle = rooted = True

    def __init__(self, p: Number) -> None:
        self.p = p
        self._exponent = p if isinstance(p, int) else float(p)

    def between(self, x: Point, y: Point) -> Any:
        moduli = [abs(delta) for delta in _differences(x, y)]
        moduli = [m if isinstance(m, np.ndarray) else float(m) for m in moduli]
        unit = reduce(np.maximum, moduli) + 1e-300  # dividing by the largest keeps high powers within floats
        value = unit * add_up([(modulus / unit) ** self._exponent for modulus in moduli]) ** (1 / self._exponent)
        return value if isinstance(value, np.ndarray) else self._whole_if_exact(float(value), x, y)

    def _whole_if_exact(self, value: float, x: Point, y: Point) -> Number:
        """Where the points differ in one feature at most, the distance is that difference."""
        deltas = [abs(delta) for delta in _differences(x, y) if delta != 0]
        return value if len(deltas) > 1 else sum(deltas)

    def power(self, x: Point, y: Point) -> Any:
        moduli = map(abs, _differences(x, y))
        return add_up([(m if isinstance(m, np.ndarray) else float(m)) ** float(self.p) for m in moduli])

    def working(self, x: Vector, y: Vector) -> Formula:
        return formula("(#terms)^{1/#p}", terms=_moduli("+", x, y, r"\abs{#d}^#p", p=self.p), p=base(self.p))


class Mahalanobis(Metric):
    name = "mahalanobis"
    triangle = rooted = True

    def __init__(self, inverse: Grid) -> None:
        self.inverse = inverse

    def between(self, x: Point, y: Point) -> Any:
        return root(abs(self.power(x, y)))

    def power(self, x: Point, y: Point) -> Any:
        deltas = _differences(x, y)
        rows = self.inverse.approx.tolist() if isinstance(deltas[0], np.ndarray) else self.inverse.rows()
        return dot(deltas, [dot(row, deltas) for row in rows])

    def form(self, x: Vector, y: Vector) -> Formula:
        deltas = _differences(x, y)
        if len(deltas) > 4:
            return formula("(X - Y)^⊤ Σ^{-1} (X - Y)")
        row, column = matrix([deltas]), matrix([delta] for delta in deltas)
        return formula("#row #inverse #column", row=row, inverse=matrix(self.inverse.rows()), column=column)

    def working(self, x: Vector, y: Vector) -> Formula:
        return formula(r"\sqrt#form = \sqrt#square", form=self.form(x, y), square=self.power(x, y))

    def error(self, a: Grid, b: Grid) -> float:
        spans = np.maximum(a.bounds[1] - b.bounds[0], b.bounds[1] - a.bounds[0])
        slack = a.error + b.error + EPSILON * a.shape[1] * spans
        return float(np.sqrt(slack @ np.abs(self.inverse.approx) @ (2 * spans + slack)))


class Similarity(Metric):
    """A similarity S, which clustering uses as the distance 1 − S."""

    def similarity(self, x: Point, y: Point) -> Any:
        raise NotImplementedError

    def fraction(self, x: Vector, y: Vector) -> Formula:
        raise NotImplementedError

    def between(self, x: Point, y: Point) -> Any:
        distance = 1 - self.similarity(x, y)
        # With no exact form, parallel vectors leave a rounding error, to which no relative tolerance applies.
        return 0 if isinstance(distance, float) and abs(distance) < 1e-14 else distance

    def working(self, x: Vector, y: Vector) -> Formula:
        return formula("1 - #s", s=self.fraction(x, y))

    def error(self, a: Grid, b: Grid) -> float:
        return 16 * a.shape[1] * (EPSILON + a.error / _shortest(a.approx) + b.error / _shortest(b.approx))


def _shortest(rows: Floats) -> float:
    lengths = np.abs(rows).max(axis=1)
    return float(lengths[lengths > 0].min(initial=np.inf))


class Cosine(Similarity):
    name = "cosine"

    def similarity(self, x: Point, y: Point) -> Any:
        lengths = dot(x, x) * dot(y, y)
        if not np.all(lengths != 0):
            raise UnsolvableError("a centre is the zero vector, which has no direction: its cosine is undefined")
        return divide(dot(x, y), root(lengths))

    def fraction(self, x: Vector, y: Vector) -> Formula:
        return formula(r"\frac#top{\sqrt#x · \sqrt#y}", top=_products(x, y), x=dot(x, x), y=dot(y, y))


class CommonFeatures(Similarity):
    name = "common-features"

    def similarity(self, x: Point, y: Point) -> Any:
        return divide(dot(x, y), len(x))

    def fraction(self, x: Vector, y: Vector) -> Formula:
        return formula(r"\frac#top#n", top=_products(x, y), n=len(x))

    def gap(self, a: Grid, b: Grid, unit: float) -> float:
        return unit * unit / a.shape[1]


class Tanimoto(Similarity):
    name = "tanimoto"

    def similarity(self, x: Point, y: Point) -> Any:
        shared = dot(x, y)
        either = dot(x, x) + dot(y, y) - shared
        both_zero = (either == 0) * 1  # two zero vectors are the same vector: S = 1
        return divide(shared + both_zero, either + both_zero)

    def fraction(self, x: Vector, y: Vector) -> Formula:
        values = {"x": dot(x, x), "y": dot(y, y), "xy": factor(dot(x, y))}
        return formula(r"\frac#top{#x + #y - #xy}", top=_products(x, y), **values)


PLAIN = {m.name: m for m in (Euclidean(), SQUARED, Manhattan(), Chebyshev(), Cosine(), CommonFeatures(), Tanimoto())}
"""The metrics that take no parameter."""

NAMES = (*PLAIN, "minkowski", "mahalanobis")

SPELLINGS = {
    "euclid": "euclidean",
    "euclidian": "euclidean",
    "l2": "euclidean",
    "squared": "sqeuclidean",
    "squared-euclidean": "sqeuclidean",
    "cityblock": "manhattan",
    "taxicab": "manhattan",
    "l1": "manhattan",
    "chebychev": "chebyshev",
    "maximum": "chebyshev",
    "linf": "chebyshev",
    "cos": "cosine",
    "jaccard": "tanimoto",
    "russell-rao": "common-features",
}
