"""How lines look, and what is left of them inside a frame."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, isfinite

from tracer.documents.scenes import Line, Point
from tracer.figures.drawing import INK, Box, Stroke
from tracer.figures.markers import color_of

HEAD = 5.0


def draw_line(line: Line, points: Sequence[Point]) -> list[Stroke]:
    """The line in the style of its role, through these points of the page."""
    path = tuple(points)
    match line.role:
        case "move":
            return _arrow(path)
        case "link":
            return [Stroke(path, color_of(line.group), 0.6)]
        case "deciding":
            return [Stroke(path, INK, 1.6)]
        case "reach":
            return [Stroke(path, color_of(line.group), 0.7, dashed=True)]
        case "boundary":
            return [Stroke(path, INK, 1.0)]


def _arrow(path: tuple[Point, ...]) -> list[Stroke]:
    """The tip stops short of the centre that it points at. A move too short to draw has no arrow."""
    shaft = _shortened(path, 3.5)
    stem = _shortened(shaft, HEAD)
    if len(stem) < 2:
        return []
    (x, y), tip = stem[-1], shaft[-1]
    dx, dy = (tip[0] - x) * 0.36, (tip[1] - y) * 0.36
    head = tip, (x - dy, y + dx), (x + dy, y - dx)
    return [Stroke(stem, INK, 0.7), Stroke(head, "", fill=INK, closed=True)]


def _shortened(path: tuple[Point, ...], by: float) -> tuple[Point, ...]:
    for i in range(len(path) - 1, 0, -1):
        length = dist(path[i], path[i - 1])
        if length > by:
            return (*path[:i], between(path[i], path[i - 1], by / length))
        by -= length
    return ()


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def midpoint(path: Sequence[Point]) -> Point:
    return between(path[(len(path) - 1) // 2], path[len(path) // 2], 0.5)


def clipped(path: Sequence[Point], frame: Box) -> list[list[Point]]:
    """The pieces of a polyline that lie in the frame. TeX overflows on far points even under a clip of its own."""
    left, top, right, bottom = frame
    if len(path) > 1 and all(left <= x <= right and top <= y <= bottom for x, y in path):
        return [list(path)]
    pieces: list[list[Point]] = []
    for a, b in filter(None, (_clipped_segment(a, b, frame) for a, b in pairwise(path))):
        if pieces and pieces[-1][-1] == a:
            pieces[-1].append(b)
        else:
            pieces.append([a, b])
    return pieces


def _clipped_segment(a: Point, b: Point, frame: Box) -> tuple[Point, Point] | None:
    for axis, edge, outwards in ((0, frame[0], -1), (1, frame[1], -1), (0, frame[2], 1), (1, frame[3], 1)):
        a_out, b_out = (a[axis] - edge) * outwards > 0, (b[axis] - edge) * outwards > 0
        if a_out and b_out:
            return None
        if a_out:
            a = _crossing(a, b, axis, edge)
        elif b_out:
            b = _crossing(a, b, axis, edge)
    return (a, b) if all(map(isfinite, a + b)) else None


def _crossing(a: Point, b: Point, axis: int, edge: float) -> Point:
    if abs(a[axis] - edge) > abs(b[axis] - edge):  # measuring from a far end would lose every digit
        a, b = b, a
    x, y = between(a, b, (edge - a[axis]) / (b[axis] - a[axis]))
    return (x, edge) if axis else (edge, y)
