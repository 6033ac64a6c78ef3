"""Sentences about one problem in one language."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from tracer.documents.blocks import Inline, Text
from tracer.engine.steps import Comparison
from tracer.maths.formula import Formula, Value, formula, lift, point
from tracer.maths.grid import Grid, Quantity
from tracer.maths.surds import Surd
from tracer.pages.spelling import Speller
from tracer.pages.words import Words, merged
from tracer.problems.problem import Problem

_LONGEST_LIST = 40
_FAILED = {"<": ("", "=", ">"), "≤": ("", "", ">"), ">": ("<", "=", ""), "≥": ("<", "", "")}


class Voice:
    """Values become text by their type: a list is joined with commas and "and", a tuple is text already."""

    def __init__(self, problem: Problem | None, language: str, templates: Path | None = None) -> None:
        self.words, self.speller = Words(language, templates), Speller(problem, language)
        self.names = problem.names if problem else None

    def phrase(self, key: str, /, **values: Any) -> Text:
        return self.words.fill(key, values, self.text, lambda source: self._maths(source, values))

    def plain(self, key: str, /, **values: Any) -> str:
        """A phrase with no formula in it, for where only a string can stand."""
        return "".join(part for part in self.phrase(key, **values) if isinstance(part, str))

    def maths(self, source: str, /, **values: Any) -> Formula:
        return self._maths(source, values)

    def _maths(self, source: str, values: dict[str, Any]) -> Formula:
        used = {
            name: self._operand(value)
            for name, value in values.items()
            if f"#{name}" in source and not isinstance(value, list | tuple | str)
        }
        return self.speller.formula(formula(source, **used))

    def _operand(self, value: Any) -> Formula:
        if isinstance(value, Quantity):
            return Value(self.speller.number(value), "result")
        return lift(value.item() if isinstance(value, np.generic) else value)

    def text(self, value: Any) -> Text:
        match value:
            case str():
                return (value,)
            case tuple():
                return value
            case int() | np.integer():
                return (str(value).replace("-", "−"),)
            case list():
                return self._listing(value)
            case Quantity():
                return (self.speller.cell(self.speller.number(value)),)
            case Fraction() | Surd() | float():
                return (self.speller.formula(Value(value)),)
        return (self.speller.formula(value),)

    def _listing(self, items: list[Any], last: str = "common.and") -> Text:
        if len(items) > _LONGEST_LIST:
            more = self.phrase("common.and_more", n=len(items) - _LONGEST_LIST // 2)
            return merged([*self.series(items[: _LONGEST_LIST // 2]), *more])
        parts: list[Inline] = []
        for place, item in enumerate(items):
            parts += [self.words[last if place == len(items) - 1 else "common.comma"]] if place else []
            parts += self.text(item)
        return merged(parts)

    def series(self, items: Sequence[Any]) -> Text:
        """A list with no "and"."""
        return self._listing(list(items), "common.comma")

    def name(self, number: int) -> str:
        """An object, counted from 1."""
        return self.names[number - 1] if self.names else str(number)

    def objects(self, numbers: Sequence[int]) -> list[str]:
        shown = [self.name(number) for number in numbers[: _LONGEST_LIST + 1]]
        return shown + [""] * (len(numbers) - len(shown))  # a long list is only counted

    def group(self, numbers: Sequence[int], longest: int = _LONGEST_LIST) -> str:
        """{1, 2, 5}"""
        names = [self.name(number) for number in numbers[:longest]]
        return "{" + ", ".join(names if len(numbers) <= longest else [*names[: longest // 2], "…"]) + "}"

    def pairs(self, pairs: Sequence[Any], members: Callable[[int], Any] = lambda number: [number]) -> list[str]:
        """1–2, or {1, 2}–5 where the ends are classes."""

        def end(number: int) -> str:
            inside = members(number)
            return self.name(number) if len(inside) == 1 else self.group(inside, 6)

        shown = ["–".join(map(end, pair)) for pair in pairs[: _LONGEST_LIST + 1]]
        return shown + [""] * (len(pairs) - len(shown))

    def numbers(self, values: list[Any]) -> Text:
        """A list of numbers, which commas cannot part where they are the decimal mark."""
        between = "; " if self.speller.mark == "," else ", "
        return merged([part for value in values for part in (between, *self.text(value))][1:])

    def point(self, grid: Grid, row: int) -> Formula:
        shown = range(min(grid.shape[1], 12))
        spot = point(self.speller.number(grid.at(row, k)) for k in shown)
        return spot if grid.shape[1] <= 12 else formula("#spot …", spot=spot)

    def test(self, test: Comparison) -> Formula:
        """A comparison as it came out: 6 > T = 5, or 2 < T = 4."""
        relation = test.relation if test.holds else _FAILED[test.relation][test.sign + 1]
        left, right = (
            self.maths(f"{symbol} = #value" if symbol else "#value", value=side)
            for symbol, side in ((test.left_symbol, test.left), (test.right_symbol, test.right))
        )
        return formula(f"#left {relation} #right", left=left, right=right)
