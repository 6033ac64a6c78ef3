"""A document as a tree. Every `str` in it is literal text, in its final language; formats only escape it."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from tracer.documents.scenes import Scene
from tracer.maths.formula import Formula


class Strong(Struct, frozen=True):
    text: str


class Gap(Struct, frozen=True):
    """A box that an online quiz marks: HTML prints `code` as it is."""

    code: str


Inline = str | Strong | Gap | Formula
Text = tuple[Inline, ...]


class Paragraph(Struct, frozen=True):
    """A `note` is small print; an `answer` is set off so that the eye finds it; a `lead` stays with what follows."""

    text: Text
    role: Literal["body", "lead", "note", "answer"] = "body"


class Bullets(Struct, frozen=True):
    items: tuple[Text, ...]


class Equations(Struct, frozen=True):
    """Displayed formulas, one under another. A format breaks those that are too long for its page."""

    lines: tuple[Formula, ...]


class Cell(Struct, frozen=True):
    """`deciding` cells settle a step; `wrong`, `follows` and `review` mark a student's; `input` is to be filled in."""

    text: Text = ()
    style: Literal["plain", "deciding", "wrong", "follows", "review", "input"] = "plain"


class Table(Struct, frozen=True):
    """The first `stubs` columns label the rows; they and the header repeat where a format splits the table."""

    caption: Text
    header: tuple[Text, ...]
    rows: tuple[tuple[Cell, ...], ...]
    stubs: int = 1
    prose: bool = False  # the cells hold sentences or long lists: left-aligned, wrapped, never split into blocks


class Figure(Struct, frozen=True):
    scene: Scene
    caption: Text


class Section(Struct, frozen=True):
    """A titled part. One that holds no other section is a step: a slide, or a stop of the HTML stepper."""

    title: Text
    blocks: tuple[Block, ...]
    new_page: bool = False


Block = Paragraph | Bullets | Equations | Table | Figure | Section


class Document(Struct, frozen=True):
    title: str  # may be empty: then there is no title block
    blocks: tuple[Block, ...]
    language: Literal["en", "ru", "zh"] = "en"
    byline: tuple[str, ...] = ()  # course, author, date
    controls: dict[str, str] = {}  # the HTML stepper's words: step, read, previous, next, print, continued
