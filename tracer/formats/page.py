"""The room that a format has, and the items that `layout` fills it with. Lengths are in ems."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from msgspec import Struct

from tracer.documents.blocks import Bullets, Cell, Gap, Inline, Paragraph, Strong, Text
from tracer.documents.scenes import Scene
from tracer.figures import Drawing
from tracer.formats import measure
from tracer.formats.atoms import shaped
from tracer.formats.breaking import Measure, broken
from tracer.formats.characters import BREAK, LETTER
from tracer.maths.formula import Formula

GUTTER = 1.8  # between panels that stand side by side
TALLEST_PANEL = 28.0
_LONG_WORD = re.compile(f"{LETTER}{{25,}}")


class Page(Struct, frozen=True):
    width: float
    height: float = math.inf  # finite for slides, whose tables and figures cannot run on
    size: float = 11  # points to the em
    measure: Measure = measure.width
    stacked: bool = True  # displayed fractions have a bar
    shelves: bool = True  # tables and figures may stand side by side
    drawn: bool = True  # if not, a figure is a `Sketch` in characters, or is left out
    whole_forms: bool = False  # a table to fill in is never split, because it will be read back
    piece: float = 12  # a formula in running text is cut into pieces of this width, so that it can wrap

    def span(self, text: Text) -> float:
        return sum(map(self.measure, text))

    def depth(self, text: Text, width: float) -> float:
        """The height of `text` when it is wrapped to `width`."""
        span = self.span(text)
        lines = math.ceil(min(span, 1) if span <= width else span / (0.92 * width))
        if BREAK in text:  # two wide pieces of a formula cannot share a line
            lines = max(lines, 1 + sum(self.measure(part) > width / 2 for part in text))
        return lines * measure.LINE + sum([measure.height(inline) - measure.LINE for inline in text])

    def running(self, text: Text, width: float | None = None) -> Text:
        """Text with a `BREAK` wherever a long word or formula may end a line."""
        piece, room = width or min(self.piece, self.width), width or self.width
        return tuple([part for inline in text for part in self._wrappable(inline, piece, room)])

    def _wrappable(self, inline: Inline, piece: float, room: float) -> Iterator[Inline]:
        if isinstance(inline, str):
            yield breakable(inline)
        elif isinstance(inline, Strong):
            yield Strong(breakable(inline.text))
        elif isinstance(inline, Gap):
            yield inline
        else:
            first, *rest = broken(shaped(inline), piece, self.measure, "after", term_limit=0.7 * room)
            yield first
            for part in rest:
                yield from (BREAK, part)


A4 = Page(43.8)  # with margins of 20 mm


def breakable(words: str) -> str:
    return _LONG_WORD.sub(lambda word: BREAK.join(re.findall(".{1,4}", word[0])), words)


class Heading(Struct, frozen=True):
    text: Text
    level: int  # from 1
    new_page: bool = False


class Line(Struct, frozen=True):
    formula: Formula
    continues: bool  # the line above, so it is indented


class Display(Struct, frozen=True):
    """Short formulas may stand several to a row, each in a column of the given width."""

    lines: tuple[Line, ...]
    columns: int = 1
    width: float = 0

    @property
    def rows(self) -> list[tuple[Line, ...]]:
        return [self.lines[start : start + self.columns] for start in range(0, len(self.lines), self.columns)]


class Column(Struct, frozen=True):
    width: float  # without padding
    left: bool
    fixed: bool  # the format must impose `width`: the text wraps, or a student needs the room


class Grid(Struct, frozen=True):
    """A table, or one block of a table that was split. `width` allows for the caption."""

    caption: Text
    header: tuple[Text, ...]
    rows: tuple[tuple[Cell, ...], ...]
    columns: tuple[Column, ...]
    stubs: int
    form: bool  # has cells to fill in
    width: float
    height: float

    @property
    def long(self) -> bool:
        """Too tall to keep in one piece: it stands alone and may run on to the next page."""
        return self.height > TALLEST_PANEL


class Picture(Struct, frozen=True):
    caption: Text
    scene: Scene
    drawing: Drawing
    drawn_width: float
    width: float
    height: float


class Sketch(Struct, frozen=True):
    caption: Text
    art: str


class Stack(Struct, frozen=True):
    """Small tables one under another, in the room beside a figure."""

    grids: tuple[Grid, ...]
    width: float
    height: float


Panel = Grid | Picture | Stack


class Shelf(Struct, frozen=True):
    """Tables and figures side by side, or one alone."""

    panels: tuple[Panel, ...]


Item = Heading | Paragraph | Bullets | Display | Sketch | Shelf
