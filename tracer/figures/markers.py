"""How dots look. Shape and fill tell classes apart in black and white; colour only repeats what they say."""

from collections.abc import Sequence
from math import sqrt

from tracer.documents.scenes import Dot, Point
from tracer.figures.drawing import FAINT, GREY, INK, WHITE, Circle, Shape, Stroke

RADIUS = 2.8
CROWD = 60  # with more dots than this, markers shrink
CROSS = 5.2
RING = 6.0

# Okabe and Ito's colour-blind-safe palette, with its yellow, which vanishes on paper, exchanged for indigo.
_COLORS = "0072B2", "D55E00", "009E73", "B8588F", "C98500", "332288", "3C9BD5"

# Outlines of about equal visual weight. Each is symmetric about the vertical, and the circle's serves its half fill.
_OUTLINES: dict[str, tuple[Point, ...]] = {
    "circle": ((0, -1), (-0.5, -0.87), (-0.87, -0.5), (-1, 0), (-0.87, 0.5), (-0.5, 0.87), (0, 1)),
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "up": ((0, -1.25), (1.15, 0.8), (-1.15, 0.8)),
    "down": ((0, 1.25), (1.15, -0.8), (-1.15, -0.8)),
    "diamond": ((0, -1.25), (1.1, 0), (0, 1.25), (-1.1, 0)),
    "hourglass": ((-0.95, -1), (0.95, -1), (-0.95, 1), (0.95, 1)),
}

# Sixteen styles and seven colours: a pair comes round again only after 112 classes.
_STYLES = (
    *(("circle", "solid"), ("square", "hollow"), ("up", "solid"), ("diamond", "hollow")),
    *(("square", "solid"), ("down", "hollow"), ("diamond", "solid"), ("up", "hollow")),
    *(("down", "solid"), ("circle", "half"), ("hourglass", "solid"), ("square", "half")),
    *(("diamond", "half"), ("hourglass", "hollow"), ("up", "half"), ("down", "half")),
)

_LAYERS = "old-center", "object", "prototype", "center"

Placed = tuple[Point, Dot]  # a dot with its place on the page


def color_of(group: int, neutral: str = GREY) -> str:
    return _COLORS[(group - 1) % len(_COLORS)] if group else neutral


def is_center(dot: Dot) -> bool:
    return dot.role in ("center", "old-center")


def radius_for(count: int) -> float:
    return max(1.1, RADIUS * min(1, sqrt(sqrt(CROWD / max(count, 1)))))


def clearance(dot: Dot, radius: float) -> float:
    """How far the dot's ink extends from its middle."""
    return CROSS + 0.8 if is_center(dot) else RING + 0.4 if dot.role == "prototype" else radius * 1.25 + 0.3


def marker(at: Point, group: int, radius: float = RADIUS) -> list[Shape]:
    shape, fill = _STYLES[(group - 1) % len(_STYLES)] if group else ("circle", "hollow")
    (x, y), color, pen = at, color_of(group), radius * 0.28
    inside = color if fill == "solid" else WHITE
    outline = tuple((x + dx * radius, y + dy * radius) for dx, dy in _OUTLINES[shape])
    whole = Circle(at, radius, color, pen, inside) if shape == "circle" else Stroke(outline, color, pen, inside, True)
    if fill != "half":
        return [whole]
    return [whole, Stroke(tuple((min(px, x), py) for px, py in outline), "", fill=color, closed=True)]


def draw_dots(dots: Sequence[Placed], radius: float) -> list[Shape]:
    """Centres lie over objects. But a centre often is an object, which then shows in the middle of its cross."""
    centers = {at for at, dot in dots if dot.role == "center"}
    shapes = [shape for role in _LAYERS for at, dot in dots if dot.role == role for shape in _dot(at, dot, radius)]
    for at, dot in dots:
        if at in centers and not is_center(dot):
            shapes += Circle(at, radius * 1.25, "", fill=WHITE), *marker(at, dot.group, radius)
    return shapes


def _dot(at: Point, dot: Dot, radius: float) -> list[Shape]:
    match dot.role:
        case "object":
            return marker(at, dot.group, radius)
        case "prototype":
            return [Circle(at, RING, color_of(dot.group, INK), 0.8, WHITE), *marker(at, dot.group)]
        case "center":
            halo = _cross(at, WHITE, 4.2) if radius < RADIUS else []
            return halo + _cross(at, color_of(dot.group, INK), 1.7)
        case "old-center":
            return _cross(at, FAINT, 0.9)


def _cross(at: Point, color: str, pen: float) -> list[Shape]:
    x, y = at
    return [Stroke(((x - CROSS, y - dy), (x + CROSS, y + dy)), color, pen) for dy in (CROSS, -CROSS)]
