"""A shaped formula in MathML Core."""

from tracer.formats.atoms import NOTHING, Role, roles
from tracer.formats.characters import escape_xml
from tracer.formats.measure import LINE, height
from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol

_TAGS = {"variable": "mi", "number": "mn", "operator": "mo", "name": "mi", "text": "mtext"}
_SPACES = {"binary": (0.22, 0.22), "relation": (0.28, 0.28), "separator": (0, 0.17)}


def mathml(formula: Formula) -> str:
    match formula:
        case Symbol("operator"):
            return _atom(formula, "operand")
        case Symbol("variable", letter) if "Α" <= letter <= "Ω":
            return f'<mi mathvariant="normal">{letter}</mi>'
        case Symbol(kind, text):
            return "<mrow></mrow>" if formula == NOTHING else f"<{_TAGS[kind]}>{escape_xml(text)}</{_TAGS[kind]}>"
        case Row():
            return f"<mrow>{''.join(_atom(atom, role) for atom, role in roles(formula))}</mrow>"
        case Ratio(top, bottom):
            return f"<mfrac>{mathml(top)}{mathml(bottom)}</mfrac>"
        case Root(body):
            return f"<msqrt>{mathml(body)}</msqrt>"
        case Script(base, below, above):
            lower, upper = ("under", "over") if base == Symbol("operator", "∑") else ("sub", "sup")
            tag = "m" + lower * bool(below) + upper * bool(above) if below or above else "mrow"
            return f"<{tag}>{''.join(mathml(part) for part in (base, below, above) if part)}</{tag}>"
        case Fence(left, body, right):
            return _fenced(left, mathml(body), right, tall=height(body) > LINE)
        case Bar(body):  # Chromium draws no stretched macron with some fonts
            return f'<mrow style="border-top:0.05em solid;padding-top:0.12em">{mathml(body)}</mrow>'
        case Matrix(rows):
            lines = ("".join(f"<mtd>{mathml(entry)}</mtd>" for entry in row) for row in rows)
            return _fenced("(", f"<mtable>{''.join(f'<mtr>{line}</mtr>' for line in lines)}</mtable>", ")", tall=True)
    raise TypeError(formula)


def _atom(atom: Formula, role: Role) -> str:
    """Spaces are stated, because a browser takes only a row's first sign as unary."""
    if isinstance(atom, Symbol) and atom.kind == "operator":
        before, after = _SPACES.get(role, (0, 0))
        return f'<mo lspace="{before}em" rspace="{after}em">{escape_xml(atom.text)}</mo>'
    return mathml(atom) + '<mspace width="0.17em"></mspace>' * (role == "function")


def _fenced(left: str, body: str, right: str, tall: bool) -> str:
    def bracket(sign: str) -> str:
        return sign and f'<mo stretchy="{str(tall).lower()}" lspace="0" rspace="0">{sign}</mo>'

    return f"<mrow>{bracket(left)}{body}{bracket(right)}</mrow>"
