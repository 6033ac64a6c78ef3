r"""LaTeX to \input into an instructor's own notes."""

from tracer.documents.blocks import Document
from tracer.formats import Options, Rendered, latex
from tracer.formats.page import Page

_PAGE = Page(32)  # the narrowest line of the standard classes


def write(document: Document, options: Options) -> Rendered:
    printer = latex.printer("fragment", options.templates)
    return latex.finished(printer, document, printer.flow(document, _PAGE))
