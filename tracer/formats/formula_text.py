"""A shaped formula in Unicode: d(N₁, Y₄) = |3 − 9| + |6 − 2| = 10."""

from tracer.documents.blocks import Text
from tracer.formats.atoms import atoms, roles, shaped, slashed
from tracer.formats.characters import BREAK, clean
from tracer.formats.printer import Markup
from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol

BELOW = dict(zip("0123456789+−=(),aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎,ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
ABOVE = dict(zip("0123456789+−=()inp⊤T′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵖᵀᵀ′", strict=True))
_SPACED = {"binary": " %s ", "relation": " %s ", "separator": "%s ", "function": "%s "}


def unicode(formula: Formula) -> str:
    match formula:
        case Symbol(_, text):
            return clean(text)
        case Row():
            return _row(formula)
        case Ratio():
            return _row(slashed(formula))
        case Root(body):
            return f"√{unicode(body)}" if isinstance(body, Symbol | Fence) else f"√({unicode(body)})"
        case Script(base, below, above):
            inner = f"({unicode(base)})" if isinstance(base, Root) else unicode(base)
            return inner + _script(below, BELOW, "_") + _script(above, ABOVE, "^")
        case Fence(left, body, right):
            return left + unicode(body) + right
        case Bar(body):
            return "".join(character + "\u0304" * character.isalpha() for character in unicode(body))
        case Matrix(rows):
            return "[" + "; ".join("  ".join(map(unicode, row)) for row in rows) + "]"
    raise TypeError(formula)


def _row(row: Row) -> str:
    text, tight = "", False
    for atom, role in roles(row):
        if tight and isinstance(atom, Fence):
            text = text[:-1]
        text += _SPACED.get(role, "%s") % unicode(atom)
        tight = role == "function" and isinstance(atom, Symbol)
    return text


def _script(script: Formula | None, small: dict[str, str], sign: str) -> str:
    if script is None:
        return ""
    text = unicode(script)
    if all(character in small for character in text.replace(" ", "")):
        return "".join(small.get(character, "") for character in text)
    return sign + (text if len(atoms(script)) == 1 else f"({text})")


def literal(text: str) -> str:
    return clean(text).replace(BREAK, "")


def plain(text: Text) -> str:
    """Text with no markup at all, as for the description of a picture."""
    return _PLAIN(text)


_PLAIN = Markup(literal, lambda formula: unicode(shaped(formula)), str, lambda gap: "____")
