"""Beamer slides."""

from tracer.documents.blocks import Document
from tracer.formats import Options, Rendered, latex
from tracer.formats.slides import frames


def write(document: Document, options: Options) -> Rendered:
    printer = latex.printer("slides", options.templates)
    printed = (
        printer.call("frame", frame, printer.body(frame.items), printer.item(frame.aside) if frame.aside else "")
        for frame in frames(document)
    )
    return latex.finished(printer, document, "\n".join(printed))
