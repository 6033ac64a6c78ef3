"""How numbers print: exactly where that is short, and otherwise rounded, with ≈."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from math import floor, log10
from typing import Any

from tracer.maths.decisions import doubt, sign
from tracer.maths.formula import Formula, Row
from tracer.maths.grid import Quantity
from tracer.maths.numbers import Number, rounded
from tracer.maths.surds import Surd
from tracer.pages.chains import spelled
from tracer.pages.exact_forms import NEARLY, numeral, places, short_form
from tracer.problems.problem import Problem

SHORT = 3  # digits in a form that always shows: 17/3, √13, 2√5
_TINY = 2  # and in a fraction that stays even among rounded decimals
_MOST_DIGITS = 90
_SAMPLE = 40  # rows and columns of the data, to see how many decimals it has


class Speller:
    def __init__(self, problem: Problem | None, language: str) -> None:
        self.mark = "," if language == "ru" else "."
        self.digits = problem.digits if problem else 2
        self.exact_forms = problem is None or problem.hand_size
        self.names = problem.names if problem else None
        self._given: set[Number] = set(_settings(problem)) if problem else set()
        self._places = _working_places(problem) if problem else 0
        self._longest: int | None = None
        self._significant = 0
        self._finer: list[tuple[float, float, int]] = []  # a close call's value, its doubt and its digits

    def but(self, longest: int | None = None, significant: int = 0) -> "Speller":
        """A speller with another limit on the digits of exact forms, or one that keeps small numbers from vanishing."""
        other = copy(self)
        other._longest, other._significant = self._longest or longest, self._significant or significant
        return other

    def tell_apart(self, a: Quantity, b: Quantity) -> None:
        """Print these two with as many digits as show that they differ."""
        digits = self.digits
        near = abs(float(a) - float(b)) <= 1.5 * 10.0**-digits + doubt(float(a), a.grid.error + b.grid.error)
        if not near or not sign(a, b):
            return
        while digits < _MOST_DIGITS and a.grid.rounded(a.i, a.j, digits) == b.grid.rounded(b.i, b.j, digits):
            digits += 1
        if digits > self.digits:
            self._finer += [(float(each), doubt(float(each), each.grid.error), digits) for each in (a, b)]

    def forget_close_calls(self) -> None:
        self._finer.clear()

    def digits_for(self, estimate: float) -> int:
        finer = [digits for value, slack, digits in self._finer if abs(value - estimate) <= slack]
        if self._significant and abs(estimate) > 1e-12:
            finer.append(self._significant - 1 - floor(log10(abs(estimate))))
        return max([self.digits, *finer])

    def text(self, value: Number, digits: int | None = None) -> str:
        """Plain digits, with no zeros after an exact value."""
        digits, own = self.digits if digits is None else digits, places(value)
        digits = digits if own is None else min(own, digits)
        near = rounded(value, digits)
        whole, rest = divmod(abs(near.numerator) * 10**digits // near.denominator, 10**digits)
        return "−" * (near < 0) + (f"{whole}{self.mark}{rest:0{digits}}" if digits else str(whole))

    def number(self, quantity: Quantity) -> Number:
        """On large data a value is rounded from its float, and never worked out unless that is a close call."""
        if self.exact_forms or quantity.grid.error == 0:
            return quantity.exact
        estimate = float(quantity)
        digits = self.digits_for(estimate)
        if abs(estimate - round(estimate, digits)) <= doubt(estimate, 0.0) or self._is_near_given(estimate):
            return quantity.exact
        value = quantity.grid.rounded(quantity.i, quantity.j, digits)
        return float(value) if abs(value) * 10**digits < 10**14 and not self._significant else quantity.exact

    def _is_near_given(self, estimate: float) -> bool:
        return any(abs(float(value) - estimate) <= doubt(estimate, 0.0) for value in self._given)

    def _is_given(self, value: Number) -> bool:
        return not isinstance(value, float) and value in self._given

    def decimal(self, value: Number, most: int) -> str | None:
        """The exact decimal, if it has at most this many places or is one of the problem's settings."""
        own = places(value)
        return self.text(value, own) if own is not None and (own <= most or self._is_given(value)) else None

    def form(self, value: Number, given: bool = False) -> Formula | None:
        """Beside whole numbers 211/60 helps a reader; beside decimals, 107/40 for 2.675 does not."""
        if given or self._is_given(value):
            return short_form(value, 2 * _MOST_DIGITS)
        if isinstance(value, Surd):
            usual = SHORT if self._places else SHORT + 1
        else:
            usual = 6 if not self._places else 5 if self._places == 1 and places(value) is None else SHORT
        return short_form(value, self._longest or usual) if self.exact_forms else None

    def cell(self, value: Number, given: bool = False) -> str | Formula:
        """A table's cell, which needs no ≈ before a lone decimal. Given values are never cut short."""
        digits = self.digits_for(float(value))
        if exact := self.decimal(value, _MOST_DIGITS if given else digits):
            return exact
        form, near = self.form(value, given), self.text(value, digits)
        return near if form is None else Row((form, NEARLY, numeral(near)))

    def term(self, value: Number, ratio: bool = False, forms: bool = True) -> Formula | None:
        """A number within a formula, if it can stand there exactly. A `ratio` prefers 1/2 to 0.5."""
        if ratio and places(value) != 0 and (form := short_form(value, SHORT)):
            return form
        if exact := self.decimal(value, max(self.digits, self._places)):
            return numeral(exact)
        if forms and (form := self.form(value)):
            return form
        if isinstance(value, Fraction) and places(value) is None and (form := short_form(value, _TINY)):
            return form
        exact = self.decimal(value, max(self.digits_for(float(value)) + 1, 2 * self._places))
        return numeral(exact) if exact else None

    def rounded_term(self, value: Number, in_working: bool) -> Formula:
        """A working keeps a digit more than its result, so that the sum checks."""
        digits = self.digits_for(float(value))
        if in_working:
            digits = max(self.but(significant=2).digits_for(float(value)), digits + 1, min(self._places, 6))
        return numeral(self.text(value, digits))

    def formula(self, tree: Formula) -> Formula:
        return spelled(tree, self)


def _working_places(problem: Problem) -> int:
    """The decimals of the numbers that the work starts from, or goes on from."""
    sample = (
        problem.data[i, k] for i in range(min(problem.size, _SAMPLE)) for k in range(min(problem.dimensions, _SAMPLE))
    )
    own = max((places(value) or 0 for value in sample), default=0)
    return max(own, problem.digits) if problem.rounding == "each-step" else own


def _settings(problem: Problem) -> Iterator[Number]:
    """The thresholds, factors and other numbers that the problem states, whole ones aside."""
    waiting: list[Any] = [*problem.options.values(), problem.p, problem.scale, problem.covariance]
    while waiting:
        value = waiting.pop()
        if isinstance(value, tuple):
            waiting += value
        elif isinstance(value, Fraction | Surd):
            yield value
