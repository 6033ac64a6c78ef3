"""A formula as a flat row of atoms, each with the role that decides its spacing."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol

Role = Literal["operand", "prefix", "function", "binary", "relation", "separator"]

EMPTY = Row(())
NOTHING = Symbol("text", "")  # stands for the operand on another line, so that a sign stays binary
SLASH = Symbol("operator", "/")
_PRIME = Symbol("operator", "′")
_ROLES: dict[str, Role] = {
    **dict.fromkeys("+−·×±∪", "binary"),
    **dict.fromkeys("=≈≠<>≤≥∈→⇒", "relation"),
    **dict.fromkeys(",;:", "separator"),
    "/": "prefix",
    "∑": "function",
}


def atoms(formula: Formula) -> list[Formula]:
    if isinstance(formula, Row):
        return [atom for item in formula.items for atom in atoms(item)]
    return [formula]


def roles(formula: Formula) -> Iterator[tuple[Formula, Role]]:
    previous: Role = "prefix"
    for atom in atoms(formula):
        role = _role(atom)
        previous = "prefix" if role == "binary" and previous != "operand" else role
        yield atom, previous


def _role(atom: Formula) -> Role:
    match atom:
        case Symbol("operator", sign):
            return _ROLES.get(sign, "operand")
        case Symbol("name", "min" | "max" | "ln" | "log" | "det" | "cos" | "exp" | "argmin" | "argmax"):
            return "function"
        case Script(base) if _role(base) == "function":
            return "function"
        case Fence(right=""):
            return "prefix"
    return "operand"


def is_numeric(formula: Formula) -> bool:
    """Digits and signs only, such as −7/3 ≈ −2.33: plain text prints that as well as a formula would, and faster."""
    if isinstance(formula, Row):
        return all(map(is_numeric, formula.items))
    return isinstance(formula, Symbol) and (formula.kind == "number" or formula.text in ("−", "+", "/", "≈", "%"))


@lru_cache(maxsize=4096)
def shaped(formula: Formula, *, stacked: bool = False) -> Formula:
    """Ready to print. Fractions take a slash, as stacked ones would be tiny, except the outermost when `stacked`."""
    match formula:
        case Row() | Ratio():
            return _shaped_row(atoms(formula), stacked)
        case Root(body) | Bar(body) | Fence(body=body):
            return replace(formula, body=shaped(body, stacked=stacked))
        case Script(base, below, above):
            base = shaped(base, stacked=stacked)
            base = bracketed(base) if len(atoms(base)) > 1 or isinstance(base, Ratio) else base
            return Script(base, below and shaped(below), above and shaped(above))
        case Matrix(rows):
            return Matrix(tuple(tuple(map(shaped, row)) for row in rows))
    return formula


def _shaped_row(row: list[Formula], stacked: bool) -> Formula:
    result: list[Formula] = []
    for index, atom in enumerate(row):
        if isinstance(atom, Ratio) and stacked:
            result.append(Ratio(shaped(atom.top), shaped(atom.bottom)))
        elif isinstance(atom, Ratio):
            neighbours = row[max(index - 1, 0) : index] + row[index + 1 : index + 2]
            result += [bracketed(slashed(atom))] if any(map(_binds, neighbours)) else slashed(atom).items
        elif atom == _PRIME and result:
            result.append(_primed(result.pop()))
        else:
            result.append(shaped(atom, stacked=stacked))
    return result[0] if len(result) == 1 else Row(tuple(result))


def _binds(neighbour: Formula) -> bool:
    """Beside this, 1/2 would be misread without brackets."""
    return neighbour == SLASH or _role(neighbour) in ("operand", "function")


def _primed(atom: Formula) -> Script:
    if isinstance(atom, Script) and atom.above is None:
        return replace(atom, above=_PRIME)
    return Script(atom, above=_PRIME)


def slashed(ratio: Ratio) -> Row:
    """(a + b)/2, with brackets only where they are needed."""
    top, bottom = shaped(ratio.top), shaped(ratio.bottom)
    compound = SLASH in atoms(top) or any(role in ("binary", "relation", "function") for _, role in roles(top))
    above = [bracketed(top)] if compound else atoms(top)
    return Row((*above, SLASH, bracketed(bottom) if len(atoms(bottom)) > 1 else bottom))


def bracketed(formula: Formula) -> Fence:
    return Fence("(", formula, ")")


def symbols(formula: Formula | None) -> Iterator[Symbol]:
    match formula:
        case Symbol():
            yield formula
        case Row(items):
            for item in items:
                yield from symbols(item)
        case Root(body) | Bar(body) | Fence(body=body):
            yield from symbols(body)
        case Ratio(top, bottom):
            yield from symbols(Row((top, bottom)))
        case Script(base, below, above):
            yield from symbols(Row((base, below or EMPTY, above or EMPTY)))
        case Matrix(rows):
            yield from symbols(Row(tuple(map(Row, rows))))
