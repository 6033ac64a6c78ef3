"""Prints a `Document` in any format.

`layout` fits the blocks to a page, a `Printer` hands them to the macros of a template in templates/formats/,
and each format's module supplies its page, its escaping and its formula printer.
"""

from importlib import import_module
from pathlib import Path

from msgspec import Struct

from tracer.documents.blocks import Document
from tracer.errors import TracerError

EXTENSIONS = {
    "text": ".txt",
    "md": ".md",
    "tex": ".tex",
    "fragment": ".tex",
    "beamer": ".tex",
    "pdf": ".pdf",
    "html": ".html",
    "docx": ".docx",
}

# What follows a marked cell in every format, so that no reader depends on colour.
MARKS = {"wrong": "✗", "follows": "†", "review": "?"}


class Rendered(Struct, frozen=True):
    content: str | bytes
    files: dict[str, bytes] = {}  # side files, by their path from the document's folder


class Options(Struct, frozen=True):
    templates: Path | None
    assets: str | None


def render(document: Document, format: str, *, templates: Path | None = None, assets: str | None = None) -> Rendered:
    """Files in `templates` replace the product's own. `assets` names the folder for Markdown's figures."""
    if format not in EXTENSIONS:
        raise TracerError(f"unknown format {format!r}; the formats are {', '.join(EXTENSIONS)}")
    rendered: Rendered = import_module(f"{__name__}.{format}").write(document, Options(templates, assets))
    return rendered
