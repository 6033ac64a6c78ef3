"""PDF through Typst, with no TeX."""

import re
from collections.abc import Callable
from functools import partial

from tracer.documents.blocks import Document, Text
from tracer.formats import Options, Rendered, typesetter
from tracer.formats.atoms import is_numeric
from tracer.formats.characters import tied
from tracer.formats.formula_text import plain, unicode
from tracer.formats.formula_typst import string, typst
from tracer.formats.layout import is_stack_of_papers
from tracer.formats.page import A4
from tracer.formats.printer import Markup, Printer, Style
from tracer.maths.formula import Formula

# Typst spaces Chinese from Latin letters, but not from formulas.
_HAN_AT_FORMULA = re.compile(r'(?<=[\u4e00-\u9fff]")(?=\$)|(?<=\$)(?=#"[\u4e00-\u9fff])')


def write(document: Document, options: Options) -> Rendered:
    printer = Printer(_STYLE, options.templates, papers=is_stack_of_papers(document))
    source = printer.whole(document, printer.flow(document, A4), cjk_fonts=typesetter.CJK_FONTS)
    return Rendered(typesetter.pdf(source))


def _escape(text: str) -> str:
    return "#" + string(tied(text))


def _math(formula: Formula, form: str = "$%s$") -> str:
    return _escape(unicode(formula).replace(" ", "\xa0")) if is_numeric(formula) else form % typst(formula)


_MARKUP = Markup(_escape, _math, "#strong[{}]".format, lambda gap: "#gap")
_BOLD = Markup(_escape, partial(_math, form="$bold(%s)$"), str, _MARKUP.gap)


def _inline(text: Text, bold: bool = False) -> str:
    return _HAN_AT_FORMULA.sub("#h(0.25em, weak: true)", (_BOLD if bold else _MARKUP)(text))


def _argument(text: Text) -> str:
    """A bare string has no place in the source, so Typst lays out a cell or a line that recurs only once."""
    return string(tied(text[0])) if len(text) == 1 and isinstance(text[0], str) else f"[{_inline(text)}]"


def _ragged(text: Text) -> bool:
    """Whether a formula is so wide that justifying the lines around it would pull their words apart."""
    return any(not isinstance(part, str) and A4.measure(part) > A4.piece for part in text)


_FILTERS: dict[str, Callable[..., object]] = {
    "escape": _escape,
    "string": string,
    "inline": _inline,
    "argument": _argument,
    "plain": plain,
    "math": typst,
    "ragged": _ragged,
}
_STYLE = Style("pdf.typ", _FILTERS, angled=True)
