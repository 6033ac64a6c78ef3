"""Sets tables and figures side by side, so that they take little paper."""

from msgspec.structs import replace

from tracer import figures
from tracer.documents.blocks import Figure
from tracer.formats.packing import packed
from tracer.formats.page import GUTTER, Grid, Page, Panel, Picture, Shelf, Stack

_TALLEST_FIGURE, _WIDEST_CAPTION = 50.0, 21.0
_GAP = 1.0  # between tables in a stack, and between shelves
_SCALES = (0.9, 0.8)  # of a figure: the usual, and the least that is easy to read
_SHRINKING, _FLOATING = 4.0, 3.0  # the height that must be saved to shrink a figure, or to move it past some text


def picture(figure: Figure, page: Page) -> Picture:
    return _scaled(figure, figures.layout(figure.scene), 1, page)


def _scaled(figure: Figure, drawing: figures.Drawing, share: float, page: Page) -> Picture:
    tallest = min(_TALLEST_FIGURE, 0.75 * page.height)
    scale = min(share / page.size, page.width / drawing.width, tallest / drawing.height)
    drawn = scale * drawing.width
    width = max(drawn, min(page.span(figure.caption), share * _WIDEST_CAPTION, page.width))
    caption = page.running(figure.caption, width)
    height = scale * drawing.height + page.depth(caption, width) + 0.4
    return Picture(caption, figure.scene, drawing, drawn, width, height)


def place_figure(figure: Figure, runs: list[list[Panel]], page: Page) -> None:
    """Add the figure to the last run of panels, or to an earlier one where it stands beside tables and saves room."""
    drawing = figures.layout(figure.scene)
    if not page.shelves:
        runs[-1].append(_scaled(figure, drawing, 1, page))
        return
    pictures = [_scaled(figure, drawing, share, page) for share in _SCALES]
    choices = []
    for back, run in enumerate(runs[::-1]):
        for shrunk, each in enumerate(pictures if any(isinstance(panel, Grid) for panel in run) else pictures[:1]):
            panels = _with_picture(run, each, page)
            cost = _height(panels, page) - _height(run, page) + _SHRINKING * shrunk + _FLOATING * back
            choices.append((cost, run, panels))
        if any(isinstance(panel, Picture) for panel in run):  # figures keep their order
            break
    _, run, panels = min(choices, key=lambda choice: choice[0])
    run[:] = panels


def _height(panels: list[Panel], page: Page) -> float:
    return sum(_GAP + max(panel.height for panel in shelf.panels) for shelf in shelves(panels, page))


def _with_picture(panels: list[Panel], figure: Picture, page: Page) -> list[Panel]:
    """The tables just before a figure are stacked beside it, as many as its height has room for."""
    before, room, height = list(panels), page.width - figure.width - GUTTER, -_GAP
    stacked: list[Grid] = []
    while before and isinstance(last := before[-1], Grid) and last.width <= room:
        if height + _GAP + last.height > min(1.3 * figure.height, page.height):
            break
        height += _GAP + last.height
        stacked.insert(0, last)
        before.pop()
    if len(stacked) < 2:
        return [*panels, figure]
    return [*before, Stack(tuple(stacked), max(grid.width for grid in stacked), height), figure]


def shelves(panels: list[Panel], page: Page) -> list[Shelf]:
    def size(panel: Panel) -> float:
        alone = not page.shelves or (isinstance(panel, Grid) and panel.long)
        return GUTTER + (page.width if alone else panel.width)

    # Packed from the end where a figure closes the run, so that it stands beside the tables that it shows.
    order = -1 if panels and isinstance(panels[-1], Picture) and isinstance(panels[0], Grid | Stack) else 1
    groups = [each[::order] for each in packed(panels[::order], size, page.width + GUTTER)][::order]
    return [Shelf(tuple(group) if len(group) > 1 else (replace(group[0], width=page.width),)) for group in groups]
