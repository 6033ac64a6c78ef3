"""Hands items to the macros of a format's template: heading, paragraph, bullets, display, shelf, grid and so on.

A macro is named after its item's class in `page`, and `document` wraps them all.
"""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, TemplateError, TemplateSyntaxError
from msgspec import Struct

from tracer import figures
from tracer.documents.blocks import Document, Gap, Strong, Text
from tracer.documents.jinja import environment
from tracer.errors import TracerError
from tracer.formats import MARKS
from tracer.formats.layout import INDENT, is_stack_of_papers, items
from tracer.formats.page import GUTTER, Grid, Item, Page, Panel, Shelf, Stack, breakable
from tracer.formats.tables import INPUT_HEIGHT, PADDING
from tracer.maths.formula import Formula

_KEPT_TABLES = 256
_SLIPS = (TypeError, LookupError, ArithmeticError, UnicodeError)
_CONSTANTS = {"MARKS": MARKS, "GUTTER": GUTTER, "INDENT": INDENT, "PADDING": PADDING, "INPUT_HEIGHT": INPUT_HEIGHT}


class Markup(Struct, frozen=True):
    """How a format spells running text. `strong` wraps words that are already escaped."""

    escape: Callable[[str], str]
    math: Callable[[Formula], str]
    strong: Callable[[str], str]
    gap: Callable[[Gap], str]

    def parts(self, text: Text) -> Iterable[str]:
        for inline in text:
            if isinstance(inline, str):
                yield self.escape(inline)
            elif isinstance(inline, Strong):
                yield self.strong(self.escape(inline.text))
            else:
                yield self.gap(inline) if isinstance(inline, Gap) else self.math(inline)

    def __call__(self, text: Text) -> str:
        return "".join(self.parts(text))


class Style(Struct, frozen=True, eq=False):
    """A template with its filters. Where braces belong to the format, Jinja's tags are <% %>, << >> and <# #>."""

    template: str
    filters: dict[str, Callable[..., Any]]
    angled: bool = False


class Printer:
    def __init__(self, style: Style, templates: Path | None, **context: object) -> None:
        self._name = f"formats/{style.template}"
        switches = tuple(value for value in context.values() if isinstance(value, str | bool))
        self._tables = _printed_tables(style, switches) if templates is None else {}  # a user's template may change
        # In the product's own templates, any other error is a bug and should show as one.
        self._faults = (TemplateError,) if templates is None else (TemplateError, *_SLIPS)
        try:
            self._macros = _environment(style, templates).get_template(self._name).make_module(_CONSTANTS | context)
        except self._faults as error:
            raise self._fault(error) from error

    def call(self, macro: str, *arguments: object, **named: object) -> str:
        if not hasattr(self._macros, macro):
            raise TracerError(f"template {self._name}: the macro {macro} is missing")
        try:
            return str(getattr(self._macros, macro)(*arguments, **named))
        except self._faults as error:
            raise self._fault(error) from error

    def item(self, item: Item | Panel) -> str:
        if isinstance(item, Shelf):
            return self.call("shelf", [(panel, self.item(panel)) for panel in item.panels])
        if isinstance(item, Stack):
            return self.call("stack", list(map(self.item, item.grids)))
        if isinstance(item, Grid):
            if len(self._tables) > _KEPT_TABLES:
                self._tables.clear()
            return self._tables.get(item) or self._tables.setdefault(item, self.call("grid", item))
        return self.call(type(item).__name__.lower(), item)

    def body(self, content: Iterable[Item]) -> str:
        return "\n".join(filter(None, map(self.item, content)))

    def flow(self, document: Document, page: Page) -> str:
        return self.body(items(document.blocks, page, document.language))

    def whole(self, document: Document, body: str, **named: object) -> str:
        front = Front(
            breakable(document.title),
            tuple(map(breakable, document.byline)),
            document.language,
            numbered=not is_stack_of_papers(document),
        )
        return self.call("document", front, body, **named)

    def _fault(self, error: Exception) -> TracerError:
        place = f"{error.name}, line {error.lineno}" if isinstance(error, TemplateSyntaxError) else self._name
        return TracerError(f"template {place}: {getattr(error, 'message', error)}")


class Front(Struct, frozen=True):
    """What a template's `document` macro needs besides the body."""

    title: str
    byline: tuple[str, ...]
    language: str
    numbered: bool


@cache
def _printed_tables(style: Style, switches: tuple[object, ...]) -> dict[Grid, str]:
    """Shared between documents that are printed alike, since a class's feedback repeats its tables."""
    return {}


@cache
def _environment(style: Style, templates: Path | None) -> Environment:
    shared = environment(templates)
    own = shared.overlay("<%", "%>", "<<", ">>", "<#", "#>") if style.angled else shared.overlay()
    common = {"em": lambda length: f"{length:.2f}em", "svg": lambda drawing: figures.svg(drawing, templates)}
    own.filters = shared.filters | common | style.filters
    return own
