"""A shaped formula in LaTeX, for TeX itself and for MathJax. It holds no | and no <, which Markdown and HTML claim."""

import re
import unicodedata
from collections.abc import Callable

from tracer.formats.atoms import NOTHING, roles, symbols
from tracer.formats.measure import LINE, height
from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol


def _greek(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    return "\\" + (name.title() if letter.isupper() else "var" * (letter in "εφ") + name)


_NAMES = "cdot times approx ne le ge pm sum in cup emptyset to Rightarrow ldots prime top infty"
COMMANDS = {
    "−": "-",
    **{sign: f"\\{name}" for sign, name in zip("·×≈≠≤≥±∑∈∪∅→⇒…′⊤∞", _NAMES.split(), strict=True)},
    **{letter: _greek(letter) for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"},
}
_SIGNS = COMMANDS | {"%": r"\%", ":": r"\colon"}
_WEB_SIGNS = _SIGNS | {"<": r"\lt", ">": r"\gt"}
_LEFT = {"{": r"\lbrace ", "|": r"\lvert ", "‖": r"\lVert "}
_RIGHT = {"}": r"\rbrace", "|": r"\rvert", "‖": r"\rVert"}
_FUNCTIONS = {"min", "max", "ln", "log", "det", "cos", "exp"}
_SAFE_WORDS = re.compile(r"(?:[^\W_]|[ .,()-])*")
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z]+$")


class Latex:
    def __init__(self, escape: Callable[[str], str], signs: dict[str, str] = _SIGNS) -> None:
        self._escape, self._signs = escape, signs

    def __call__(self, formula: Formula) -> str:
        match formula:
            case Symbol():
                return self._symbol(formula)
            case Row():
                return self._row(formula)
            case Ratio(top, bottom):
                return rf"\frac{{{self(top)}}}{{{self(bottom)}}}"
            case Root(body):
                return rf"\sqrt{{{self(body)}}}"
            case Script(base, below, above):
                inner = f"{{{self(base)}}}" if isinstance(base, Script | Row) else self(base)
                return inner + self._script("_", below) + self._script("^", above)
            case Fence(left, body, right):
                opening, closing = (r"\left", r"\right") if height(body) > LINE else ("", "")
                inner = self(body) + " " * (right in _RIGHT)
                return opening + _LEFT.get(left, left) + inner + closing + _RIGHT.get(right, right)
            case Bar(body):
                return (r"\bar{%s}" if isinstance(body, Symbol) and len(body.text) == 1 else r"\overline{%s}") % self(
                    body
                )
            case Matrix(rows):
                lines = r" \\ ".join(" & ".join(map(self, row)) for row in rows)
                return rf"\begin{{pmatrix}} {lines} \end{{pmatrix}}"
        raise TypeError(formula)

    def _symbol(self, symbol: Symbol) -> str:
        text = symbol.text
        if symbol == NOTHING:
            return "{}"
        if symbol.kind == "number":
            return text.replace(",", "{,}")
        if symbol.kind == "name" and text in _FUNCTIONS:
            return "\\" + text
        if symbol.kind in ("variable", "operator") and (text in self._signs or text.isascii()):
            return self._signs.get(text, text)
        return rf"\text{{{self._escape(text)}}}"

    def _row(self, row: Row) -> str:
        text = ""
        for atom, role in roles(row):
            part = self(atom)
            if role in ("binary", "relation", "separator"):
                part = " " * (role != "separator") + part + " "
            elif part[:1].isalnum() and _ENDS_IN_COMMAND.search(text):
                text += " "
            text += part
        return text.strip()

    def _script(self, sign: str, script: Formula | None) -> str:
        if script is None:
            return ""
        text = self(script)
        return sign + (text if len(text) == 1 else f"{{{text}}}")


mathjax = Latex(str, _WEB_SIGNS)


def suits_mathjax(formula: Formula) -> bool:
    r"""MathJax has no dependable escapes inside \text, so a formula with such words is printed as plain text."""
    return all(_SAFE_WORDS.fullmatch(symbol.text) for symbol in symbols(formula) if symbol.kind in ("text", "name"))
