"""What the figures of a solution show."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from tracer.documents.scenes import Dendrogram, Dot, Join, Line, Plot, Point
from tracer.engine.steps import Merge
from tracer.maths.formula import Formula, Value
from tracer.maths.grid import Floats, Grid, Ints, Mask
from tracer.maths.numbers import Number, divide
from tracer.methods.pieces.space import Space
from tracer.pages.voice import Voice
from tracer.problems.problem import Problem

_MOST_DOTS, _MOST_LINES, _MOST_LEAVES = 1500, 600, 60
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ROUND_METRICS = ("euclidean", "sqeuclidean", "manhattan", "chebyshev", "minkowski", "mahalanobis")


def _indexed(letter: str, number: int) -> str:
    return letter + str(number).translate(_SUBSCRIPTS)


def _on_plane(rows: Floats) -> list[Point]:
    return [(row[0], row[1] if len(row) > 1 else 0.0) for row in rows[:, :2].tolist()]


def _directions(dimensions: int, count: int) -> Floats:
    """Unit vectors all round, as columns."""
    angles = np.linspace(0, 2 * np.pi, count, endpoint=False)
    return np.array([[-1.0, 1.0]] if dimensions == 1 else [np.cos(angles), np.sin(angles)])


class Plots:
    def __init__(self, problem: Problem, voice: Voice, points: Grid) -> None:
        self._problem, self._voice, self._points = problem, voice, points
        self.stride = -(-len(points) // _MOST_DOTS)  # of large data, every stride-th object is drawn

    def plot(
        self,
        labels: Ints | None = None,
        prototypes: Sequence[int] = (),
        centers: Grid | None = None,
        old: Grid | None = None,
        lines: Sequence[Line] = (),
        outlined: int | None = None,
    ) -> Plot:
        """Objects count from 1. A negative label marks a prototype too. With `outlined`, lone objects have no class."""
        marks = np.zeros(len(self._points), dtype=np.intp) if labels is None else np.array(labels)
        if outlined:
            marks[np.bincount(marks)[marks] == 1] = 0
            lines = [*lines, self._outline(marks == outlined, outlined)]
        for number, j in enumerate(prototypes, 1):
            marks[j - 1] = -number
        chosen = np.zeros(len(marks), dtype=bool)
        chosen[:: self.stride] = chosen[np.flatnonzero(marks < 0)[:_MOST_DOTS]] = True
        drawn = np.flatnonzero(chosen)
        named = self._problem.hand_size
        dots = [
            Dot(at, self._voice.name(j + 1) if named else "", abs(mark), "prototype" if mark < 0 else "object")
            for j, mark, at in zip(
                drawn.tolist(), marks[drawn].tolist(), _on_plane(self._points.approx[drawn]), strict=True
            )
        ]
        moves = []
        new = [] if centers is None else _on_plane(centers.approx[:_MOST_LINES])
        for number, (start, end) in enumerate(zip([] if old is None else _on_plane(old.approx), new, strict=False), 1):
            if start != end:
                dots.append(Dot(start, "", number, "old-center"))
                moves.append(Line((start, end), "move", number))
        dots += [Dot(at, _indexed("N", number), number, "center") for number, at in enumerate(new, 1)]
        groups = sorted({dot.group for dot in dots} - {0})
        legend = () if outlined else tuple((j, _indexed("S", j)) for j in groups)
        return Plot(self._axes(), tuple(dots), (*lines, *moves), legend, self._voice.speller.mark)

    def _outline(self, members: Mask, group: int) -> Line:
        """The members' convex hull, set off a little: in each direction, the member that reaches farthest."""
        plane = self._points.approx[:, :2]
        margin = 0.045 * np.ptp(plane, axis=0).max()
        directions = _directions(plane.shape[1], 48).T
        farthest = plane[members][(directions @ plane[members].T).argmax(axis=1)]
        return Line(tuple(_on_plane(farthest + margin * directions)), "reach", group)

    def _axes(self) -> tuple[str, ...]:
        names = self._problem.features if self._points is self._problem.data else None
        letter = "x" if self._points is self._problem.data else "y"
        return tuple(names[k] if names else _indexed(letter, k + 1) for k in range(min(self._points.shape[1], 2)))

    def links(self, pairs: Any, role: Any = "link") -> list[Line]:
        """Lines between pairs of objects, counted from 1."""
        if len(pairs) > _MOST_LINES or self.stride > 1:
            return []
        return [Line(tuple(_on_plane(self._points.approx[np.array(pair) - 1])), role) for pair in pairs]

    @cached_property
    def _unit_outline(self) -> Floats:
        """Where the distance from the origin is 1, in the metric's own shape."""
        directions = _directions(self._points.shape[1], 8 if self._problem.metric in ("manhattan", "chebyshev") else 72)
        lengths = Space.of(self._problem).metric.between(list(directions), list(directions * 0))
        outline: Floats = (directions / lengths).T
        return outline

    @property
    def has_reach(self) -> bool:
        return self._points.shape[1] <= 2 and self._problem.metric in _ROUND_METRICS

    def reach(self, radius: Any, around: Sequence[int]) -> list[Line]:
        """The outline of a threshold around each of these objects."""
        if not self.has_reach or len(around) > 30 or float(radius) <= 0:
            return []
        size = float(radius) ** (0.5 if self._problem.metric == "sqeuclidean" else 1)
        outlines = (self._points.approx[j - 1] + size * self._unit_outline for j in around)
        return [Line(tuple(_on_plane(outline)), "reach", number) for number, outline in enumerate(outlines, 1)]

    def roots(self, coefficients: Grid, row: int) -> list[Formula]:
        """Where a boundary on one feature lies."""
        a, b, c = coefficients.row(row)
        found = [divide(-c, b)] if a == 0 else sorted(set(np.roots(coefficients.approx[row]).real.tolist()))
        return [self._voice.maths("x_1 = #root", root=Value(root, "result")) for root in found]

    def boundaries(self, coefficients: Grid, labels: Ints) -> list[Line]:
        from tracer.pages.conics import boundary_paths

        paths = boundary_paths(coefficients, self._points.approx, labels) if self._points.shape[1] <= 2 else []
        return [Line(tuple(_on_plane(path)), "boundary") for path in paths]


def dendrogram(
    problem: Problem, voice: Voice, merges: Sequence[Merge], threshold: Number | None = None
) -> Dendrogram | None:
    """Of a large tree, only the top: its leaves are then classes, named by their sizes."""
    hidden = max(problem.size - _MOST_LEAVES // 2, 0) if problem.size > _MOST_LEAVES else 0
    hidden = min(hidden, max(len(merges) - 1, 0))
    sizes = dict.fromkeys(range(1, problem.size + 1), 1)
    for merge in merges[:hidden]:
        sizes[merge.a] += sizes.pop(merge.b)
    if not merges or len(sizes) > 2 * _MOST_LEAVES:
        return None
    places = {name: place for place, name in enumerate(sizes)}
    leaves = tuple(voice.name(name) if size == 1 else f"({size})" for name, size in sizes.items())
    speller = voice.speller
    joins = tuple(
        Join(places[merge.a], places[merge.b], float(merge.height), speller.text(speller.number(merge.height)))
        for merge in merges[hidden:]
    )
    if threshold is not None:
        exact = speller.decimal(threshold, 0)
        label = f"T = {exact}" if exact else f"T ≈ {speller.text(threshold)}"
        return Dendrogram(leaves, joins, float(threshold), label, speller.mark)
    left = problem.size - len(merges)
    cut = None if left == 1 else 1.12 * max(join.height for join in joins) or 1.0
    return Dendrogram(leaves, joins, cut, f"k = {left}", speller.mark)
