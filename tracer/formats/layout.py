"""Turns the document tree into a flat list of items that fit a page. All formats share this."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from tracer import figures
from tracer.documents.blocks import Block, Bullets, Document, Equations, Figure, Paragraph, Section, Table
from tracer.formats.atoms import shaped
from tracer.formats.breaking import broken
from tracer.formats.packing import packed
from tracer.formats.page import GUTTER, Display, Grid, Heading, Item, Line, Page, Panel, Picture, Shelf, Sketch, Stack
from tracer.formats.tables import grids, panel_width

INDENT = 1.5  # of a displayed formula, and again of its later lines
_TALLEST_FIGURE = 50.0
_STACK_GAP = 1.0


class Step(Struct, frozen=True):
    """Blocks with no heading between them, the headings just before them, and all the headings that they are under."""

    headings: tuple[Heading, ...]
    trail: tuple[Heading, ...]
    blocks: tuple[Block, ...]


def items(blocks: Iterable[Block], page: Page, language: str) -> list[Item]:
    return [item for step in steps(blocks, page) for item in (*step.headings, *fitted(step.blocks, page, language))]


def steps(blocks: Iterable[Block], page: Page) -> list[Step]:
    result: list[Step] = []
    waiting: list[Heading] = []
    for trail, content in _runs(blocks, (), page):
        if content is None:
            waiting.append(trail[-1])
            continue
        # A new page starts before the first of several headings, and never leaves the first page empty.
        new_page = bool(result) and any(heading.new_page for heading in waiting)
        headings = tuple(replace(heading, new_page=new_page and not index) for index, heading in enumerate(waiting))
        result.append(Step(headings, trail, content))
        waiting = []
    return result


def _runs(
    blocks: Iterable[Block], trail: tuple[Heading, ...], page: Page
) -> Iterator[tuple[tuple[Heading, ...], tuple[Block, ...] | None]]:
    """Each run of blocks with its trail of headings; None where a section opens."""
    for nested, run in groupby(blocks, lambda block: isinstance(block, Section)):
        if not nested:
            yield trail, tuple(run)
            continue
        for section in run:
            assert isinstance(section, Section)
            inner = (*trail, Heading(page.running(section.title, page.width / 1.5), len(trail) + 1, section.new_page))
            yield inner, None
            yield from _runs(section.blocks, inner, page) if section.blocks else [(inner, ())]


def is_stack_of_papers(document: Document) -> bool:
    """Separate papers printed as one file, such as exam variants. Page numbers would run across them."""
    later = document.blocks[1:]
    return not document.title and bool(later) and all(isinstance(each, Section) and each.new_page for each in later)


def fitted(blocks: Iterable[Block], page: Page, language: str) -> Iterator[Item]:
    panels: list[Panel] = []
    for block in blocks:
        if isinstance(block, Table):
            panels += grids(block, page)
        elif isinstance(block, Figure) and page.drawn:
            panels = _with_picture(panels, picture(block, page), page)
        else:
            yield from _shelves(panels, page)
            panels = []
            yield from _prose(block, page, language)
    yield from _shelves(panels, page)


def _prose(block: Block, page: Page, language: str) -> Iterator[Item]:
    match block:
        case Paragraph(text, role) if text:
            yield Paragraph(page.running(text), role)
        case Bullets(entries) if entries:
            yield Bullets(tuple(map(page.running, entries)))
        case Equations(formulas) if formulas:
            room, shapes = page.width - 2 * INDENT, (shaped(each, stacked=page.stacked) for each in formulas)
            parts = (broken(shape, room, page.measure, "both" if language == "ru" else "before") for shape in shapes)
            yield Display(tuple(Line(line, index > 0) for lines in parts for index, line in enumerate(lines)))
        case Figure(scene, caption) if art := figures.text(scene):
            yield Sketch(page.running(caption), art.rstrip())


def picture(figure: Figure, page: Page) -> Picture:
    drawing = figures.layout(figure.scene)
    tallest = min(_TALLEST_FIGURE, 0.75 * page.height)
    scale = min(1 / page.size, page.width / drawing.width, tallest / drawing.height)
    width = panel_width(scale * drawing.width, figure.caption, page)
    caption = page.running(figure.caption, width)
    height = scale * drawing.height + page.depth(caption, width) + 0.4
    return Picture(caption, figure.scene, drawing, scale * drawing.width, width, height)


def _with_picture(panels: list[Panel], figure: Picture, page: Page) -> list[Panel]:
    """The tables just before a figure are stacked beside it, as many as its height has room for."""
    before, room, height = list(panels), page.width - figure.width - GUTTER, -_STACK_GAP
    stacked: list[Grid] = []
    while page.shelves and before and isinstance(last := before[-1], Grid) and last.width <= room:
        if height + _STACK_GAP + last.height > min(1.2 * figure.height, page.height):
            break
        height += _STACK_GAP + last.height
        stacked.insert(0, last)
        before.pop()
    if len(stacked) < 2:
        return [*panels, figure]
    return [*before, Stack(tuple(stacked), max(grid.width for grid in stacked), height), figure]


def _shelves(panels: list[Panel], page: Page) -> Iterator[Shelf]:
    def size(panel: Panel) -> float:
        alone = not page.shelves or (isinstance(panel, Grid) and panel.long)
        return GUTTER + (page.width if alone else panel.width)

    # Packed from the end where a figure closes the run, so that it stands beside the tables that it shows.
    order = -1 if panels and isinstance(panels[-1], Picture) else 1
    for group in [each[::order] for each in packed(panels[::order], size, page.width + GUTTER)][::order]:
        yield Shelf(tuple(group) if len(group) > 1 else (replace(group[0], width=page.width),))
