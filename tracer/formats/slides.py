"""Deals a document out to slides: a step to a frame, and more frames where it does not fit."""

import math
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracer.documents.blocks import Block, Bullets, Document, Figure, Paragraph, Table, Text
from tracer.formats.layout import fitted, steps
from tracer.formats.measure import height
from tracer.formats.packing import packed, passages
from tracer.formats.page import GUTTER, Display, Item, Line, Page, Picture, Shelf
from tracer.formats.shelving import picture
from tracer.formats.tables import grids

_SLIDE = Page(44, height=22.2, size=9.5)  # 16:9 at 9 pt, under a title of one line
_TITLE_SCALE = 1.4
_SKIP = 0.7  # between items


class Frame(Struct, frozen=True):
    title: Text
    items: tuple[Item, ...]
    aside: Picture | None  # stays in view, on the right, through all the frames of its step
    width: float  # of `items`


def frames(document: Document) -> Iterator[Frame]:
    continued = (" ", document.controls.get("continued", "…"))
    for step in steps(document.blocks, _SLIDE):
        names = [heading.text for heading in step.trail[-2:]] or [_SLIDE.running((document.title,))]
        title = _title(names, continued)
        extra = _TITLE_SCALE * (_SLIDE.depth(title + continued, _SLIDE.width / _TITLE_SCALE) - height(""))
        blocks, aside, page = _arranged(step.blocks, replace(_SLIDE, height=max(_SLIDE.height - extra, 8)))
        for index, content in enumerate(_dealt(fitted(blocks, page, document.language), page) or [[]]):
            yield Frame(title + continued * bool(index), tuple(content), aside, page.width)


def _title(names: list[Text], continued: Text) -> Text:
    """The step's name, after that of its part if both fit on a line."""
    both = (*names[0], " · ", *names[-1])
    return both if len(names) > 1 and _TITLE_SCALE * _SLIDE.span(both + continued) < _SLIDE.width else names[-1]


def _arranged(blocks: tuple[Block, ...], page: Page) -> tuple[tuple[Block, ...], Picture | None, Page]:
    """A step's one figure goes beside the rest, unless that would split a table."""
    drawn = [block for block in blocks if isinstance(block, Figure)]
    if len(drawn) != 1 or len(blocks) == 1:
        return blocks, None, page
    natural = picture(drawn[0], page).drawn_width
    for room in (19, 16):
        aside = picture(drawn[0], replace(page, width=room))
        rest = replace(page, width=page.width - aside.width - GUTTER)
        if _table_shapes(blocks, rest) == _table_shapes(blocks, page) and aside.drawn_width >= 0.7 * natural:
            return tuple(block for block in blocks if block is not drawn[0]), aside, rest
    return blocks, None, page


def _table_shapes(blocks: tuple[Block, ...], page: Page) -> list[int]:
    endless = replace(page, height=math.inf, shelves=False)
    return [len(grid.columns) for block in blocks if isinstance(block, Table) for grid in grids(block, endless)]


def _dealt(items: Iterable[Item], page: Page) -> list[list[Item]]:
    """A sentence goes to the next frame together with the table or formula that it introduces."""
    units: list[list[Item]] = []
    for item in (part for whole in items for part in _parts(whole, page)):
        introduced = bool(units) and isinstance(units[-1][-1], Paragraph) and isinstance(item, Shelf | Display)
        if introduced and _height([*units[-1], item], page) <= page.height:
            units[-1].append(item)
        else:
            units.append([item])
    groups = packed(units, lambda unit: _height(unit, page), page.height + _SKIP)
    return [[item for unit in group for item in unit] for group in groups]


def _parts(item: Item, page: Page) -> list[Item]:
    """The item, in pieces no taller than a frame."""
    if _height([item], page) <= page.height:
        return [item]
    match item:
        case Display():
            parts = packed(item.rows, _row_height, page.height - _SKIP)
            return [replace(item, lines=tuple(line for row in part for line in row)) for part in parts]
        case Bullets(entries):
            return [Bullets((part,)) for entry in entries for part in passages(entry, page, page.width, page.height)]
        case Paragraph(text, role):
            return [Paragraph(part, role) for part in passages(text, page, page.width, page.height)]
    return [item]


def _height(items: list[Item], page: Page) -> float:
    return sum(_own_height(item, page) + _SKIP for item in items)


def _row_height(row: tuple[Line, ...]) -> float:
    return max(height(line.formula) for line in row) + 0.4


def _own_height(item: Item, page: Page) -> float:
    match item:
        case Paragraph(text, "answer"):
            return page.depth(text, page.width - 1.5) + 1.4
        case Paragraph(text):
            return page.depth(text, page.width)
        case Bullets(entries):
            return sum(page.depth(entry, page.width - 2.5) + 0.35 for entry in entries)
        case Display():
            return sum(map(_row_height, item.rows))
        case Shelf(panels):
            return max(panel.height for panel in panels) + 0.3
    return 0
