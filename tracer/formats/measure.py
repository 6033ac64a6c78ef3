"""Estimated sizes in ems, a little generous for Computer Modern: LaTeX and Typst overflow without a word."""

from functools import lru_cache

from tracer.documents.blocks import Gap, Inline, Strong
from tracer.formats.atoms import roles
from tracer.formats.characters import BREAK, is_wide
from tracer.maths.formula import Bar, Fence, Matrix, Ratio, Root, Row, Script, Symbol

LINE = 1.25
_SCRIPT = 0.8
_BESIDE_CHINESE = 0.35  # the space that typesetters put between it and a formula
_SPACING = {"binary": 0.45, "relation": 0.56, "separator": 0.17, "function": 0.34}
_WIDTHS = {
    BREAK: 0.0,
    **dict.fromkeys(".,:;!|'ijl[]′·", 0.29),
    **dict.fromkeys(" ()frtsI-", 0.39),
    **dict.fromkeys("0123456789/aceogz{}", 0.52),
    **dict.fromkeys("mw%&@#+−=≈≠<>≤≥×±жмфшщыю", 0.82),
    **dict.fromkeys("MWЖМФШЩЫЮ—→⇒∞№", 1.1),
    **dict.fromkeys("∑…", 1.45),
}


def _text_width(text: str) -> float:
    return sum(_WIDTHS.get(each, 1.0 if is_wide(each) else 0.78 if each.isupper() else 0.57) for each in text)


@lru_cache(maxsize=4096)  # the same headers and small numbers come in every table
def width(inline: Inline | None) -> float:
    match inline:
        case str():
            return _text_width(inline) + _BESIDE_CHINESE * any(map(is_wide, inline[:1] + inline[-1:]))
        case Symbol(kind, text):
            return _text_width(text) + 0.1 * (kind == "variable")
        case Row():
            return sum(width(atom) + _SPACING.get(role, 0) for atom, role in roles(inline))
        case Script(base, below, above):
            return width(base) + _SCRIPT * max(width(below), width(above)) + 0.05
        case Fence(left, body, right):
            return width(body) + len(left + right) * (0.42 if height(body) <= LINE else 0.85)
        case Ratio(top, bottom):
            return max(width(top), width(bottom)) + 0.3
        case Root(body):
            return width(body) + 1.0
        case Bar(body):
            return width(body)
        case Matrix(rows):
            return sum(max(map(width, column)) + 1.0 for column in zip(*rows, strict=True)) + 0.8
        case Strong(text):
            return 1.15 * _text_width(text)
        case Gap():
            return 4.0
    return 0.0


@lru_cache(maxsize=4096)
def height(inline: Inline) -> float:
    match inline:
        case Row(items):
            return max(map(height, items), default=LINE)
        case Ratio(top, bottom):
            return height(top) + height(bottom)
        case Root(body):
            return inner if (inner := height(body)) <= LINE else inner + 0.6
        case Fence(body=body) | Bar(body):
            return height(body)
        case Script(Symbol("operator", "∑") | Symbol("name", "min" | "max")):
            return 2.4 * LINE
        case Script(base):
            return height(base)
        case Matrix(rows):
            return sum(max(map(height, row)) for row in rows) + 0.4 * (len(rows) - 1)
    return LINE
