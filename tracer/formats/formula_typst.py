"""A shaped formula in Typst's maths."""

from functools import lru_cache

from tracer.formats.atoms import NOTHING, roles
from tracer.formats.characters import clean
from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol

_SIGNS = {"·": "dot.op", ":": 'class("punctuation", :)', "⊤": 'class("normal", ⊤)', "/": 'class("normal", \\/)'}


def string(text: str) -> str:
    """A string is the one place where Typst reads nothing as markup."""
    return '"' + clean(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


@lru_cache(maxsize=4096)
def typst(formula: Formula) -> str:
    match formula:
        case Symbol():
            return _symbol(formula)
        case Row():
            return " ".join(_atom(atom, role) for atom, role in roles(formula)) or '""'
        case Ratio(top, bottom):
            return f"frac({typst(top)}, {typst(bottom)})"
        case Root(body):
            return f"sqrt({typst(body)})"
        case Script(base, below, above):
            scripts = "".join(f", {key}: {typst(part)}" for key, part in (("b", below), ("t", above)) if part)
            return f"attach({typst(base)}{scripts})"
        case Fence(left, body, right) if left and right:
            return f"lr({_bracket(left, 'opening')} {typst(body)} {_bracket(right, 'closing')})"
        case Fence(left, _, right):
            return _bracket(left, "opening") if left else _bracket(right, "closing")
        case Bar(body):
            return f"overline({typst(body)})"
        case Matrix(rows):
            return "mat(" + " ; ".join(", ".join(map(typst, row)) for row in rows) + ")"
    raise TypeError(formula)


def _atom(atom: Formula, role: str) -> str:
    return (
        f"op({string(atom.text)})"
        if role == "function" and isinstance(atom, Symbol) and atom.kind == "name"
        else typst(atom)
    )


def _bracket(sign: str, side: str) -> str:
    return f'class("{side}", \\{sign})' if sign in "|‖" else f"\\{sign}"


def _symbol(symbol: Symbol) -> str:
    if symbol == NOTHING:
        return "#box()"
    match symbol:
        case Symbol("number", digits):
            return digits.replace(",", ' class("normal", \\,) ')
        case Symbol("variable", letter):
            return letter
        case Symbol("operator", sign):
            return _SIGNS.get(sign, f"\\{sign}" if sign.isascii() else sign)
        case Symbol("name", "min" | "max" as name):
            return name
    return f"words({string(symbol.text)})"
