"""Breaks a long formula into lines: at relations first, then at commas, at + and −, and at last anywhere."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from tracer.documents.blocks import Inline
from tracer.formats.atoms import EMPTY, NOTHING, Role, atoms, bracketed, roles, slashed
from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol, joined

Measure = Callable[[Inline], float]
Sign = Literal["before", "after", "both"]  # where the sign at a break goes: Russian repeats it on both lines
_Run = list[tuple[Formula, Role]]

_HALF = Row((Symbol("number", "1"), Symbol("operator", "/"), Symbol("number", "2")))
_ANYWHERE = 4


def broken(formula: Formula, limit: float, measure: Measure, sign: Sign, *, term_limit: float = 0) -> list[Formula]:
    """Lines no wider than `limit`. A single term is broken only if it is wider than `term_limit` too."""
    if measure(formula) <= limit:
        return [formula]
    room = limit - (3 if sign == "both" else 1.5)  # for the signs at the ends of a line
    term_room = max(room, term_limit)
    run = list(roles(Row(tuple(_loosened(formula, term_room, measure)))))
    lines = _lines(run, lambda part, rank: measure(_row(part)) <= (term_room if rank == _ANYWHERE else room), rank=0)
    for index in range(len(lines) - 2, -1, -1):  # a sign never has a line to itself
        if len(lines[index]) == 1 and lines[index][0][1] in ("relation", "binary"):
            lines[index : index + 2] = [lines[index] + lines[index + 1]]
    return list(_signed(lines, sign))


def _loosened(formula: Formula, limit: float, measure: Measure) -> Iterator[Formula]:
    for atom in atoms(formula):
        opened = _opened(atom) if measure(atom) > limit else None
        yield from [atom] if opened is None else _loosened(opened, limit, measure)


def _opened(atom: Formula) -> Formula | None:
    """The same value as a row that can be broken. A fence becomes two halves with its body between them."""
    match atom:
        case Fence(left, body, right) if left and right:
            return Row((Fence(left, EMPTY, ""), body, Fence("", EMPTY, right)))
        case Root(body):
            return Script(bracketed(body), above=_HALF)
        case Ratio():
            return slashed(atom)
        case Script(base) if (opened := _opened(base)) is not None:
            *first, last = atoms(bracketed(opened) if isinstance(base, Root) else opened)
            return Row((*first, replace(atom, base=last)))
        case Script(base, below, above) if below:
            index = Fence("[", below, "]")
            return Row((base, Script(index, above=above) if above else index))
        case Matrix(rows):
            return bracketed(joined(";", [bracketed(joined(";", row)) for row in rows]))
        case Bar(body) if (opened := _opened(body)) is not None:
            return Row(tuple(map(Bar, atoms(opened))))
        case Symbol("text" | "number" as kind, text) if len(text) > 4:
            return Row((Symbol(kind, text[: len(text) // 2]), Symbol(kind, text[len(text) // 2 :])))
    return None


def _lines(run: _Run, fits: Callable[[_Run, int], bool], rank: int) -> list[_Run]:
    if rank > _ANYWHERE or fits(run, rank):
        return [run]
    lines: list[_Run] = [[]]
    for part in _parts(run, rank):
        if fits(lines[-1] + part, rank):
            lines[-1] += part
        elif fits(part, rank) and (rank > 1 or len(lines[-1]) > 3):
            lines.append(part)
        elif rank == _ANYWHERE - 1 and lines[-1]:  # a long term starts a line, so that it is broken least
            lines += _lines(part, fits, _ANYWHERE)
        else:  # it must be broken anyway, or would leave a bare left-hand side: let it start on this line
            lines[-1:] = _lines(lines[-1] + part, fits, rank + 1)
    return lines


def _parts(run: _Run, rank: int) -> list[_Run]:
    """The run, cut at every break of this rank or a better one."""
    parts = [run[:1]]
    for before, here in pairwise(run):
        if _rank(before[1], *here) <= rank:
            parts.append([])
        parts[-1].append(here)
    return parts


def _rank(before: Role, atom: Formula, role: Role) -> int:
    if role == "relation":
        return 0
    if before == "separator":
        return 1
    if role == "binary":
        return 2 if isinstance(atom, Symbol) and atom.text in "+−" else 3
    return _ANYWHERE + (role == "separator")


def _signed(lines: list[_Run], sign: Sign) -> Iterator[Formula]:
    leading = [line[:1] if index and line[0][1] in ("relation", "binary") else [] for index, line in enumerate(lines)]
    gap: _Run = [(NOTHING, "operand")]
    for line, own, following in zip(lines, leading, [*leading[1:], []], strict=True):
        if own:
            line = line[1:] if sign == "after" else gap + line
        ending = following if sign != "before" else []
        yield _row(line + ending + (gap if ending or line[-1][1] == "separator" else []))


def _row(run: _Run) -> Row:
    return Row(tuple([atom for atom, _ in run]))
