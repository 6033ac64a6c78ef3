"""A number's exact spellings: a decimal that ends, or a short form such as 7/3, 2√5 or (1 + √2)/2."""

from math import lcm

from tracer.maths.formula import Formula, Ratio, Root, Row, Symbol
from tracer.maths.numbers import Number
from tracer.maths.surds import Surd

MINUS, PLUS, EQUALS, NEARLY, COMMA, SEMICOLON = (Symbol("operator", sign) for sign in "−+=≈,;")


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


def row(parts: list[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Row(tuple(parts))


def numeral(digits: str | int) -> Formula:
    text = str(digits)
    return Row((MINUS, Symbol("number", text[1:]))) if text[0] == "−" else Symbol("number", text)


def short_form(value: Number, longest: int) -> Formula | None:
    """The exact form, if it takes at most `longest` digits. A bar under a root sign counts as one more."""
    if isinstance(value, float):
        return None
    terms = value.terms if isinstance(value, Surd) else ((1, value),)
    if len(terms) > 2:
        return None
    below = lcm(*(coefficient.denominator for _, coefficient in terms))
    tops = [(radicand, int(coefficient * below)) for radicand, coefficient in terms]
    numbers = [n for n in (below, *(abs(part) for top in tops for part in top)) if n != 1]
    room = longest - (below > 1 and isinstance(value, Surd))
    if any(n.bit_length() > 4 * room for n in numbers) or sum(len(str(n)) for n in numbers) > room:
        return None
    negative = len(tops) == 1 and tops[0][1] < 0
    parts: list[Formula] = []
    for radicand, count in sorted(tops, key=lambda top: top[1] < 0):
        parts += [MINUS] if count < 0 and not negative else [PLUS] if parts else []
        parts += [numeral(abs(count))] if abs(count) != 1 or radicand == 1 else []
        parts += [Root(numeral(radicand))] if radicand > 1 else []
    form = row(parts) if below == 1 else Ratio(row(parts), numeral(below))
    return Row((MINUS, form)) if negative else form
