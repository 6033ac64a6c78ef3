"""Plain text for a terminal."""

import re
from itertools import zip_longest

from tabulate import tabulate

from tracer.documents.blocks import Cell, Document, Inline, Text
from tracer.formats import MARKS, Options, Rendered
from tracer.formats.characters import BREAK, CJK, clean, columns
from tracer.formats.formula_text import literal, plain, unicode
from tracer.formats.page import Column, Grid, Page
from tracer.formats.printer import Markup, Printer, Style

COLUMNS = 100
_GLUE = "\0"  # a space within a formula, where a line must not end; `clean` leaves none in a user's text
_WORD = re.compile(rf" *[（“《]*(?:[{CJK}]|[^ {BREAK}{CJK}]+)[，。；：、）”》！？]*| +")
_MARKUP = Markup(clean, lambda formula: unicode(formula).replace(" ", _GLUE), str, lambda gap: "____")


def _measure(inline: Inline) -> float:
    return columns(_MARKUP((inline,))) / 2  # a column is half an em


def write(document: Document, options: Options) -> Rendered:
    printer = Printer(_STYLE, options.templates)
    page = Page(COLUMNS / 2, measure=_measure, stacked=False, piece=20, drawn=False)
    body = printer.flow(document, page)
    return Rendered("".join(line.rstrip() + "\n" for line in printer.whole(document, body).splitlines()))


def _wrap(text: Text, width: float = COLUMNS) -> str:
    lines = [""]
    for word in _WORD.findall(_MARKUP(text)):
        if lines[-1] and columns(lines[-1] + word) > width:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return "\n".join(lines).replace(_GLUE, " ")


def _cell(cell: Cell, column: Column) -> str:
    text = _wrap(cell.text, 2 * column.width) if column.fixed else plain(cell.text)
    if cell.style == "deciding":
        return f"[{text}]"
    if cell.style == "input":
        return text or "______"
    return f"{text} {MARKS[cell.style]}" if cell.style in MARKS else text


def _tabulated(grid: Grid) -> str:
    header, *rows = (list(map(_cell, row, grid.columns)) for row in (map(Cell, grid.header), *grid.rows))
    aligned = ["left" if column.left else "right" for column in grid.columns]
    return tabulate(rows, header, disable_numparse=True, colalign=aligned if rows else None)


def _beside(panels: list[tuple[Grid, str]]) -> str:
    """Printed tables side by side, or one under another if they have come out wider than was reckoned."""
    blocks = [printed.splitlines() for _, printed in panels]
    widths = [max(map(columns, lines), default=0) + 4 for lines in blocks]
    if sum(widths) - 4 > COLUMNS:
        return "\n".join(printed for _, printed in panels)
    rows = zip_longest(*blocks, fillvalue="")
    return "".join("".join(map(_padded, row, widths)) + "\n" for row in rows)


def _padded(line: str, width: int) -> str:
    return line + " " * (width - columns(line))


def _underlined(text: str, rule: str) -> str:
    return f"{text}\n{rule * max(map(columns, text.splitlines()), default=0)}".rstrip()


_STYLE = Style(
    "text.txt",
    {
        "escape": literal,
        "wrap": _wrap,
        "math": unicode,
        "tabulated": _tabulated,
        "beside": _beside,
        "underlined": _underlined,
    },
)
