"""Tables of distances between two sets of points, and the mistakes that students make in them."""

from collections.abc import Callable, Iterator
from typing import Any
from weakref import proxy

import numpy as np

from tracer.maths.decisions import parts
from tracer.maths.grid import ALL, SMALL, Floats, Grid, Part
from tracer.methods.pieces.metrics import PLAIN, Metric, Point, Similarity

Measure = Callable[[Point, Point], Any]


class Distances(Grid):
    """From each row of `a` to each row of `b`. Blocks are computed afresh, so a large table is never held."""

    def __init__(self, metric: Metric, a: Grid, b: Grid, measure: Measure | None = None) -> None:
        self.metric, self.a, self.b, self._measure = metric, a, b, measure or metric.between

        def gap() -> float:
            return metric.gap(a, b, min(a.gap, b.gap)) if a.gap and b.gap and measure is None else 0.0

        own = proxy(self)  # in a cycle, a large table would outstay its round until the next garbage collection
        shape = (len(a), len(b))
        super().__init__(shape, lambda: own.afresh(), lambda i, j: own._cell(i, j), metric.error(a, b), gap)

    def _cell(self, i: int, j: int) -> Any:
        twins = self.a.twin(i), self.b.twin(j)
        return self._measure(self.a.row(i), self.b.row(j)) if twins == (i, j) else self[twins]

    def _compute(self, rows: Part, columns: Part) -> Floats:
        values: Floats = self._measure(list(self.a.by_column[:, rows, None]), list(self.b.by_column[:, None, columns]))
        return values

    def afresh(self) -> Floats:
        """All the floats, in an array that the caller may change."""
        values = np.empty(self.shape)
        for part in parts(*self.shape):
            values[part] = self._compute(part, ALL)
        return values

    def block(self, rows: Part, columns: Part) -> Floats:
        if self._approx is None and self.shape[0] * self.shape[1] > SMALL:
            return self._compute(rows, columns)
        return super().block(rows, columns)


def paired(metric: Metric, a: Grid, b: Grid, measure: Measure | None = None) -> Grid:
    """One row: the distance from each row of `a` to the same row of `b`."""
    between = measure or metric.between
    return Grid(
        (1, len(a)),
        lambda: np.atleast_2d(between(list(a.by_column), list(b.by_column))),
        lambda _, j: between(a.row(j), b.row(j)),
        metric.error(a, b),
    )


def other_metrics(metric: Metric, table: Callable[[Metric, Measure | None], Grid]) -> Iterator[tuple[str, Grid]]:
    """The same table as a student gets it who leaves out the root or takes another metric of the same family."""
    if metric.rooted:
        yield "root-not-taken", table(metric, metric.power)
    if isinstance(metric, Similarity):
        yield "similarity-as-distance", table(metric, metric.similarity)
    for name, other in PLAIN.items():
        same_family = isinstance(other, Similarity) == isinstance(metric, Similarity) or name == "euclidean"
        if same_family and name != metric.name and (metric.name, name) != ("euclidean", "sqeuclidean"):
            yield f"metric:{name}", table(other, None)
