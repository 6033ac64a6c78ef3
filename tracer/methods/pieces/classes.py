"""The classes of a hierarchical run, and the distances between them.

Floats live in one working matrix, with each row's least entry cached. Exact values stay with the row that first
held them, so `Standing` can give any round's D later without a copy having been made.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from tracer.engine.steps import Axis
from tracer.maths.decisions import Contest, by_value, close_means_equal, doubt
from tracer.maths.grid import Floats, Grid, Ints, Quantity
from tracer.maths.numbers import Number, compare
from tracer.maths.surds import Surd
from tracer.methods.pieces.distances import Distances
from tracer.methods.pieces.linkages import Group


class Standing(Grid):
    """The table D of one round."""

    def __init__(self, classes: Classes) -> None:
        self._classes, self._round = classes, len(classes.rows)
        self.names = classes.names
        super().__init__((len(self.names),) * 2, self._gather, self._cell, classes.error, lambda: classes.gap)

    def group(self, name: int) -> Group:
        group = self._classes.groups[name]
        while group.born > self._round:
            group = group.parts[0]
        return group

    def axis(self, names: Ints) -> Axis:
        return Axis("group", names + 1, lambda number: self.group(number - 1).members + 1)

    def between(self, a: int, b: int) -> Quantity:
        """The distance of two classes, by name, where it was first written down."""
        young, old = (a, b) if self.group(a).born >= self.group(b).born else (b, a)
        born = self.group(young).born
        if not born:
            return self._classes.pairs.at(min(a, b), max(a, b))
        row, others = self._classes.rows[born - 1]
        return row.at(0, int(others.searchsorted(old)))

    def _cell(self, i: int, j: int) -> Number:
        return 0 if i == j else self.between(self.names.item(i), self.names.item(j)).exact

    def _gather(self) -> Floats:
        values = self._classes.pairs.block(self.names, self.names).copy()
        born = [self.group(name).born for name in self.names.tolist()]
        for i in sorted(np.flatnonzero(born).tolist(), key=born.__getitem__):  # younger rows overwrite older ones
            row, others = self._classes.rows[born[i] - 1]
            values[i] = values[:, i] = row.approx[0, others.searchsorted(self.names).clip(max=len(others) - 1)]
        np.fill_diagonal(values, 0)
        return values

    def contest(self, last: bool) -> Contest:
        """The search for the least entry over the whole table, with all its ties."""
        i, j = np.triu_indices(len(self), 1)
        return Contest(self, (i, j), lambda p: (self.names.item(i[p]) + 1, self.names.item(j[p]) + 1), last=last)


class Classes:
    def __init__(self, pairs: Grid, last: bool) -> None:
        self.pairs, self.error, self.gap, self._last = pairs, pairs.error, pairs.gap, last
        self.names = np.arange(len(pairs), dtype=np.int16)
        self.sizes = np.ones(len(pairs))
        self.groups = [Group(name) for name in range(len(pairs))]
        self.rows: list[tuple[Grid, Ints]] = []  # each merge's new row, and the names of its columns
        self.floats = pairs.afresh() if isinstance(pairs, Distances) else pairs.approx.copy()
        self._gone = np.zeros(len(pairs))  # infinite for a class that has merged away: quicker than wiping its column
        self._least = np.array([row[i + 1 :].min(initial=np.inf) for i, row in enumerate(self.floats)])
        # For rows that close calls have made us work out: the exact least entry, as a key of `_values`, and its column.
        self._settled = np.full((2, len(pairs)), -1)
        self._keys: dict[Any, int] = {}
        self._values: list[Number] = []

    def nearest_pair(self, D: Standing) -> tuple[int, int]:
        least = self._least.min().item()
        limit = least + doubt(least, self.error)
        rows = (self._least <= limit).nonzero()[0]
        end = -1 if self._last else 0
        a = rows.item(end)
        columns = self._columns(a, limit)
        if len(rows) == len(columns) == 1 or close_means_equal(D, least):
            return a, columns.item(end)
        for row in rows[self._settled[0, rows] < 0].tolist():
            self._settle(D, row)
        keys = self._settled[0, rows]
        if (keys != keys[0]).any():
            values = {key: self._values[key] for key in set(keys.tolist())}
            best = min(values.values(), key=by_value)
            rows = rows[np.isin(keys, [key for key, value in values.items() if compare(value, best) == 0])]
        return rows.item(end), self._settled.item(1, rows[end])

    def _columns(self, row: int, limit: float) -> Ints:
        return (self._right_of(row) <= limit).nonzero()[0] + (row + 1)

    def _right_of(self, row: int) -> Floats:
        return self.floats[row, row + 1 :] + self._gone[row + 1 :]

    def _settle(self, D: Standing, row: int) -> None:
        least = self._least.item(row)
        first, *others = self._columns(row, least + doubt(least, self.error)).tolist()[:: -1 if self._last else 1]
        best = D.between(row, first).exact
        for column in others:
            if best == 0:  # nothing is nearer, however many copies of a point there are
                break
            if compare(value := D.between(row, column).exact, best) < 0:
                first, best = column, value
        key = self._keys.setdefault(best.terms if isinstance(best, Surd) else best, len(self._values))
        self._values[key : key + 1] = [best]
        self._settled[:, row] = key, first

    def unite(self, a: int, b: int) -> tuple[Group, Ints]:
        """Make a and b one class, named a. Return it, and the names of the other classes."""
        group = self.groups[a] = Group(a, len(self.rows) + 1, (self.groups[a], self.groups[b]))
        self.sizes[a] = group.size
        self.names = self.names[self.names != b]
        return group, self.names[self.names != a]

    def record(self, a: int, b: int, others: Ints, row: Grid) -> None:
        """Put the new row in place of rows a and b."""
        self.rows.append((row, others))
        self.error, self.gap = max(self.error, row.error), min(self.gap, row.gap)
        floats, least = self.floats, self._least[:b]
        new = np.full(len(floats), np.inf)
        new[others] = row.approx[0]
        lost = floats[b, :b].copy()  # for each row above b, the least of the entries that it loses
        np.minimum(lost[:a], floats[a, :a], out=lost[:a])
        floats[a] = floats[:, a] = new
        self._gone[b] = np.inf
        new = new[:b]
        new[a:] = np.inf  # only the rows above a have a to their right
        if self._values:
            self._settled[0, :b][np.minimum(lost, new) <= least + doubt(least, self.error)] = -1
        stale = ((lost == least) & (new > least)).nonzero()[0].tolist()
        np.minimum(least, new, out=least)
        for i in {a, *stale}:
            self._least[i] = self._right_of(i).min()
        self._least[b], self._settled[0, a] = np.inf, -1

    def release(self) -> None:
        """Drop the working matrix: snapshots may outlive the run, and never read it."""
        self.floats = np.empty((0, 0))
