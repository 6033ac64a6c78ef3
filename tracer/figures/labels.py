"""Label placement: greedy, the most needed first, each in the clearest of a few places around its dot."""

from collections.abc import Iterator, Sequence
from math import hypot, inf
from typing import Literal

from msgspec import Struct

from tracer.documents.scenes import Point
from tracer.figures.drawing import GREY, INK, WHITE, Box, Shape, Stroke, Text, corners
from tracer.figures.lettering import SIZE, fit, width
from tracer.figures.markers import Placed, clearance, is_center
from tracer.figures.sheet import Sheet, around

LONGEST = 64.0
FEW = 20  # up to here the reader looks up every object, so every label is vital
MOST = 80  # more object labels than this would hide the data
LEADERS = 9, 17
LONG_LEADERS = *LEADERS, 28, 42, 60, 85  # for labels that must get out of a crowd

Direction = tuple[int, int]
CORNER_FIRST = (1, -1), (-1, -1), (1, 1), (-1, 1), (1, 0), (0, -1), (-1, 0), (0, 1)
ABOVE_FIRST = (0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1)

_ANCHORS: dict[int, Literal["start", "middle", "end"]] = {1: "start", 0: "middle", -1: "end"}


class Label(Struct, frozen=True):
    text: str
    at: Point
    clearance: float
    color: str = INK
    vital: bool = True


class _Place(Struct, frozen=True):
    box: Box
    side: int  # left of the dot, over it or right of it
    leader: tuple[Point, ...]


def draw_labels(
    dots: Sequence[Placed],
    radius: float,
    notes: Sequence[tuple[Point, str]],
    strokes: Sequence[Stroke],
    bounds: Box,
    directions: Sequence[Direction] = CORNER_FIRST,
) -> list[Shape]:
    """The labels of dots, and notes on lines. They never cover a dot or each other, and seldom a line."""
    labels = _dot_labels(dots, radius) + [Label(fit(text, 1.5 * LONGEST), at, 2.5) for at, text in notes if text]
    if not labels:
        return []
    taken, lines = Sheet(bounds), Sheet(bounds)
    for at, dot in dots:
        taken.fill(around(at, clearance(dot, radius), clearance(dot, radius)))
    for stroke in strokes:
        lines.trace(stroke.points)
    shapes: list[Shape] = []
    for label in sorted(labels, key=lambda label: not label.vital):
        if label.text and (place := _best_place(label, directions, taken, lines)):
            shapes += _draw(label, place, backed=lines.ink(place.box) > 0)
            taken.fill(place.box)
            taken.trace(place.leader)
    return shapes


def _dot_labels(dots: Sequence[Placed], radius: float) -> list[Label]:
    """Coincident dots of a kind share a label. Centres come first."""
    room: dict[Point, float] = {}
    shared: dict[tuple[Point, int], list[Placed]] = {}
    count = sum(bool(dot.label) for _, dot in dots)
    for at, dot in dots:
        room[at] = max(room.get(at, 0), clearance(dot, radius))
        if dot.label and (count <= MOST or dot.role != "object"):
            kind = ("center", "old-center").index(dot.role) if is_center(dot) else 2
            shared.setdefault((dot.at, kind), []).append((at, dot))
    labels = []
    for _, members in sorted(shared.items(), key=lambda item: item[0][1]):
        at, last = members[-1]  # the top of a stack
        text = fit(", ".join(dict.fromkeys(dot.label for _, dot in members)), LONGEST)
        color = GREY if last.role == "old-center" else INK
        vital = count <= FEW or any(dot.role != "object" for _, dot in members)
        labels.append(Label(text, at, room[at], color, vital))
    return labels


def _best_place(label: Label, directions: Sequence[Direction], taken: Sheet, lines: Sheet) -> _Place | None:
    best, least = None, inf
    own = around(label.at, label.clearance, label.clearance)
    for leader in (0, *(LONG_LEADERS if label.vital else LEADERS)):
        for place in _places(label, directions, leader):
            if least <= leader:
                return best
            if not taken.has_room(place.box):
                continue
            blocked = bool(leader) and taken.crosses(place.leader)
            if blocked and not label.vital:
                continue
            cost = leader + 30 * blocked + 3 * lines.ink(place.box) + _neighbours(place.box, own, taken) / 2
            if cost < least:
                best, least = place, cost
    return best


def _neighbours(box: Box, own: Box, taken: Sheet) -> int:
    """The ink of other dots and labels close by, which would leave the reader unsure whose label this is."""
    left, top, right, bottom = box[0] - 3, box[1] - 2, box[2] + 3, box[3] + 2
    common = max(left, own[0]), max(top, own[1]), min(right, own[2]), min(bottom, own[3])
    mine = taken.ink(common) if common[0] < common[2] and common[1] < common[3] else 0
    return taken.ink((left, top, right, bottom)) - mine


def _places(label: Label, directions: Sequence[Direction], leader: float) -> Iterator[_Place]:
    (x, y), half_width, half_height = label.at, width(label.text) / 2, SIZE / 2
    near = label.clearance + 1  # a cell further, since the sheet rounds outwards
    for dx, dy in directions:
        out = near + leader / hypot(dx, dy)
        end = x + dx * out, y + dy * out
        tuck = 3 if dx and dy else 0  # a corner label sits lower than the corner, to stay close to its dot
        middle = end[0] + dx * half_width, end[1] + dy * (half_height - tuck)
        line = ((x + dx * near, y + dy * near), end) if leader else ()
        yield _Place(around(middle, half_width, half_height), dx, line)


def _draw(label: Label, place: _Place, backed: bool) -> list[Shape]:
    """The text is anchored on its dot's side, so that a narrower font leaves no gap there."""
    left, top, right, _ = place.box
    x = {1: left, 0: (left + right) / 2, -1: right}[place.side]
    shapes: list[Shape] = [Stroke(corners(place.box), "", fill=WHITE, closed=True)] if backed else []
    if place.leader:
        shapes.append(Stroke(place.leader, INK, 0.3))
    return [*shapes, Text((x, top + SIZE * 0.78), label.text, _ANCHORS[place.side], color=label.color)]
