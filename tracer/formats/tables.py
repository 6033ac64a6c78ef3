"""Fits a table to a page: sizes its columns, and splits it into blocks that repeat the stubs and the header."""

import math
import re
from collections.abc import Iterator
from itertools import repeat, zip_longest

from msgspec.structs import replace

from tracer.documents.blocks import Cell, Gap, Inline, Strong, Table, Text
from tracer.formats import MARKS
from tracer.formats.atoms import shaped
from tracer.formats.characters import LETTER
from tracer.formats.measure import LINE
from tracer.formats.packing import balanced, passages
from tracer.formats.page import GUTTER, TALLEST_PANEL, Column, Grid, Page
from tracer.maths.formula import Row, Symbol

PADDING = 1.1  # both sides of a cell, with its rule
INPUT_WIDTH, INPUT_HEIGHT = 3.0, 2.2  # room for handwriting
_LEAST_INPUT_WIDTH = 2.0  # a narrower box is better than a split table, down to this
_ROW_PADDING = 0.35
_NARROW = 9.0  # no formula is wrapped to less
_NEARLY = Symbol("operator", "≈")
_WORD = re.compile(rf"{LETTER}+|\S")


def grids(table: Table, page: Page) -> Iterator[Grid]:
    if page.whole_forms and _is_form(table):
        page = replace(page, width=math.inf)
    head = [tuple(map(Cell, table.header))] if table.header else []
    count = max(map(len, (*head, *table.rows)), default=0)
    rows = [(*map(_shaped, row), *[Cell()] * (count - len(row))) for row in (*head, *table.rows)]
    stacks = list(zip(*rows, strict=True))
    columns = _columns(stacks, table, page)
    stacks = [_wrapped(stack, column, page) for stack, column in zip(stacks, columns, strict=True)]
    blocks = _blocks(columns, table.stubs, page.width)
    if len(blocks) > 1 and page.shelves and page.stacked:
        folded, narrow = zip(*map(_folded, stacks, columns, repeat(page)), strict=True)
        if len(fewer := _blocks(list(narrow), table.stubs, page.width)) < len(blocks):
            stacks, columns, blocks = list(folded), list(narrow), fewer
    for block in blocks:
        lines = list(zip(*(stacks[index] for index in block), strict=True))
        while len(blocks) > 1 and len(lines) > 2 and all(cell == Cell() for cell in lines[-1][table.stubs :]):
            lines.pop()  # this part of a triangle has ended
        yield from _cut(table, lines, tuple(columns[index] for index in block), page)


def _is_form(table: Table) -> bool:
    return any(cell.style == "input" for row in table.rows for cell in row)


def _shaped(cell: Cell) -> Cell:
    return Cell(
        tuple([part if isinstance(part, str | Strong | Gap) else shaped(part) for part in cell.text]), cell.style
    )


def _columns(stacks: list[tuple[Cell, ...]], table: Table, page: Page) -> list[Column]:
    natural = [max(_cell_width(cell, page) for cell in stack) for stack in stacks]
    room = page.width - PADDING * len(stacks)
    if sum(natural) <= room:
        widths = natural
    elif table.prose:
        widths = _shared(natural, [_least(stack, page) for stack in stacks], room)
    elif _is_form(table) and sum(tight := _tightened(natural, stacks, page, room)) <= room:
        widths = tight
    else:
        stubs = [min(width, page.width / 3 / table.stubs) for width in natural[: table.stubs]]
        rest = page.width - sum(stubs) - PADDING * (table.stubs + 1)
        widths = stubs + [min(width, rest) for width in natural[table.stubs :]]
    return [
        Column(width, left=table.prose, fixed=width < full or any(cell.style == "input" for cell in stack))
        for width, full, stack in zip(widths, natural, stacks, strict=True)
    ]


def _tightened(natural: list[float], stacks: list[tuple[Cell, ...]], page: Page, room: float) -> list[float]:
    printed = (max(page.span(cell.text) for cell in stack) for stack in stacks)
    return _shared(natural, [max(width, _LEAST_INPUT_WIDTH) for width in printed], room)


def _cell_width(cell: Cell, page: Page) -> float:
    span = page.span(cell.text)
    if cell.style == "plain":
        return max(span, 0.5)
    return max(span, INPUT_WIDTH) if cell.style == "input" else 1.15 * span + 1.2 * (cell.style in MARKS)


def _least(stack: tuple[Cell, ...], page: Page) -> float:
    """The width of the column's longest word."""
    parts = (part for cell in stack for part in page.running(cell.text, _NARROW))
    return max((page.measure(word) for part in parts for word in _words(part)), default=1.0)


def _words(inline: Inline) -> list[Inline]:
    if isinstance(inline, Strong):
        return [Strong(word) for word in _WORD.findall(inline.text)]
    return _WORD.findall(inline) if isinstance(inline, str) else [inline]


def _shared(natural: list[float], least: list[float], room: float) -> list[float]:
    """Narrow columns keep their width, and the wide ones share what is left."""
    cap = room
    while True:
        widths = [min(full, max(cap, word)) for full, word in zip(natural, least, strict=True)]
        if sum(widths) <= room or cap < 1:
            return widths
        cap *= 0.97


def _wrapped(stack: tuple[Cell, ...], column: Column, page: Page) -> tuple[Cell, ...]:
    return tuple(Cell(page.running(cell.text, column.width), cell.style) for cell in stack) if column.fixed else stack


def _folded(stack: tuple[Cell, ...], column: Column, page: Page) -> tuple[tuple[Cell, ...], Column]:
    """A narrower column, in which each decimal stands under its exact form."""

    def halves(cell: Cell) -> Cell:
        match cell.text:
            case (Row(items),) if _NEARLY in items:
                at = items.index(_NEARLY)
                return Cell((Row(items[:at]), " ", Row(items[at:])), cell.style)
        return cell

    cells = tuple(map(halves, stack))
    if column.fixed or cells == stack:
        return stack, column
    parts = (
        Cell(text, cell.style)
        for cell, whole in zip(cells, stack, strict=True)
        for text in ([cell.text] if cell is whole else zip(cell.text))
    )
    return cells, Column(max(_cell_width(part, page) for part in parts), column.left, fixed=True)


def _blocks(columns: list[Column], stubs: int, width: float) -> list[list[int]]:
    """The columns of each block."""

    def size(index: int) -> float:
        return columns[index].width + PADDING

    labels, body = list(range(len(columns))[:stubs]), range(stubs, len(columns))
    blocks = balanced(body, size, width - sum(map(size, labels)) + 0.01)
    return [labels + block for block in blocks] or [labels] * bool(labels)


def _cut(table: Table, lines: list[tuple[Cell, ...]], columns: tuple[Column, ...], page: Page) -> Iterator[Grid]:
    """One grid, or several where the rows overfill a slide or a narrow table can be folded into columns."""
    form = _is_form(table)

    def depth(row: tuple[Cell, ...]) -> float:
        cells = (page.depth(cell.text, column.width) for cell, column in zip(row, columns, strict=True) if cell.text)
        return max(INPUT_HEIGHT * form, _ROW_PADDING + max(cells, default=LINE))

    head, body = (lines[0], lines[1:]) if table.header else ((), lines)
    width = _panel_width(sum(column.width + PADDING for column in columns), table.caption, page)
    caption = page.running(table.caption, width)
    above = page.depth(caption, width) + (depth(head) if head else 0) + 0.6
    header = tuple(cell.text for cell in head)
    folds = page.shelves and 2 * width + GUTTER <= page.width
    room = min(page.height, TALLEST_PANEL if folds else math.inf) - above
    if page.shelves and any(column.fixed for column in columns):
        body = [
            part for row in body for part in _short_rows(row, columns, page, min(page.height - above, TALLEST_PANEL))
        ]
    for part in balanced([(row, depth(row)) for row in body], lambda pair: pair[1], room) or [[]]:
        rows = tuple(row for row, _ in part)
        yield Grid(caption, header, rows, columns, table.stubs, form, width, above + sum(size for _, size in part))


def _short_rows(
    row: tuple[Cell, ...], columns: tuple[Column, ...], page: Page, height: float
) -> list[tuple[Cell, ...]]:
    """LaTeX and Word cannot break a page within a row, so a very tall one becomes several."""
    stacks = (
        [Cell(text, cell.style) for text in passages(cell.text, page, column.width, max(height - 1, 3))]
        for cell, column in zip(row, columns, strict=True)
    )
    return list(zip_longest(*stacks, fillvalue=Cell()))


def _panel_width(content: float, caption: Text, page: Page) -> float:
    """Wide enough for the caption to take one line if it is short, and about two if not."""
    span = page.span(caption)
    return min(page.width, max(content, span if span < 13 else max(13, 0.58 * span)))
