"""Long sums, written out with their middle left out."""

from collections.abc import Callable, Sequence
from typing import Any

from tracer.maths.formula import Formula, Symbol, Value, formula, joined
from tracer.maths.grid import Ints
from tracer.maths.numbers import Number

_LONGEST = 14


def listed(sign: str, items: Sequence[Any] | Ints, term: Callable[[Any], Formula | Number]) -> Formula:
    if len(items) <= _LONGEST:
        return joined(sign, map(term, items))
    return joined(sign, [*map(term, items[:3]), Symbol("operator", "…"), term(items[-1])])


def factor(number: Number) -> Value:
    return Value(number, "factor")


def base(number: Number) -> Value:
    return Value(number, "base")


def difference(a: Number, b: Number) -> Formula:
    return formula("#a - #b", a=a, b=factor(b))
