"""A LaTeX article that stands alone."""

from tracer.documents.blocks import Document
from tracer.formats import Options, Rendered, latex
from tracer.formats.page import A4


def write(document: Document, options: Options) -> Rendered:
    printer = latex.printer("article", options.templates)
    return latex.finished(printer, document, printer.flow(document, A4))
