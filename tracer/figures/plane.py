"""A plot of two features, on equal axes."""

from tracer.documents.scenes import Line, Plot, Point
from tracer.figures.axis import Axis, Ticks, extent, span, ticks, ticks_below, ticks_beside, widened
from tracer.figures.drawing import GREY, GRID, Box, Drawing, Shape, Stroke, Text, corners
from tracer.figures.labels import draw_labels
from tracer.figures.legend import arrange
from tracer.figures.lettering import width
from tracer.figures.lines import clipped, draw_line, midpoint
from tracer.figures.markers import CROWD, draw_dots, radius_for
from tracer.figures.sheet import box_of

WIDTH, HEIGHT = 230.0, 220.0
TOP, BOTTOM = 15.0, 26.0
SIDES = 52.0  # the most that numbers take beside the frame
PADDING = 15.0  # inside the frame, for the labels of the outermost dots
FLATTEST = 0.5
TICK_GAP = 17.0


def draw_plane(plot: Plot) -> Drawing:
    legend = arrange(plot.legend, WIDTH - 4)
    x, y = _axes(plot, WIDTH - SIDES, HEIGHT - TOP - BOTTOM - legend.height)
    across, up = (ticks(axis, TICK_GAP, plot.decimal_mark) for axis in (x, y))
    left, right = max(up.widest + 8, across.widest / 2 + 1), across.widest / 2 + 2
    titles = across.title(plot.axes[0], WIDTH - SIDES), up.title(plot.axes[1], WIDTH - SIDES)
    total = max(left + x.length + right, legend.width + 4, *(width(title) + 4 for title in titles))
    left += (total - left - x.length - right) / 2
    frame = left, TOP, left + x.length, TOP + y.length
    shapes = [
        *_paper(frame, across, up),
        _within(total, Text((left + x.length / 2, frame[3] + 21.5), titles[0])),
        _within(total, Text((left, TOP - 6), titles[1])),
        *_contents(plot, frame, x, y),
        *legend.draw(_clamp(left + x.length / 2, legend.width / 2 + 2, total), frame[3] + BOTTOM),
    ]
    return Drawing(total, frame[3] + BOTTOM + legend.height, tuple(shapes))


def _axes(plot: Plot, most_width: float, most_height: float) -> tuple[Axis, Axis]:
    """The largest common scale that fits, in a frame that is never a sliver."""
    core = [dot.at for dot in plot.dots] + [p for line in plot.lines if line.role == "move" for p in line.points]
    reach = [p for line in plot.lines if line.role == "reach" for p in line.points]
    cores = [span([p[i] for p in core]) for i in (0, 1)]
    xs, ys = (widened(cores[i], [p[i] for p in reach], extent(*cores) / 2) for i in (0, 1))
    least = extent(xs, ys) / 10
    sizes = [max(high - low, least) for low, high in (xs, ys)] if xs[0] < xs[1] or ys[0] < ys[1] else [least * 20] * 2
    scale = min((most_width - 2 * PADDING) / sizes[0], (most_height - 2 * PADDING) / sizes[1])
    across, up = (size * scale + 2 * PADDING for size in sizes)
    return (
        Axis(xs[0] / 2 + xs[1] / 2, scale, max(across, FLATTEST * most_width)),
        Axis(ys[0] / 2 + ys[1] / 2, scale, max(up, FLATTEST * most_width)),
    )


def _paper(frame: Box, across: Ticks, up: Ticks) -> list[Shape]:
    left, top, right, bottom = frame
    return [
        *(Stroke(((left + offset, top), (left + offset, bottom)), GRID, 0.4) for offset, _ in across.marks),
        *(Stroke(((left, bottom - offset), (right, bottom - offset)), GRID, 0.4) for offset, _ in up.marks),
        Stroke(corners(frame), GREY, closed=True),
        *ticks_below((left, bottom), across),
        *ticks_beside((left, bottom), up),
    ]


def _contents(plot: Plot, frame: Box, x: Axis, y: Axis) -> list[Shape]:
    left, top, right, bottom = frame

    def on_page(point: Point) -> Point:
        return left + x.offset(point[0]), bottom - y.offset(point[1])

    under: list[Stroke] = []
    over: list[Stroke] = []
    notes = []
    for line in plot.lines:
        pieces = clipped([on_page(point) for point in _path(line)], frame)
        layer = over if len(plot.dots) > CROWD and line.role != "link" else under  # a crowd would bury it
        layer += (stroke for piece in pieces for stroke in draw_line(line, piece))
        if pieces:
            notes.append((midpoint(max(pieces, key=len)), line.label))
    dots, radius = [(on_page(dot.at), dot) for dot in plot.dots], radius_for(len(plot.dots))
    labels = draw_labels(dots, radius, notes, under + over, (left + 1, top + 1, right - 1, bottom - 1))
    return [*under, *draw_dots(dots, radius), *over, *labels]


def _path(line: Line) -> tuple[Point, ...]:
    return line.points + line.points[:1] if line.role == "reach" else line.points


def _within(total: float, text: Text) -> Text:
    left, _, right, _ = box_of(text)
    return Text((_clamp(text.at[0], (right - left) / 2 + 2, total), text.at[1]), text.text)


def _clamp(middle: float, half: float, total: float) -> float:
    """The nearest middle that keeps something of this half-width inside the drawing."""
    return min(max(middle, half), total - half)
