"""The verbs of a narrative template. Each adds to the document, in the order in which the template prints it."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from jinja2 import TemplateError, TemplateSyntaxError
from msgspec import Struct
from msgspec.structs import replace

from tracer.documents.blocks import Block, Bullets, Cell, Document, Equations, Paragraph, Section, Table, Text
from tracer.documents.jinja import environment
from tracer.errors import TracerError
from tracer.pages.voice import Voice
from tracer.pages.words import Words, merged
from tracer.problems.problem import Language, Problem

_SLIPS = (AttributeError, TypeError, LookupError, ArithmeticError, SyntaxError, UnicodeError, RecursionError)


class Setting(Struct, frozen=True, kw_only=True):
    """What the reader asked for, whatever the document."""

    language: Language | None = None
    detail: Literal["full", "tables", "summary"] | None = None
    templates: Path | None = None
    title: str | None = None
    byline: tuple[str, ...] = ()

    def document(self, title: str, blocks: Iterable[Block], language: Language) -> Document:
        words = Words(language, self.templates)
        controls = {key: words[f"common.{key}"] for key in ("step", "read", "previous", "next", "print", "continued")}
        return Document(self.title or title, tuple(blocks), language, self.byline, controls)


class _Heading(Struct, frozen=True):
    text: Text


class _Sequel(Struct, frozen=True):
    """A sentence that goes on from the paragraph before it."""

    text: Text


class Page:
    def __init__(self, problem: Problem | None, setting: Setting) -> None:
        self.language: Language = setting.language or (problem.language if problem else "en")
        self.voice = Voice(problem, self.language, setting.templates)
        self.setting = setting
        self._added: list[Block | _Heading | _Sequel] = []
        self._token = f"\0{os.urandom(4).hex()}:"  # no user's text can pass for one

    def add(self, item: Block | _Heading | _Sequel | None) -> str:
        """Keep the item, and return a token that holds its place in the template's output."""
        if item is None:
            return ""
        self._added.append(item)
        return f"{self._token}{len(self._added) - 1};"

    def borrow(self, other: "Page", template: str, macro: str, *arguments: Any) -> str:
        """Add what another problem's page tells."""
        return "".join(map(self.add, other.tell(template, macro, *arguments)))

    def _text(self, key: str | Text, values: dict[str, Any]) -> Text:
        return self.voice.phrase(key, **values) if isinstance(key, str) else key

    def heading(self, key: str | Text, /, **values: Any) -> str:
        return self.add(_Heading(self._text(key, values)))

    def say(self, key: str | Text, /, **values: Any) -> str:
        return self.add(Paragraph(self._text(key, values)))

    def then(self, key: str | Text, /, **values: Any) -> str:
        return self.add(_Sequel(self._text(key, values)))

    def note(self, key: str | Text, /, **values: Any) -> str:
        return self.add(Paragraph(self._text(key, values), "note"))

    def answer(self, key: str | Text, /, **values: Any) -> str:
        return self.add(Paragraph(self._text(key, values), "answer"))

    def bullet(self, key: str | Text, /, **values: Any) -> str:
        return self.add(Bullets((self._text(key, values),)))

    def equation(self, source: str, /, **values: Any) -> str:
        return self.add(Equations((self.voice.maths(source, **values),)))

    def listing(self, header: list[Any], rows: list[list[Any]], caption: Text = (), prose: bool = True) -> str:
        """A table of any values; those of the header are keys of the catalogue, or text."""
        cells = tuple(tuple(v if isinstance(v, Cell) else Cell(self.voice.text(v)) for v in row) for row in rows)
        return self.add(Table(caption, tuple(self._text(key, {}) for key in header), cells, prose=prose))

    def tell(self, template: str, macro: str, *arguments: Any) -> list[Block]:
        """The blocks that a macro of a narrative template adds. It gets this page as its first argument."""
        try:
            module = environment(self.setting.templates).get_template(f"narratives/{template}.j2").module
            output: str = getattr(module, macro)(self, *arguments)
        except (TemplateError, *_SLIPS) as error:
            if self.setting.templates is None:
                raise
            place = f" in {error.name}, line {error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
            raise TracerError(f"{self.setting.templates}: a template is broken{place}: {error}") from None
        return self._assemble(output)

    def _assemble(self, output: str) -> list[Block]:
        sections: list[tuple[Text, list[Block]]] = [((), [])]
        for place, piece in enumerate(re.split(rf"{self._token}(\d+);", output)):
            items = [self._added[int(piece)]] if place % 2 else _literal(piece)
            for item in items:
                if isinstance(item, _Heading):
                    sections.append((item.text, []))
                else:
                    _append(sections[-1][1], item, self.voice.words["common.space"])
        return [*sections[0][1], *(Section(title, tuple(blocks)) for title, blocks in sections[1:] if blocks)]


def _literal(text: str) -> list[Block | _Heading | _Sequel]:
    """Words typed straight into a template are paragraphs."""
    return [Paragraph((" ".join(part.split()),)) for part in re.split(r"\n\s*\n", text.strip()) if part]


def _append(blocks: list[Block], item: Block | _Sequel, space: str) -> None:
    match blocks[-1] if blocks else None, item:
        case Paragraph(text) as last, _Sequel(more):
            blocks[-1] = replace(last, text=merged([*text, space, *more]))
        case Bullets(items), _Sequel(more):
            blocks[-1] = Bullets((*items[:-1], merged([*items[-1], space, *more])))
        case _, _Sequel(more):
            blocks.append(Paragraph(more))
        case Bullets(items), Bullets(more_items):
            blocks[-1] = Bullets(items + more_items)
        case Equations(lines), Equations(more_lines):
            blocks[-1] = Equations(lines + more_lines)
        case _:
            assert not isinstance(item, _Sequel)
            blocks.append(item)
