"""A merged class's distances to the other classes: from the two old rows, or from the class centres."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tracer.engine.steps import Axis, Rivals, Snapshot
from tracer.maths.formula import Formula, Value, formula
from tracer.maths.grid import Floats, Grid, Ints, Quantity, Vector, Written, rounded_grid
from tracer.maths.numbers import Number, divide, root, total
from tracer.methods.pieces.classes import Classes, Standing
from tracer.methods.pieces.distances import Distances
from tracer.methods.pieces.linkages import LINKAGES, Group, Parts, by_definition, updated, ward_factor
from tracer.methods.pieces.metrics import SQUARED
from tracer.methods.pieces.space import Space
from tracer.methods.pieces.sums import base, factor, listed

_SHORT_CHAIN = 12  # between classes with more objects than this, the definition is quicker than the updates


class Merging(Struct, frozen=True):
    """One round's merge: the table before it, the new class, the other classes' names and the height."""

    D: Standing
    group: Group
    others: Ints
    height: Quantity

    def other(self, j: int) -> Group:
        return self.D.group(self.others.item(j))

    def parts(self, j: int) -> Parts:
        a, b = self.group.parts
        x, y = (self.D.between(part.name, self.others.item(j)).exact for part in (a, b))
        return Parts(x, y, self.height.exact, a.size, b.size, self.other(j).size)

    def float_parts(self, rows: Floats, sizes: Floats) -> Parts:
        a, b = self.group.parts
        return Parts(rows[:1], rows[1:], float(self.height), a.size, b.size, sizes)


def new_rows(linkage: str, classes: Classes, space: Space | None) -> "FromRows":
    if space is not None and LINKAGES[linkage].centers:
        return FromCenters(linkage, classes, space)
    return FromRows(linkage, classes, space is not None and space.metric.name == "sqeuclidean")


def _members(group: Group) -> Formula:
    return formula(r"\set#all", all=listed(",", group.members + 1, lambda number: Value(int(number), "object")))


class FromRows:
    def __init__(self, linkage: str, classes: Classes, squared: bool) -> None:
        self.name, self.linkage, self.classes, self.squared = linkage, LINKAGES[linkage], classes, squared
        self.untouched = True  # every table so far came back as it was offered

    def table(self, round: int, merging: Merging) -> Snapshot:
        group = merging.group

        def working(_: int, j: int) -> Formula:
            a, b = _members(group), _members(merging.other(j))
            return formula("D(#a, #b) = #value", a=a, b=b, value=self.working(merging, j))

        rows = Axis("group", (group.name + 1,), lambda _: group.members + 1)
        return Snapshot(
            *(round, "new_row", rows, merging.D.axis(merging.others), self.row(merging)),
            working=working,
            also=lambda: self.also(merging),
            rivals=lambda: self.rivals(merging),
            facts=self.facts(group),
        )

    def row(self, merging: Merging) -> Grid:
        classes, group, untouched = self.classes, merging.group, self.untouched
        old = np.array([classes.floats[part.name].take(merging.others) for part in group.parts])
        squares = self._squares(self.name)
        floats = updated(self.linkage, merging.float_parts(old, classes.sizes.take(merging.others)), squares)

        def exact(_: int, j: int) -> Number:
            if untouched and group.size + merging.other(j).size > _SHORT_CHAIN:
                return by_definition(self.name, classes.pairs, group, merging.other(j))
            return self._by_update(self.name, merging)[0, j]

        # Taking a least, a greatest or a mean adds no error; a difference of squares can.
        error = classes.pairs.error * 4 + 1e-12 * floats.max() if self.linkage.centers else classes.error
        gap = classes.gap if self.name in ("single", "complete") else 0.0
        return Grid((1, len(merging.others)), lambda: floats, exact, float(error), lambda: gap)

    def working(self, merging: Merging, j: int) -> Formula:
        p, source = merging.parts(j), self.linkage.source
        if self.name in ("single", "complete"):
            return formula(source, x=p.x, y=p.y)
        term: Callable[[Number], Formula] = factor
        if self._squares(self.name):
            source, term = rf"\sqrt{{{source}}}", lambda value: formula("#v^2", v=base(value))
        return formula(source, x=term(p.x), y=term(p.y), h=term(p.h), i=p.i, j=p.j, k=p.k)

    def facts(self, group: Group) -> dict[str, Any]:
        return {}

    def also(self, merging: Merging) -> Iterator[Grid]:
        """The update, with the height as it was written under `merge` or as it stands in D."""
        yield self._by_update(self.name, merging)
        in_D = merging.D.between(*(part.name for part in merging.group.parts))
        yield self._by_update(self.name, replace(merging, height=in_D))

    def rivals(self, merging: Merging) -> Rivals:
        yield from ((f"linkage:{name}", self._by_update(name, merging)) for name in LINKAGES if name != self.name)
        if self._squares(self.name):
            yield "unsquared-update", self._by_update(self.name, merging, unsquared=True)

    def _squares(self, name: str) -> bool:
        return LINKAGES[name].squares and not (self.squared and LINKAGES[name].centers)

    def _by_update(self, name: str, merging: Merging, unsquared: bool = False) -> Grid:
        """The row by any linkage's update, read from D rather than from the working matrix, which moves on."""
        D, others, squares = merging.D, merging.others, self._squares(name) and not unsquared

        def floats() -> Any:
            old = D.block(
                D.names.searchsorted([part.name for part in merging.group.parts]), D.names.searchsorted(others)
            )
            sizes = np.array([merging.other(j).size for j in range(len(others))])
            return updated(LINKAGES[name], merging.float_parts(old, sizes), squares)

        return Grid(
            (1, len(others)), floats, lambda _, j: updated(LINKAGES[name], merging.parts(j), squares), 4 * D.error
        )


class FromCenters(FromRows):
    """Centroid, median and Ward on points, under any metric."""

    def __init__(self, linkage: str, classes: Classes, space: Space) -> None:
        super().__init__(linkage, classes, space.metric.name == "sqeuclidean")
        self._space, self._floats = space, space.points.by_column.copy()
        self._center = cache(self._exact_center)

    def _exact_center(self, group: Group) -> Vector:
        points, members, weights = self._space.points, group.members, group.weights(self.linkage.halves)
        alike = [(members[weights == weight], weight) for weight in sorted(set(weights.tolist()))]
        means = [(points.mean(rows), divide(weight * len(rows), int(weights.sum()))) for rows, weight in alike]
        return tuple(total(mean[k] * share for mean, share in means) for k in range(points.shape[1]))

    def _stretched(self, apart: Any, size: int, other_size: Any) -> Any:
        """The distance of two classes, from that of their centres."""
        if self.name != "ward":
            return apart
        stretch = ward_factor(size, other_size)
        return apart * (stretch if self.squared else root(stretch))

    def row(self, merging: Merging) -> Grid:
        centers, group, between = self._floats, merging.group, self._space.metric.between
        a, b = group.parts
        share = 0.5 if self.linkage.halves else b.size / group.size
        centers[:, a.name] += (centers[:, b.name] - centers[:, a.name]) * share
        apart = between(list(centers[:, a.name, None]), list(centers.take(merging.others, axis=1)))
        floats = self._stretched(apart, group.size, self.classes.sizes.take(merging.others))[None]

        def exact(_: int, j: int) -> Any:
            other = merging.other(j)
            return self._stretched(between(self._center(group), self._center(other)), group.size, other.size)

        error = self.classes.pairs.error * len(self._space.points)  # each merge rounds a centre once more
        return Grid((1, len(merging.others)), lambda: floats, exact, error)

    def working(self, merging: Merging, j: int) -> Formula:
        group, other = merging.group, merging.other(j)
        ends = self._center(group), self._center(other)
        if self.name != "ward":
            return self._space.metric.working(*ends)
        source = r"\frac{2 · #m · #n}{#m + #n} · (#squares)"
        source = source if self.squared else rf"\sqrt{{{source}}}"
        return formula(source, m=group.size, n=other.size, squares=SQUARED.working(*ends))

    def facts(self, group: Group) -> dict[str, Any]:
        return {"center": lambda: self._center(group)}

    def _centers(self, merging: Merging) -> tuple[Grid, Grid]:
        others = [self._center(merging.other(j)) for j in range(len(merging.others))]
        return Written([self._center(merging.group)]), Written(others)

    def also(self, merging: Merging) -> Iterator[Grid]:
        """The update, or centres that were rounded on the way."""
        yield from super().also(merging)
        if self._space.metric.name != "cosine":  # there a centre may round to the zero vector
            own, others = (rounded_grid(centers, self._space.digits) for centers in self._centers(merging))
            apart = enumerate(Distances(self._space.metric, own, others).row(0))
            yield Written([[self._stretched(d, merging.group.size, merging.other(j).size) for j, d in apart]])

    def rivals(self, merging: Merging) -> Rivals:
        yield from super().rivals(merging)
        if self.name != "ward":
            yield from self._space.rivals(*self._centers(merging))
