"""Which parts of a drawing are inked, so that labels can find a clear place."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil

from tracer.documents.scenes import Point
from tracer.figures.drawing import Box, Text
from tracer.figures.lettering import width


class Sheet:
    """A bitmap with a cell to a square point. A row is an integer, so a box is tested a row at a time."""

    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        self._rows = [0] * (ceil(bounds[3]) + 2)

    def fill(self, box: Box) -> None:
        rows, mask = _cells(box)
        self._rows[rows] = [row | mask for row in self._rows[rows]]

    def trace(self, path: Sequence[Point]) -> None:
        rows = self._rows
        for x, y in _steps(path):
            rows[y] |= 1 << x

    def ink(self, box: Box) -> int:
        """The number of inked cells in the box."""
        rows, mask = _cells(box)
        return sum([(row & mask).bit_count() for row in self._rows[rows]])

    def crosses(self, path: Sequence[Point]) -> bool:
        return any(self._rows[y] >> x & 1 for x, y in _steps(path))

    def has_room(self, box: Box) -> bool:
        left, top, right, bottom = self.bounds
        return left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom and not self.ink(box)


def _cells(box: Box) -> tuple[slice, int]:
    left, top, right, bottom = box
    return slice(int(top) if top > 0 else 0, ceil(bottom)), (1 << ceil(right)) - (1 << int(left) if left > 0 else 1)


def _steps(path: Sequence[Point]) -> Iterable[tuple[int, int]]:
    """Cells along the path, close enough together that no label slips between them."""
    for (x, y), (to_x, to_y) in pairwise(path):
        count = int(abs(to_x - x) + abs(to_y - y)) // 3 + 1
        dx, dy = (to_x - x) / count, (to_y - y) / count
        for i in range(count + 1):
            yield int(x + dx * i), int(y + dy * i)


def around(at: Point, dx: float, dy: float) -> Box:
    return at[0] - dx, at[1] - dy, at[0] + dx, at[1] + dy


def box_of(text: Text) -> Box:
    """The room that a text takes."""
    (x, y), length = text.at, width(text.text, text.size)
    before = length * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    above, below = text.size * 0.78, text.size * 0.22
    if text.turned:
        return x - above, y + before - length, x + below, y + before
    return x - before, y - above, x - before + length, y + below
