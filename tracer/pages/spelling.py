"""How numbers print: exactly where that is short, and otherwise rounded, with ≈."""

from math import lcm

from tracer.maths.decisions import doubt, sign
from tracer.maths.formula import Bar, Fence, Formula, Matrix, Ratio, Root, Row, Script, Symbol, Value
from tracer.maths.grid import Quantity
from tracer.maths.numbers import Number, Rational, rounded
from tracer.maths.surds import Surd
from tracer.problems.problem import Problem

MINUS, PLUS, EQUALS, NEARLY, COMMA, SEMICOLON = (Symbol("operator", sign) for sign in "−+=≈,;")
_MOST_DIGITS = 90


def places(value: Number) -> int | None:
    """How many decimals write the number out, if any do."""
    if isinstance(value, float | Surd):
        return None
    rest = value.denominator
    twos = (rest & -rest).bit_length() - 1
    rest, fives = rest >> twos, 0
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else None


def _row(parts: list[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Row(tuple(parts))


def _whole(number: int) -> Symbol:
    return Symbol("number", str(number))


class Speller:
    def __init__(self, problem: Problem | None, language: str) -> None:
        self.mark = "," if language == "ru" else "."
        self.digits = problem.digits if problem else 2
        self.exact_forms = problem is None or problem.hand_size
        self._names = problem.names if problem else None
        sample = (value for i in range(min(problem.size, 40)) for value in problem.data.row(i)[:40]) if problem else ()
        self._data_places = max((places(value) or 0 for value in sample), default=0)
        # Beside decimal data, 107/40 is no help to a reader; beside whole numbers, 211/60 is.
        self.longest_form = 3 if self._data_places else 6
        self._finer: list[tuple[float, int]] = []
        self._inexact = False

    def tell_apart(self, a: Quantity, b: Quantity) -> None:
        """Print these two with as many digits as show that they differ."""
        digits = self.digits
        if abs(float(a) - float(b)) > 1.5 * 10.0**-digits + doubt(float(a), a.grid.error + b.grid.error) or not sign(
            a, b
        ):
            return
        while digits < _MOST_DIGITS and rounded(a.exact, digits) == rounded(b.exact, digits):
            digits += 1
        self._finer += [(float(a.exact), digits), (float(b.exact), digits)]

    def forget_close_calls(self) -> None:
        self._finer.clear()

    def digits_for(self, estimate: float) -> int:
        finer = (digits for value, digits in self._finer if abs(value - estimate) <= doubt(value, 0.0))
        return max(finer, default=self.digits)

    def decimal(self, value: Rational, digits: int) -> str:
        whole, rest = divmod(abs(value.numerator) * 10**digits // value.denominator, 10**digits)
        text = f"{whole}{self.mark}{rest:0{digits}}" if digits else str(whole)
        return "−" + text if value < 0 else text

    def text(self, value: Number, digits: int | None = None) -> str:
        """Plain digits, with no zeros after an exact value."""
        digits = self.digits if digits is None else digits
        own = places(value)
        return self.decimal(rounded(value, digits), digits if own is None else min(own, digits))

    def number(self, quantity: Quantity) -> Number:
        """On large data a value is rounded from its float, and never worked out unless that is a close call."""
        if self.exact_forms or quantity.grid.error == 0:
            return quantity.exact
        digits = self.digits_for(float(quantity))
        if quantity.grid.gap and places(quantity.exact) is not None:
            return quantity.exact
        value = quantity.grid.rounded(quantity.i, quantity.j, digits)
        return float(value) if abs(value) * 10**digits < 10**14 else quantity.exact

    def cell(self, value: Number, given: bool = False) -> str | Formula:
        """A table's cell, which needs no ≈ before a lone decimal. Given values are never cut short."""
        own = places(value)
        digits = self.digits_for(float(value))
        if own is not None and (own <= digits or (given and own <= max(self._data_places, 6))):
            return self.text(value, own)
        form = self._short_form(value, 2 * _MOST_DIGITS if given and own is None else self.longest_form)
        if form is None:
            return self.text(value, digits)
        return Row((form, NEARLY, self._digits(self.text(value, digits))))

    @staticmethod
    def _digits(text: str) -> Formula:
        return Row((MINUS, Symbol("number", text[1:]))) if text[0] == "−" else Symbol("number", text)

    def _short_form(self, value: Number, longest: int) -> Formula | None:
        if isinstance(value, float) or not self.exact_forms:
            return None
        terms = value.terms if isinstance(value, Surd) else ((1, value),)
        if len(terms) > 2:
            return None
        below = lcm(*(coefficient.denominator for _, coefficient in terms))
        tops = [(radicand, int(coefficient * below)) for radicand, coefficient in terms]
        numbers = [n for n in (below, *(abs(part) for top in tops for part in top)) if n != 1]
        if any(n.bit_length() > 4 * longest for n in numbers) or sum(len(str(n)) for n in numbers) > longest:
            return None
        negative = len(tops) == 1 and tops[0][1] < 0
        parts: list[Formula] = []
        for radicand, count in sorted(tops, key=lambda top: top[1] < 0):
            parts += [MINUS] if count < 0 and not negative else [PLUS] if parts else []
            parts += [_whole(abs(count))] if abs(count) != 1 or radicand == 1 else []
            parts += [Root(_whole(radicand))] if radicand > 1 else []
        form = _row(parts) if below == 1 else Ratio(_row(parts), _whole(below))
        return Row((MINUS, form)) if negative else form

    def _term(self, value: Number, prefer_fraction: bool) -> Formula:
        own, digits = places(value), max(self.digits_for(float(value)), self._data_places)
        if own is not None and own <= (0 if prefer_fraction else digits):
            return self._digits(self.text(value, own))
        if form := self._short_form(value, self.longest_form):
            return form
        if own is not None and own <= max(digits + 1, 2 * self._data_places):
            return self._digits(self.text(value, own))
        self._inexact = True
        # One digit more than the result, so that the sum checks; but a rounded large-data value has no more.
        return self._digits(
            self.text(value, digits + self.exact_forms if self.exact_forms else self.digits_for(float(value)))
        )

    def _value(self, value: Value) -> Formula:
        number, role = value.number, value.role
        if role == "object" and self._names:
            return Symbol("text", self._names[int(float(number)) - 1])
        if role == "result":
            cell = self.cell(number)
            self._inexact |= isinstance(cell, str) and (
                places(number) is None or (places(number) or 0) > self.digits_for(float(number))
            )
            return self._digits(cell) if isinstance(cell, str) else cell
        term = self._term(number, role == "ratio")
        is_sum = isinstance(term, Row) and any(part in (PLUS, MINUS) for part in term.items)
        bracketed = (role == "factor" and is_sum) or (role == "base" and not isinstance(term, Symbol))
        return Fence("(", term, ")") if bracketed else term

    def formula(self, tree: Formula) -> Formula:
        """Spell the numbers. In a chain a = b = c, a link that repeats is dropped and one that is rounded gets ≈."""
        links: list[list[Formula]] = [[]]
        for part in _flat(tree):
            if part == EQUALS:
                links.append([])
            else:
                links[-1].append(part)
        parts: list[Formula] = []
        previous: list[Formula] = []
        for number, link in enumerate(links):
            self._inexact = False
            spelled = [piece for part in link for piece in _flat(self._spell(part))]
            if (
                number
                and previous
                and spelled[: len(previous)] == previous
                and spelled[len(previous) :][:1] in ([], [NEARLY])
            ):
                parts += spelled[len(previous) :]
            else:
                parts += [NEARLY if self._inexact else EQUALS, *spelled] if number else spelled
            previous = spelled
        return _row(parts)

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
                return Matrix(tuple(tuple(map(self._spell, row)) for row in rows))
            case Root(body) | Bar(body):
                return type(tree)(self._spell(body))

    def _listed(self, body: Formula) -> Formula:
        """Where the comma is the decimal mark, semicolons part the numbers of a list."""
        parts = _flat(body) if self.mark == "," else []
        if not any(isinstance(part, Value | Root) or (isinstance(part, Fence) and part.left == "|") for part in parts):
            return body
        return Row(tuple(SEMICOLON if part == COMMA else part for part in parts))


def _flat(tree: Formula) -> list[Formula]:
    return [part for item in tree.items for part in _flat(item)] if isinstance(tree, Row) else [tree]
