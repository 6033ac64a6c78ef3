"""HTML: one page that works offline, or a fragment for Jupyter or Moodle."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from tracer.documents.blocks import Block, Document
from tracer.formats import Options, Rendered
from tracer.formats.atoms import is_numeric
from tracer.formats.characters import BREAK, escape_xml, tied
from tracer.formats.formula_latex import mathjax, suits_mathjax
from tracer.formats.formula_mathml import mathml
from tracer.formats.formula_text import plain, unicode
from tracer.formats.layout import fitted, items, steps
from tracer.formats.page import A4, Picture
from tracer.formats.printer import Markup, Printer, Style
from tracer.maths.formula import Formula

Maths = Literal["mathml", "tex"]

# Moodle and MathJax look for their delimiters within one run of text, so a tag of its own disarms each.
_DELIMITER = re.compile(r"[\\${]")


def write(document: Document, options: Options) -> Rendered:
    printer = Printer(_style("mathml"), options.templates, image=None)
    printed = (
        printer.call("step", step, printer.body((*step.headings, *fitted(step.blocks, A4, document.language))))
        for step in steps(document.blocks, A4)
    )
    return Rendered(printer.whole(document, "".join(printed), controls=document.controls))


def html_fragment(
    blocks: Iterable[Block],
    language: str,
    *,
    maths: Maths = "mathml",
    image: Callable[[bytes], str] | None = None,
    templates: Path | None = None,
) -> str:
    """HTML with inline styles and no script: `mathml` for Jupyter, `tex` for Moodle.

    `image` takes a figure as PNG and returns its address. Without it a figure is inline SVG, or with `tex` left out,
    since Moodle strips SVG.
    """

    def address(picture: Picture) -> str:
        from tracer.formats.typesetter import png

        assert image is not None
        return image(png(picture.drawing, templates))

    printer = Printer(_style(maths), templates, image=image and address)
    drawn = maths == "mathml" or image is not None
    return printer.call("fragment", language, printer.body(items(blocks, replace(A4, drawn=drawn), language)))


def _escape(text: str) -> str:
    return _DELIMITER.sub(lambda sign: f"<span>&#{ord(sign[0])};</span>", escape_xml(tied(text))).replace(
        BREAK, "<wbr>"
    )


def _mathml(formula: Formula, displayed: bool = False) -> str:
    style = "font-family:'Latin Modern Math','STIX Two Math','Cambria Math',math"
    return f'<math displaystyle="{str(displayed).lower()}" style="{style}">{mathml(formula)}</math>'


def _tex(formula: Formula, displayed: bool = False) -> str:
    if not suits_mathjax(formula):
        return _escape(unicode(formula))
    return (r"\(\displaystyle %s\)" if displayed else r"\(%s\)") % escape_xml(mathjax(formula))


@cache
def _style(maths: Maths) -> Style:
    spell = _mathml if maths == "mathml" else _tex

    def running(formula: Formula) -> str:
        return _escape(unicode(formula)).replace(" ", "&nbsp;") if is_numeric(formula) else spell(formula)

    inline = Markup(_escape, running, "<strong>{}</strong>".format, lambda gap: gap.code)
    return Style("html.html", {"escape": _escape, "quoted": _quoted, "plain": plain, "inline": inline, "math": spell})


def _quoted(text: str) -> str:
    """For an attribute or the page's title, where no tag may stand."""
    return escape_xml(text).replace(BREAK, "").replace("{", "&#123;")
