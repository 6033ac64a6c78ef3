"""A plot of one feature. From the line upwards: the objects, their links, the thresholds, the centres."""

from collections.abc import Sequence
from math import cos, inf, pi, sin

from tracer.documents.scenes import Line, Plot, Point
from tracer.figures.axis import Axis, extent, span, ticks, ticks_below, widened
from tracer.figures.drawing import FAINT, GREY, Box, Drawing, Stroke, Text
from tracer.figures.labels import ABOVE_FIRST, draw_labels
from tracer.figures.legend import arrange
from tracer.figures.lines import clipped, draw_line, midpoint
from tracer.figures.markers import clearance, draw_dots, is_center, radius_for

WIDTH, MARGIN, PADDING = 320.0, 15.0, 14.0
BOTTOM = 26.0
FIRST_ROW = 8.0
TALLEST_STACK = 56.0
LABELS = 22.0  # the room above a row of dots
ARC = 26.0
LANE, MOST_LANES = 5.0, 5
TICK_GAP = 17.0


def draw_number_line(plot: Plot) -> Drawing:
    axis, radius = _axis(plot), radius_for(len(plot.dots))
    objects = sorted((dot for dot in plot.dots if not is_center(dot)), key=lambda dot: dot.at)
    centers = [dot for dot in plot.dots if is_center(dot)]
    reaches = [line for line in plot.lines if line.role == "reach"]
    roles = {line.role for line in plot.lines}

    def x_of(point: Point) -> float:
        return MARGIN + axis.offset(point[0])

    # Heights above the line.
    stacked = _stacked([(x_of(dot.at), clearance(dot, radius)) for dot in objects])
    lanes = [lane % MOST_LANES for lane in _lanes([span([x_of(p) for p in line.points]) for line in reaches], 4)]
    first_lane = max(stacked, default=FIRST_ROW) + LABELS + (ARC - 8 if roles & {"link", "deciding"} else 0)
    center_row = first_lane + LANE * (max(lanes, default=-1) + 1) + 4
    base = center_row + (LABELS + 6 if centers or "move" in roles else 4)

    frame = MARGIN, 1.0, WIDTH - MARGIN, base
    dots = [((x_of(dot.at), base - height), dot) for dot, height in zip(objects, stacked, strict=True)]
    dots += [((x_of(dot.at), base - center_row), dot) for dot in centers]
    strokes = [Stroke((at, (at[0], base)), FAINT, 0.35) for at, dot in dots if dot.role == "center"]
    heights = iter(first_lane + LANE * lane for lane in lanes)
    notes = []
    for line in plot.lines:
        height = next(heights) if line.role == "reach" else center_row if line.role == "move" else FIRST_ROW
        pieces = clipped(_path(line, [x_of(p) for p in line.points], base - height, frame), frame)
        strokes += (stroke for piece in pieces for stroke in draw_line(line, piece))
        notes += [(piece[0] if line.role == "boundary" else midpoint(piece), line.label) for piece in pieces[:1]]

    legend, marks = arrange(plot.legend, WIDTH - 4), ticks(axis, TICK_GAP, plot.decimal_mark)
    shapes = (
        Stroke(((MARGIN, base), (WIDTH - MARGIN, base)), GREY, 0.6),
        *ticks_below((MARGIN, base), marks),
        Text((WIDTH / 2, base + 21.5), marks.title(plot.axes[0], axis.length)),
        *strokes,
        *draw_dots(dots, radius),
        *draw_labels(dots, radius, notes, strokes, (1, 1, WIDTH - 1, base), ABOVE_FIRST),
        *legend.draw(WIDTH / 2, base + BOTTOM),
    )
    return Drawing(WIDTH, base + BOTTOM + legend.height, shapes)


def _axis(plot: Plot) -> Axis:
    moves = [x for line in plot.lines if line.role == "move" for x, _ in line.points]
    reach = [x for line in plot.lines if line.role == "reach" for x, _ in line.points]
    core = span([dot.at[0] for dot in plot.dots] + moves)
    low, high = widened(core, reach, extent(core) / 2)
    length = WIDTH - 2 * MARGIN
    return Axis(low / 2 + high / 2, (length - 2 * PADDING) / extent((low, high)), length)


def _stacked(dots: Sequence[tuple[float, float]]) -> list[float]:
    """A height for each (x, clearance), so that dots which would overlap pile up. Tall piles are squeezed."""
    levels = _lanes([(x - room, x + room) for x, room in dots], -1)
    step = min(2 * max((room for _, room in dots), default=0), TALLEST_STACK / max([1, *levels]))
    return [FIRST_ROW + level * step for level in levels]


def _lanes(intervals: Sequence[tuple[float, float]], gap: float) -> list[int]:
    """The lowest lane for each interval in which it meets no other."""
    ends = [-inf] * len(intervals)
    lanes = [0] * len(intervals)
    for i in sorted(range(len(intervals)), key=lambda i: intervals[i][0]):
        low, high = intervals[i]
        lanes[i] = next(lane for lane, end in enumerate(ends) if end + gap <= low)
        ends[lanes[i]] = high
    return lanes


def _path(line: Line, xs: Sequence[float], y: float, frame: Box) -> list[Point]:
    _, top, _, base = frame
    if not xs:
        return []
    if line.role == "boundary":
        return [(xs[0], top + 8), (xs[0], base)]
    if line.role == "reach":
        return [(min(xs), base), (min(xs), y), (max(xs), y), (max(xs), base)]
    return _arc(xs[0], xs[-1], y, 12 if line.role == "move" else ARC)


def _arc(start: float, end: float, y: float, tallest: float) -> list[Point]:
    """Half an ellipse: its steep ends keep clear of the neighbouring dots."""
    half = (end - start) / 2
    rise = tallest * (0.5 + 0.5 * min(1, abs(half) / 40))
    return [(start + half * (1 - cos(pi * i / 24)), y - rise * sin(pi * i / 24)) for i in range(25)] if half else []
