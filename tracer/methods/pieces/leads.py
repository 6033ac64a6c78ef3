"""Each object's nearest centre, without measuring again where the centres have not moved enough to change it.

This is the bound of Hamerly (Making k-means even faster, 2010). It only spares comparisons that are sure to come
out as before; every other object is decided as always.
"""

import numpy as np

from tracer.maths.decisions import doubt, least_rows, parts
from tracer.maths.grid import ALL, SMALL, Floats, Grid, Ints
from tracer.methods.pieces.distances import Distances, paired


class Leads:
    """Remembers by how much, at least, each object's nearest centre is nearer than the next."""

    def __init__(self, size: int, last: bool) -> None:
        self._last = last
        self._centers: Grid | None = None
        self._nearest, self._leads = np.zeros(size, dtype=np.intp), np.zeros(size)

    def nearest(self, d: Grid) -> Ints:
        if not isinstance(d, Distances) or not d.metric.triangle or d.shape[1] <= SMALL or len(d) == 1:
            self._centers = None
            return least_rows(d, self._last)
        self._leads -= self._greatest_loss(d)
        unsure = np.flatnonzero(self._leads <= 0)
        if len(unsure):
            part = d if len(unsure) == d.shape[1] else Distances(d.metric, d.a, d.b.take(unsure))
            self._nearest = self._nearest.copy()  # the last round's snapshot holds the old array
            self._nearest[unsure], self._leads[unsure] = least_rows(part, self._last), _leads(part)
        self._centers = d.a
        return self._nearest

    def _greatest_loss(self, d: Distances) -> float:
        """By the triangle inequality, a lead shrinks by no more than the moves of the two centres."""
        if self._centers is None:
            return np.inf
        moves = paired(d.metric, self._centers, d.a)
        two_largest = float(np.sort(moves.approx[0])[-2:].sum())
        return float(two_largest + doubt(two_largest, moves.error))


def _leads(d: Grid) -> Floats:
    leads = np.empty(d.shape[1])
    for part in parts(d.shape[1], len(d)):
        least, *rows = d.block(ALL, part)
        second = np.full(len(least), np.inf)
        for row in rows:
            least, second = np.minimum(least, row), np.minimum(second, np.maximum(least, row))
        leads[part] = second - least - doubt(second, d.error)
    return leads
