r"""Formulas as one small tree, written in a subset of LaTeX and printed by every format.

    formula(r"d(N_#j, Y_#i) = \sqrt{#sum}", j=1, i=4, sum=...)

Letters are variables, `#name` is a placeholder, and symbols are typed as themselves (≈, ≤, ·, ∑). The commands
are \frac, \sqrt, \bar, \abs, \norm, \set and \op (an upright name). Round and square brackets must pair.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tracer.maths.numbers import Number


class Symbol(Struct, frozen=True):
    """`variable`: one letter; `number`: digits with their decimal mark; `operator`: one sign;
    `name`: an upright word such as min; `text`: a user's words, to be printed literally."""

    kind: Literal["variable", "number", "operator", "name", "text"]
    text: str


class Row(Struct, frozen=True):
    items: tuple[Formula, ...]


class Ratio(Struct, frozen=True):
    top: Formula
    bottom: Formula


class Root(Struct, frozen=True):
    body: Formula


class Script(Struct, frozen=True):
    base: Formula
    below: Formula | None = None
    above: Formula | None = None


class Fence(Struct, frozen=True):
    """`body` between a pair of brackets: (), [], {}, || or ‖‖."""

    left: str
    body: Formula
    right: str


class Bar(Struct, frozen=True):
    body: Formula


class Matrix(Struct, frozen=True):
    """Printed in round brackets."""

    rows: tuple[tuple[Formula, ...], ...]


class Value(Struct, frozen=True):
    """A number that the page has yet to spell in its own digits and language; formats never meet one.

    A `result` prints as 7/3 ≈ 2.33, a `term` as 7/3. A `factor` is a term bracketed when it is negative or a sum,
    and a `base` when it is anything but plain digits. A `ratio` prefers 1/2 to 0.5. An `object` number prints as
    the object's name where it has one.
    """

    number: Number
    role: Literal["result", "term", "factor", "base", "ratio", "object"] = "term"


Formula = Symbol | Row | Ratio | Root | Script | Fence | Bar | Matrix | Value

_TOKEN = re.compile(r"\\op\{[^}]*\}|\\[a-z]+|#[a-zA-Z]+|\d+|\S")
_FENCES = {r"\abs": ("|", "|"), r"\norm": ("‖", "‖"), r"\set": ("{", "}")}
_Build = Callable[[dict[str, Formula]], Formula]


def formula(source: str, /, **values: Formula | Number) -> Formula:
    return _compiled(source)({name: lift(value) for name, value in values.items()})


def lift(value: Formula | Number) -> Formula:
    return value if isinstance(value, Formula) else Value(value)


def joined(sign: str, items: Iterable[Formula | Number]) -> Formula:
    """a + b + c, or a, b, c."""
    between = Symbol("operator", sign)
    return Row(tuple(part for item in items for part in (between, lift(item)))[1:])


def point(coordinates: Iterable[Number]) -> Formula:
    """(3, 6); a single coordinate needs no brackets."""
    values = list(coordinates)
    return Value(values[0]) if len(values) == 1 else Fence("(", joined(",", values), ")")


def matrix(rows: Iterable[Iterable[Number]]) -> Formula:
    return Matrix(tuple(tuple(map(Value, row)) for row in rows))


@lru_cache(maxsize=1024)
def _compiled(source: str) -> _Build:
    return _sequence(_TOKEN.findall(source)[::-1], end=None)


def _sequence(tokens: list[str], end: str | None) -> _Build:
    parts: list[_Build] = []
    while (token := tokens[-1] if tokens else None) != end:
        if token is None:
            raise SyntaxError(f"a formula lacks its closing {end}")
        parts.append(_scripted(tokens))
    del tokens[-1:]
    return parts[0] if len(parts) == 1 else lambda values: Row(tuple([part(values) for part in parts]))


def _scripted(tokens: list[str]) -> _Build:
    base = _atom(tokens)
    scripts: dict[str, _Build] = {}
    while tokens and tokens[-1] in "_^":
        place = "below" if tokens.pop() == "_" else "above"
        scripts[place] = _atom(tokens)
    if not scripts:
        return base
    return lambda values: Script(base(values), **{place: part(values) for place, part in scripts.items()})


def _atom(tokens: list[str]) -> _Build:
    token = tokens.pop()
    if token == "{":
        return _sequence(tokens, "}")
    if token in ("(", "[", *_FENCES):
        left, right = _FENCES.get(token) or (token, ")" if token == "(" else "]")
        body = _atom(tokens) if token in _FENCES else _sequence(tokens, right)
        return lambda values: Fence(left, body(values), right)
    if token in (r"\frac", r"\sqrt", r"\bar"):
        first = _atom(tokens)
        if token == r"\frac":
            second = _atom(tokens)
            return lambda values: Ratio(first(values), second(values))
        return lambda values: (Root if token == r"\sqrt" else Bar)(first(values))
    if token[0] == "#":
        return lambda values: values[token[1:]]
    symbol = _symbol(token)
    return lambda values: symbol


def _symbol(token: str) -> Symbol:
    if token.startswith(r"\op"):
        return Symbol("name", token[4:-1])
    if token[0] == "\\":
        raise SyntaxError(f"a formula holds the unknown command {token}")
    if token.isdigit():
        return Symbol("number", token)
    return Symbol("variable", token) if token.isalpha() else Symbol("operator", "−" if token == "-" else token)
