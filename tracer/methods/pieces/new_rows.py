"""A merged class's distances to the other classes."""

from collections.abc import Callable
from functools import cache

import numpy as np

from tracer.engine.steps import Axis, Rivals, Snapshot
from tracer.maths.formula import Formula, Value, formula
from tracer.maths.grid import Floats, Grid, Ints, Quantity, Vector, Written
from tracer.maths.numbers import Number, divide, root, total
from tracer.methods.pieces.classes import Classes, Standing
from tracer.methods.pieces.linkages import LINKAGES, Group, Parts, by_definition, updated, ward_factor
from tracer.methods.pieces.metrics import SQUARED
from tracer.methods.pieces.space import Space
from tracer.methods.pieces.sums import base, factor, listed

_Cell = Callable[[int], Formula]


def members_of(group: Group) -> Formula:
    return formula(r"\set#all", all=listed(",", group.members + 1, lambda number: Value(int(number), "object")))


class NewRows:
    """Makes the table `new_row`: from the class centres where points define them, else from the two old rows."""

    def __init__(self, linkage: str, classes: Classes, space: Space | None) -> None:
        self.name, self.linkage, self.classes, self.space = linkage, LINKAGES[linkage], classes, space
        self.untouched = True  # every table so far came back as it was offered
        self._squared = space is not None and space.metric.name == "sqeuclidean"
        self._centers = space.points.by_column.copy() if space and self.linkage.centers else None
        self.center = cache(self._center)

    def table(self, round: int, D: Standing, group: Group, others: Ints, height: Quantity) -> Snapshot:
        def by_update(name: str, h: Quantity = height, squares: bool | None = None) -> Grid:
            return self._updated(name, D, group, others, h, squares)

        def also() -> list[Grid]:
            return [by_update(self.name), by_update(self.name, D.between(*(part.name for part in group.parts)))]

        def rivals() -> Rivals:
            yield from ((f"linkage:{name}", by_update(name)) for name in LINKAGES if name != self.name)
            if self._squares(self.name):
                yield "unsquared-update", by_update(self.name, squares=False)
            if self.space and self._centers is not None:
                yield from self._other_metrics(self.space, group, [D.group(name) for name in others.tolist()])

        if self.space is None or self._centers is None:
            grid, cell = self._from_rows(D, group, others, height)
            facts = {}
        else:
            grid, cell = self._from_centers(self.space, self._centers, D, group, others)
            facts = {"center": lambda: self.center(group)}

        def working(_: int, j: int) -> Formula:
            other = members_of(D.group(others.item(j)))
            return formula("D(#a, #b) = #value", a=members_of(group), b=other, value=cell(j))

        rows = Axis("group", (group.name + 1,), lambda _: group.members + 1)
        return Snapshot(
            round, "new_row", rows, D.axis(others), grid, working=working, also=also, rivals=rivals, facts=facts
        )

    def _squares(self, name: str) -> bool:
        return LINKAGES[name].squares and not (self._squared and LINKAGES[name].centers)

    def _parts(self, D: Standing, group: Group, other: int, height: Quantity) -> Parts:
        a, b = group.parts
        x, y = D.between(a.name, other).exact, D.between(b.name, other).exact
        return Parts(x, y, height.exact, a.size, b.size, D.group(other).size)

    def _updated(
        self, name: str, D: Standing, group: Group, others: Ints, height: Quantity, squares: bool | None = None
    ) -> Grid:
        """The row by one linkage's update, cell by cell."""
        squares = self._squares(name) if squares is None else squares

        def exact(_: int, j: int) -> Number:
            value: Number = updated(LINKAGES[name], self._parts(D, group, others.item(j), height), squares)
            return value

        def floats() -> Floats:
            places = D.names.searchsorted([part.name for part in group.parts])
            x, y = D.approx[places][:, D.names.searchsorted(others)]
            sizes = np.array([D.group(other).size for other in others.tolist()])
            return self._floats(name, group, x, y, float(height), sizes, squares)

        return Grid((1, len(others)), floats, exact, 4 * D.error)

    @staticmethod
    def _floats(name: str, group: Group, x: Floats, y: Floats, h: float, sizes: Floats, squares: bool) -> Floats:
        a, b = group.parts
        return np.atleast_2d(updated(LINKAGES[name], Parts(x, y, h, a.size, b.size, sizes), squares))

    def _from_rows(self, D: Standing, group: Group, others: Ints, height: Quantity) -> tuple[Grid, _Cell]:
        classes, squares, untouched = self.classes, self._squares(self.name), self.untouched
        x, y = (classes.floats[part.name].take(others) for part in group.parts)
        floats = self._floats(self.name, group, x, y, float(height), classes.sizes.take(others), squares)

        def exact(_: int, j: int) -> Number:
            other = D.group(others.item(j))
            if untouched and group.size + other.size > 12:
                return by_definition(self.name, classes.pairs, group, other)
            return self._updated(self.name, D, group, others, height)[0, j]

        def cell(j: int) -> Formula:
            p = self._parts(D, group, others.item(j), height)
            term = (lambda value: formula("#v^2", v=base(value))) if squares else factor
            source = rf"\sqrt{{{self.linkage.source}}}" if squares else self.linkage.source
            if self.name in ("single", "complete"):
                return formula(source, x=p.x, y=p.y)
            return formula(source, x=term(p.x), y=term(p.y), h=term(p.h), i=p.i, j=p.j, k=p.k)

        # Taking a least, a greatest or a mean adds no error; a difference of squares can.
        error = classes.pairs.error * 4 + 1e-12 * floats.max() if self.linkage.centers else classes.error
        gap = classes.gap if self.name in ("single", "complete") else 0.0
        return Grid((1, len(others)), lambda: floats, exact, float(error), lambda: gap), cell

    def _center(self, group: Group) -> Vector:
        assert self.space is not None
        points, members, weights = self.space.points, group.members, group.weights(self.linkage.halves)
        alike = [(members[weights == weight], weight) for weight in sorted(set(weights.tolist()))]
        means = [(points.mean(rows), divide(weight * len(rows), int(weights.sum()))) for rows, weight in alike]
        return tuple(total(mean[k] * share for mean, share in means) for k in range(points.shape[1]))

    def _stretch(self, group: Group, size: Number | Floats) -> Number | Floats:
        """Ward's factor on the distance of two centres."""
        if self.name != "ward":
            return 1
        stretch: Number | Floats = ward_factor(group.size, size)
        return stretch if self._squared else root(stretch)

    def _from_centers(
        self, space: Space, centers: Floats, D: Standing, group: Group, others: Ints
    ) -> tuple[Grid, _Cell]:
        a, b = group.parts
        share = 0.5 if self.linkage.halves else b.size / group.size
        centers[:, a.name] += (centers[:, b.name] - centers[:, a.name]) * share
        apart = space.metric.between(list(centers[:, a.name, None]), list(centers.take(others, axis=1)))
        floats = np.atleast_2d(apart * self._stretch(group, self.classes.sizes.take(others)))

        def exact(_: int, j: int) -> Number:
            other = D.group(others.item(j))
            value: Number = space.metric.between(self.center(group), self.center(other))
            return value * self._stretch(group, other.size)  # type: ignore[return-value, operator]

        def cell(j: int) -> Formula:
            other = D.group(others.item(j))
            working = space.metric.working(self.center(group), self.center(other))
            if self.name != "ward":
                return working
            source = r"\frac{2 · #m · #n}{#m + #n} · (#squares)"
            squares = SQUARED.working(self.center(group), self.center(other))
            source = source if self._squared else rf"\sqrt{{{source}}}"
            return formula(source, m=group.size, n=other.size, squares=squares)

        error = self.classes.pairs.error * len(space.points)  # each merge rounds a centre once more
        return Grid((1, len(others)), lambda: floats, exact, error), cell

    def _other_metrics(self, space: Space, group: Group, others: list[Group]) -> Rivals:
        if self.name == "ward":
            return ()
        return space.rivals(Written([self.center(group)]), Written([self.center(other) for other in others]))
