"""Spells the numbers of a chain a = b = c, and makes its signs true: on either side of a rounded link stands ≈."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol, Value
from tracer.maths.numbers import Number
from tracer.pages.exact_forms import COMMA, EQUALS, MINUS, NEARLY, PLUS, SEMICOLON, numeral, row

if TYPE_CHECKING:
    from tracer.pages.spelling import Speller


def spelled(tree: Formula, speller: Speller) -> Formula:
    """A link that repeats the one before it is dropped."""
    sources: list[list[Formula]] = [[]]
    for part in _flat(tree):
        if part == EQUALS:
            sources.append([])
        else:
            sources[-1].append(part)
    in_working = len(sources) > 2
    if in_working and _lone_number(sources[-2]) == _lone_number(sources[-1]) is not None:
        del sources[-2]
    before = Link(sources[0], speller, in_working)
    parts = list(before.parts)
    for source in sources[1:]:
        link, count = Link(source, speller, in_working, forms=not before.rounded), len(before.parts)
        if count and link.parts[:count] == before.parts and link.parts[count:][:1] in ([], [NEARLY]):
            parts += link.parts[count:]
        else:
            parts += [NEARLY if before.rounded or link.rounded else EQUALS, *link.parts]
        before = link
    return row(parts)


class Link:
    """What stands between two equals signs. Once one of its numbers is rounded, all of them are decimals."""

    def __init__(self, source: list[Formula], speller: Speller, in_working: bool, forms: bool = True) -> None:
        self._speller, self._in_working, self._forms = speller, in_working, forms
        self.rounded = False
        self.parts = _flat(self._spell(Row(tuple(source))))
        if self.rounded and forms:
            self._forms = False
            self.parts = _flat(self._spell(Row(tuple(source))))

    def _spell(self, tree: Formula) -> Formula:
        match tree:
            case Symbol():
                return tree
            case Value():
                return self._value(tree)
            case Row(items):
                return Row(tuple([self._spell(item) for item in items]))
            case Script(base, below, above):
                return Script(self._spell(base), below and self._spell(below), above and self._spell(above))
            case Fence(left, body, right):
                return Fence(left, self._spell(self._listed(body) if left == "(" else body), right)
            case Ratio(top, bottom):
                return Ratio(self._spell(top), self._spell(bottom))
            case Matrix(rows):
                return Matrix(tuple(tuple(map(self._spell, cells)) for cells in rows))
            case Root(body) | Bar(body):
                return type(tree)(self._spell(body))

    def _value(self, value: Value) -> Formula:
        number, role, speller = value.number, value.role, self._speller
        if role == "object" and speller.names:
            return Symbol("text", speller.names[int(float(number)) - 1])
        if type(number) is int and number >= 0:
            return Symbol("number", str(number))
        if role == "result":
            return self._result(value)
        term = speller.term(number, role == "ratio", self._forms)
        if term is None:
            self.rounded, term = True, speller.rounded_term(number, self._in_working)
        is_sum = isinstance(term, Row) and any(part in (PLUS, MINUS) for part in term.items)
        bracketed = (role == "factor" and is_sum) or (role == "base" and not isinstance(term, Symbol))
        return Fence("(", term, ")") if bracketed else term

    def _result(self, value: Value) -> Formula:
        speller, number = self._speller, value.number
        digits = speller.digits_for(float(number))
        if exact := speller.decimal(number, digits):
            return numeral(exact)
        if self._forms and not isinstance(cell := speller.cell(number), str):
            return cell
        self.rounded = True
        return numeral(speller.text(number, digits))

    def _listed(self, body: Formula) -> Formula:
        """Where the comma is the decimal mark, semicolons part the numbers of a list."""
        parts = _flat(body) if self._speller.mark == "," else []
        if not any(isinstance(part, Value | Root) or (isinstance(part, Fence) and part.left == "|") for part in parts):
            return body
        return Row(tuple(SEMICOLON if part == COMMA else part for part in parts))


def _lone_number(source: list[Formula]) -> Number | None:
    """The link's number, if it is no more than that or than the mean of that one number."""
    match source:
        case [Value(number)]:
            return number
        case [Ratio(top, Value(1))]:
            return _lone_number(_flat(top))
    return None


def _flat(tree: Formula) -> list[Formula]:
    return [part for item in tree.items for part in _flat(item)] if isinstance(tree, Row) else [tree]
