"""Turns the document tree into a flat list of items that fit a page. All formats share this."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from tracer import figures
from tracer.documents.blocks import Block, Bullets, Document, Equations, Figure, Paragraph, Section, Table
from tracer.formats.atoms import shaped
from tracer.formats.breaking import broken
from tracer.formats.page import Display, Heading, Item, Line, Page, Panel, Picture, Shelf, Sketch
from tracer.formats.shelving import place_figure, shelves
from tracer.formats.tables import grids
from tracer.maths.formula import Formula

INDENT = 1.5  # of a displayed formula, and again of its later lines
_GAP = 0.6  # between formulas in a row, whose widths are already overestimated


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


def fitted(blocks: Iterable[Block], page: Page, language: str) -> list[Item]:
    parts: list[Item | list[Panel]] = []
    for block in blocks:
        if not isinstance(block, Table) and not (isinstance(block, Figure) and page.drawn):
            parts += _prose(block, page, language)
            continue
        if not parts or not isinstance(parts[-1], list):
            parts.append([])
        runs = [part for part in parts if isinstance(part, list)]
        if isinstance(block, Table):
            runs[-1] += _grids(block, page)
        else:
            place_figure(block, runs, page)
    placed = [item for part in parts for item in (shelves(part, page) if isinstance(part, list) else [part])]
    return [_leading(item, following) for item, following in zip_longest(placed, placed[1:])]


@lru_cache(maxsize=256)  # a class's feedback holds the same right tables over and over
def _grids(table: Table, page: Page) -> tuple[Panel, ...]:
    return tuple(grids(table, page))


def _leading(item: Item, following: Item | None) -> Item:
    """A sentence is not left at the foot of a page, away from the formulas or tables that it introduces."""
    tables = isinstance(following, Shelf) and not isinstance(following.panels[0], Picture)
    if isinstance(item, Paragraph) and item.role == "body" and (tables or isinstance(following, Display | Bullets)):
        return Paragraph(item.text, "lead")
    return item


def _prose(block: Block, page: Page, language: str) -> Iterator[Item]:
    match block:
        case Paragraph(text, role) if text:
            yield Paragraph(page.running(text), role)
        case Bullets(entries) if entries:
            yield Bullets(tuple(map(page.running, entries)))
        case Equations(formulas) if formulas:
            yield _display([shaped(each, stacked=page.stacked) for each in formulas], page, language)
        case Figure(scene, caption) if art := figures.text(scene):
            yield Sketch(page.running(caption), art.rstrip())


def _display(formulas: list[Formula], page: Page, language: str) -> Display:
    room, count = page.width - INDENT, len(formulas)
    fit = int((room + _GAP) / (max(map(page.measure, formulas)) + _GAP)) if page.shelves and page.stacked else 1
    if fit > 1 and count > 1:
        columns = 3 if fit > 2 and count % 2 else 2
        return Display(tuple(Line(each, False) for each in formulas), columns, room / columns)
    parts = (broken(each, room - INDENT, page.measure, "both" if language == "ru" else "before") for each in formulas)
    return Display(tuple(Line(line, index > 0) for lines in parts for index, line in enumerate(lines)))
