"""What the three LaTeX formats share: escaping, the choice of fonts, and the templates."""

import re
import unicodedata
from pathlib import Path

from msgspec import Struct

from tracer import figures
from tracer.documents.blocks import Document
from tracer.formats import Rendered
from tracer.formats.characters import BREAK, CJK, clean, tied
from tracer.formats.formula_latex import COMMANDS, Latex
from tracer.formats.formula_text import ABOVE, BELOW, plain
from tracer.formats.printer import Markup, Printer, Style

_SIGNS = COMMANDS | {"√": r"\surd", "‖": r"\Vert", "✗": r"\times", "†": r"\dagger", "′": r"{}^\prime", "←": r"\gets"}
_ESCAPES = str.maketrans(
    {
        **{sign: rf"\ensuremath{{{command}}}" for sign, command in _SIGNS.items() if sign not in "…·"},
        **{small: rf"\textsubscript{{{sign}}}" for sign, small in BELOW.items() if sign.isalnum()},
        **{small: rf"\textsuperscript{{{sign}}}" for sign, small in ABOVE.items() if sign.isalnum()},
        **{sign: "\\" + sign for sign in "#$%&_{}"},
        **{sign: f"{{{sign}}}" for sign in "[]*"},  # after \\ or \item they would be read as an option
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "\xa0": "~",
        "\u2009": r"\,",
        "\u202f": r"\,",
        BREAK: r"\allowbreak{}",
    }
)
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_EIGHT_BIT = re.compile(r"[\0-\x7fЀ-џҐґ«»–—‘’“”„…№§°·©ßæÆøØœŒłŁ]+")
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"


class Needs(Struct, frozen=True):
    """What the text asks of the preamble."""

    cyrillic: bool
    chinese: bool
    xelatex: bool
    other_letters: bool  # beyond Latin Modern


def escape(text: str) -> str:
    return _LIGATURE.sub(r"\1\\kern0pt", tied(clean(text)).translate(_ESCAPES))


_latex = Latex(escape)


_MARKUP = Markup(
    escape, lambda formula: f"${_latex(formula)}$", r"\textbf{{{}}}".format, lambda gap: r"\rule{4em}{0.4pt}"
)
_STYLE = Style("latex.tex", {"escape": escape, "inline": _MARKUP, "plain": plain, "math": _latex}, angled=True)


def printer(kind: str, templates: Path | None) -> Printer:
    return Printer(_STYLE, templates, kind=kind, tikz=lambda drawing: figures.tikz(drawing, escape, templates).strip())


def finished(printer: Printer, document: Document, body: str) -> Rendered:
    text = body + escape(" ".join((document.title, *document.byline)))
    return Rendered(printer.whole(document, body, needs=_needs(text, document.language)))


def _needs(text: str, language: str) -> Needs:
    rare = "".join(each for each in set(_EIGHT_BIT.sub("", text)) if not _is_accented_latin(each))
    cyrillic = language == "ru" or bool(re.search("[Ѐ-ӿ]", text))
    chinese = language == "zh" or bool(re.search(f"[{CJK}]", rare))
    return Needs(cyrillic, chinese, chinese or bool(rare), cyrillic or bool(re.search(f"[^{CJK}]", rare)))


def _is_accented_latin(character: str) -> bool:
    return character < "\u0180" and unicodedata.normalize("NFD", character)[-1] in _ACCENTS
