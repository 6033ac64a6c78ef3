"""A dendrogram, upright, with its height axis and its cut."""

from collections.abc import Iterator, Sequence

from tracer.documents.scenes import Dendrogram, Point
from tracer.figures.axis import TICK_SIZE, Axis, extent, span, ticks, ticks_beside
from tracer.figures.drawing import GREY, INK, Box, Drawing, Shape, Stroke, Text
from tracer.figures.lettering import SIZE, fit, power_of_ten, width
from tracer.figures.sheet import Sheet, box_of
from tracer.figures.tree import grow, has_open_roots

WIDTH, HEIGHT = 450.0, 300.0
TOP, HEADROOM = 13.0, 10.0
FOOT = 5.0  # leaves start below zero, so that a join at zero still shows
PITCH, WIDEST_PITCH = 30.0, 64.0
LONGEST_NAME = 100.0
SMALLEST_NAME = 5.0
CUT = "D55E00"


def draw_dendrogram(scene: Dendrogram) -> Drawing:
    tree, axis = grow(scene), _axis(scene)
    marks = ticks(axis, 17, scene.decimal_mark)
    names = [fit(scene.leaves[leaf], min(LONGEST_NAME, HEIGHT - TOP - axis.length - 2 * FOOT)) for leaf in tree.order]
    cut_label = fit(scene.cut_label, 80) if scene.cut is not None else ""
    left, margin = marks.widest + 8, width(cut_label) + 6
    pitch = _pitch(names, WIDTH - left - 4 - margin)
    xs = [left + 4 + (i + 0.5) * pitch for i in range(len(names))]
    right, bottom = left + 4 + pitch * max(1, len(names)), TOP + axis.length

    place = dict(zip(tree.order, xs, strict=True))
    nodes = [(place[leaf], bottom + FOOT) for leaf in range(len(names))]
    paths: list[tuple[Point, ...]] = []
    for join, (a, b) in zip(scene.joins, tree.children, strict=True):
        y = bottom - axis.offset(join.height)
        paths.append((nodes[a], (nodes[a][0], y), (nodes[b][0], y), nodes[b]))
        nodes.append(((nodes[a][0] + nodes[b][0]) / 2, y))
    if has_open_roots(scene) or not paths:
        paths += [(nodes[root], (nodes[root][0], TOP)) for root in tree.roots]
    strokes = [Stroke(path, INK, 0.8 if pitch > 6 else 0.45) for path in paths]

    texts = _names(names, xs, pitch, bottom + FOOT)
    if marks.exponent:
        texts.append(Text((1, TOP - 5), "×" + power_of_ten(marks.exponent), "start", TICK_SIZE, GREY))
    if scene.cut is not None:
        y = bottom - axis.offset(scene.cut)
        strokes.append(Stroke(((left, y), (right, y)), CUT, 0.9, dashed=True))
        texts += [Text((right + 3, y + 2.6), cut_label, "start")] if cut_label else []
    texts += _join_labels(scene, strokes, (left + 1, TOP - 3, right, bottom + FOOT))
    ruler: list[Shape] = [Stroke(((left, TOP), (left, bottom)), GREY), *ticks_beside((left, bottom), marks)]
    height = max([bottom + FOOT, *(box_of(text)[3] for text in texts)]) + 2
    return Drawing(right + margin, height, (*ruler, *strokes, *texts))


def _axis(scene: Dendrogram) -> Axis:
    low, high = span([0, scene.cut or 0, *(join.height for join in scene.joins)])
    length = min(200.0, 100.0 + 6 * len(scene.leaves))
    scale = (length - HEADROOM) / extent((low, high))
    return Axis(low + length / 2 / scale, scale, length)


def _pitch(names: Sequence[str], room: float) -> float:
    """The distance between leaves: enough for level names, if the page allows."""
    most = room / max(1, len(names))
    wanted = max(map(width, names), default=0) + 4
    return min(most, max(PITCH, wanted) if wanted <= min(most, WIDEST_PITCH) else PITCH)


def _names(names: Sequence[str], xs: Sequence[float], pitch: float, y: float) -> list[Text]:
    """Level if they fit, else turned, else smaller, else left out."""
    if all(width(name) + 3 <= pitch for name in names):
        return [Text((x, y + 9.5), name) for name, x in zip(names, xs, strict=True)]
    size = min(SIZE, int(pitch * 2) / 2)
    if size < SMALLEST_NAME:
        return []
    return [Text((x + size * 0.28, y + 3), name, "end", size, turned=True) for name, x in zip(names, xs, strict=True)]


def _join_labels(scene: Dendrogram, strokes: Sequence[Stroke], bounds: Box) -> list[Text]:
    """The first strokes are the joins. The last joins matter most, so they choose first."""
    sheet = Sheet(bounds)
    for stroke in strokes:
        sheet.trace(stroke.points)
    texts = []
    for join, bracket in reversed(list(zip(scene.joins, strokes, strict=False))):
        places = _places(fit(join.label, 60), bracket)
        if text := next((text for text in places if sheet.has_room(box_of(text))), None):
            sheet.fill(box_of(text))
            texts.append(text)
    return texts


def _places(label: str, bracket: Stroke) -> Iterator[Text]:
    """Over the bar, beside the stem; else under it; else off an end. A label longer than its bar would mislead."""
    _, (left, y), (right, _), _ = bracket.points
    if not label or width(label, TICK_SIZE) > right - left + 6:
        return
    middle = (left + right) / 2
    yield Text((middle, y - 3), label, "middle", TICK_SIZE)
    yield Text((middle + 2, y - 3), label, "start", TICK_SIZE)
    yield Text((middle - 2, y - 3), label, "end", TICK_SIZE)
    yield Text((left + 2.5, y + 7.5), label, "start", TICK_SIZE)
    yield Text((right - 2.5, y + 7.5), label, "end", TICK_SIZE)
    yield Text((left - 2.5, y + 2.3), label, "end", TICK_SIZE)
    yield Text((right + 2.5, y + 2.3), label, "start", TICK_SIZE)
