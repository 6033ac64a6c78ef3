"""A shaped formula in Office Math, which Word's equation editor opens."""

from tracer.formats.atoms import NOTHING, roles
from tracer.formats.characters import BREAK, escape_xml
from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol

_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'
_UPRIGHT, _WORDS = '<m:rPr><m:sty m:val="p"/></m:rPr>', "<m:rPr><m:nor/></m:rPr>"


def omml(formula: Formula) -> str:
    match formula:
        case Symbol():
            return _symbol(formula)
        case Row():
            return "".join(omml(atom) + _run("\u2009", _WORDS) * (role == "function") for atom, role in roles(formula))
        case Ratio(top, bottom):
            return _element("f", num=top, den=bottom)
        case Root(body):
            return _element("rad", '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>', e=body)
        case Script(base, below, above):
            return _element("s" + "Sub" * bool(below) + "Sup" * bool(above), e=base, sub=below, sup=above)
        case Fence(left, body, right):  # Word shows a dotted box for an empty body
            return _fenced(left, omml(body) or omml(NOTHING), right)
        case Bar(body):
            return _element("bar", '<m:barPr><m:pos m:val="top"/></m:barPr>', e=body)
        case Matrix(rows):
            lines = ("".join(f"<m:e>{omml(entry)}</m:e>" for entry in row) for row in rows)
            return _fenced("(", f"<m:m>{''.join(f'<m:mr>{line}</m:mr>' for line in lines)}</m:m>", ")")
    raise TypeError(formula)


def _symbol(symbol: Symbol) -> str:
    if symbol == NOTHING:
        return _run(BREAK, _WORDS)
    # As words, a decimal comma gets no space after it, and LibreOffice asks no operands of a lone sign.
    if symbol.kind in ("text", "name") or symbol.text in "∑′⊤%" or (symbol.kind == "number" and "," in symbol.text):
        return _run(symbol.text, _WORDS)
    return _run(symbol.text, "" if symbol.kind == "variable" else _UPRIGHT)


def _run(text: str, style: str) -> str:
    return f'<m:r>{style}{_FONT}<m:t xml:space="preserve">{escape_xml(text)}</m:t></m:r>'


def _element(tag: str, properties: str = "", **parts: Formula | None) -> str:
    inner = "".join(f"<m:{name}>{omml(part)}</m:{name}>" for name, part in parts.items() if part)
    return f"<m:{tag}>{properties}{inner}</m:{tag}>"


def _fenced(left: str, body: str, right: str) -> str:
    return f'<m:d><m:dPr><m:begChr m:val="{left}"/><m:endChr m:val="{right}"/></m:dPr><m:e>{body}</m:e></m:d>'
