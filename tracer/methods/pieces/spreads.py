"""How widely a class's members lie about its centre."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tracer.engine.steps import SINGLE, Rivals, Snapshot, numbered
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import Grid, Ints, Quantity
from tracer.maths.numbers import Number, divide, root, total
from tracer.methods.pieces.assignment import members
from tracer.methods.pieces.distances import Measure, other_metrics, paired
from tracer.methods.pieces.means import squared_deviations
from tracer.methods.pieces.metrics import Metric
from tracer.methods.pieces.space import Space
from tracer.methods.pieces.sums import difference, factor, listed


def _sizes(labels: Ints, centers: Grid, less: int = 0) -> Ints:
    """Divisors: an empty class has nothing to add up, and so a spread of 0."""
    return np.maximum(np.bincount(labels, minlength=len(centers) + 1)[1:] - less, 1)


def spread_table(round: int, space: Space, labels: Ints, centers: Grid) -> Snapshot:
    """Each class's mean distance from its centre."""
    space.refuse_zero(centers, "centre")
    sizes = _sizes(labels, centers)

    def distances(metric: Metric, measure: Measure | None = None) -> Grid:
        return paired(metric, centers.take(labels - 1), space.points, measure)

    def table(metric: Metric, measure: Measure | None = None) -> Grid:
        own = distances(metric, measure)
        floats = np.bincount(labels, own.approx[0], len(centers) + 1)[None, 1:] / sizes

        def exact(_: int, i: int) -> Number:
            again = distances(metric, measure)  # not `own`, which would keep a float for every object
            return divide(total(again[0, j] for j in members(labels, i + 1).tolist()), sizes.item(i))

        return Grid((1, len(centers)), lambda: floats, exact, own.error + len(labels) * 2.0**-53 * floats.max())

    def working(_: int, i: int) -> Formula | None:
        inside, own = members(labels, i + 1), distances(space.metric)
        terms = listed("+", inside, lambda j: factor(own[0, j]))
        return formula(r"\bar D_#i = \frac#terms#n", i=i + 1, terms=terms, n=len(inside)) if len(inside) else None

    return Snapshot(
        *(round, "spread", SINGLE, numbered("center", len(centers)), table(space.metric)),
        working=working,
        rivals=lambda: other_metrics(space.metric, table),
    )


def overall_spread(spread: Grid, sizes: list[int]) -> Quantity:
    """The mean over all objects."""
    if np.count_nonzero(sizes) == 1:
        return spread.at(0, int(np.argmax(sizes)))

    def exact(*_: int) -> Number:
        return divide(total(spread[0, j] * n for j, n in enumerate(sizes)), sum(sizes))

    return Grid((1, 1), lambda: spread.approx @ np.array([sizes]).T / sum(sizes), exact, spread.error).at(0, 0)


def overall_working(spread: Grid, sizes: list[int]) -> Formula:
    terms = listed("+", range(len(sizes)), lambda j: formula("#n · #d", n=sizes[j], d=factor(spread[0, j])))
    return formula(r"\bar D = \frac#terms#n", terms=terms, n=sum(sizes))


def deviations_table(round: int, space: Space, labels: Ints, centers: Grid) -> Snapshot:
    """Each class's standard deviation in each feature."""
    squares = squared_deviations(space.points, labels, centers)

    def table(less: int = 0, rooted: bool = True) -> Grid:
        sizes = _sizes(labels, centers, less)
        finish: Callable[[Any], Any] = root if rooted else lambda value: value
        floats = finish(squares.approx / sizes[:, None])
        error = min(squares.error**0.5, squares.error / max(floats.min(), 1e-150))
        return Grid(squares.shape, lambda: floats, lambda i, k: finish(divide(squares[i, k], sizes.item(i))), error)

    def working(i: int, k: int) -> Formula | None:
        inside = members(labels, i + 1)
        terms = listed("+", inside, lambda j: formula("(#d)^2", d=difference(space.points[j, k], centers[i, k])))
        values = {"i": i + 1, "k": k + 1, "n": len(inside)}
        return formula(r"σ_{#i,#k} = \sqrt{\frac#terms#n}", terms=terms, **values) if len(inside) else None

    def rivals() -> Rivals:
        return [("wrong-divisor", table(less=1)), ("root-not-taken", table(rooted=False))]

    rows = numbered("class", len(centers))
    return Snapshot(round, "sigma", rows, space.features, table(), working=working, rivals=rivals)
