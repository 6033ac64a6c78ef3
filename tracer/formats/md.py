"""Markdown as GitHub reads it. Maths stands in $`…`$ and ```math, the two forms that Markdown leaves alone."""

import re
from functools import lru_cache
from itertools import count
from urllib.parse import quote

from msgspec.structs import replace

from tracer import figures
from tracer.documents.blocks import Cell, Document, Text
from tracer.formats import MARKS, Options, Rendered
from tracer.formats.atoms import is_numeric
from tracer.formats.characters import columns
from tracer.formats.formula_latex import mathjax, suits_mathjax
from tracer.formats.formula_text import literal, plain, unicode
from tracer.formats.page import Grid, Page, Picture
from tracer.formats.printer import Markup, Printer, Style
from tracer.maths.formula import Formula

_PAGE = Page(52, shelves=False, piece=30, whole_forms=True)
# An underscore within a word means nothing. The last three would start a link or an emoji.
_SPECIAL = re.compile(r"[\\`*\[\]<>|~#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|:(?=\w+:)")
_LIST_MARK = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))")


def write(document: Document, options: Options) -> Rendered:
    files: dict[str, bytes] = {}
    numbers = count(1)

    def link(picture: Picture) -> str:
        path = f"{options.assets}/figure-{next(numbers)}.svg"
        files[path] = figures.svg(picture.drawing, options.templates).encode()
        return quote(path)

    printer = Printer(_STYLE, options.templates, link=link)
    body = printer.flow(document, replace(_PAGE, drawn=options.assets is not None))
    return Rendered(printer.whole(document, body), files)


def escape(text: str) -> str:
    # GitHub finds maths after it has read the backslashes, so only a tag can hide a dollar.
    return _SPECIAL.sub(r"\\\g<0>", literal(text)).replace("$", "<span>$</span>")


@lru_cache(maxsize=4096)
def _math(formula: Formula) -> str:
    if is_numeric(formula) or not suits_mathjax(formula):
        return escape(unicode(formula))
    return f"$`{mathjax(formula)}`$"


def _inline(text: Text) -> str:
    line = ""
    for part in _MARKUP.parts(text):
        # GitHub sees no formula that touches a letter, as it would in Chinese.
        opens = part.startswith("$`") and line[-1:] not in ("", " ", "(")
        closes = line.endswith("`$") and part[:1] not in ("", *" .,;:)!?")
        line += " " * (opens or closes) + part
    return line.strip()


def _bold(text: str) -> str:
    """Asterisks fail between a punctuation mark and a letter."""
    return f"**{text}**" if text[:1].isalnum() and text[-1:].isalnum() else f"<b>{text}</b>"


def _line(text: Text) -> str:
    """Text at the start of a line, where "1." or "-" would begin a list."""
    return _LIST_MARK.sub(r"\1\\", _inline(text))


def _cell(cell: Cell) -> str:
    text = _inline(cell.text)
    if cell.style == "deciding":
        return f"**[ {text} ]**" if "$`" in text else f"**[{text}]**"
    return f"{text} {MARKS[cell.style]}" if cell.style in MARKS else text


def _pipes(grid: Grid) -> str:
    """Columns are padded, so that the source reads as a table too."""
    header = list(map(_inline, grid.header)) or [""] * len(grid.columns)
    rows = [header, *(list(map(_cell, row)) for row in grid.rows)]
    widths = [max(6 if grid.form else 3, *map(columns, stack)) for stack in zip(*rows, strict=True)]
    rule = [
        ":".ljust(size - 1, "-") + ("-" if each.left else ":") for each, size in zip(grid.columns, widths, strict=True)
    ]
    rows.insert(1, rule)
    padded = ((text + " " * (size - columns(text)) for text, size in zip(row, widths, strict=True)) for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in padded)


_MARKUP = Markup(escape, _math, _bold, lambda gap: r"\_\_\_\_")
_STYLE = Style(
    "md.md",
    {
        "escape": escape,
        "inline": _inline,
        "line": _line,
        "plain": plain,
        "math": mathjax,
        "suits_mathjax": suits_mathjax,
        "pipes": _pipes,
    },
)
