"""Sentences about one problem in one language."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from tracer.documents.blocks import Inline, Text
from tracer.engine.steps import Comparison
from tracer.maths.formula import Fence, Formula, Symbol, Value, formula, joined, lift, point
from tracer.maths.grid import Grid, Ints, Quantity
from tracer.maths.surds import Surd
from tracer.pages.spelling import Speller
from tracer.pages.words import Words, merged
from tracer.problems.problem import Problem

_LONGEST_LIST = 40
_MOST_CLASSES, _MOST_COORDINATES = 20, 12  # of large data
_FAILED = {"<": ("", "≥", ">"), "≤": ("", "", ">"), ">": ("<", "≤", ""), "≥": ("<", "", "")}


class Voice:
    """Values become text by their type: a list is joined with commas and "and", a tuple is text already."""

    def __init__(self, problem: Problem | None, language: str, templates: Path | None = None) -> None:
        self.words, self.speller = Words(language, templates), Speller(problem, language)
        self.names = problem.names if problem else None
        self._hand_size = problem is None or problem.hand_size

    def phrase(self, key: str, /, **values: Any) -> Text:
        return self.words.fill(key, values, self.text, lambda source: self.maths(source, **values))

    def plain(self, key: str, /, **values: Any) -> str:
        """A phrase with no formula in it, for where only a string can stand."""
        return "".join(part for part in self.phrase(key, **values) if isinstance(part, str))

    def maths(self, source: str, /, **values: Any) -> Formula:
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

    def _listing(self, items: list[Any], last: str | None = "common.and") -> Text:
        if len(items) > _LONGEST_LIST:
            more = self.phrase("common.and_more", n=len(items) - _LONGEST_LIST // 2)
            return merged([*self.series(items[: _LONGEST_LIST // 2]), *more])
        texts = list(map(self.text, items))
        # A comma cannot part numbers where it is the decimal mark.
        numeric = any(not isinstance(item, str | int | np.integer) for item in items)
        comma = self.words["common.between_values" if numeric else "common.comma"]
        parts: list[Inline] = []
        for place, text in enumerate(texts):
            parts += [self.words[last] if last and place == len(items) - 1 else comma] if place else []
            parts += text
        return merged(parts)

    def series(self, items: Sequence[Any]) -> Text:
        """A list with no "and"."""
        return self._listing(list(items), None)

    @staticmethod
    def capital(text: Text) -> Text:
        first, *rest = text
        return (first[0].upper() + first[1:], *rest) if isinstance(first, str) else text

    def name(self, number: int) -> str:
        """An object, counted from 1."""
        return self.names[number - 1] if self.names else str(number)

    def objects(self, numbers: Sequence[int]) -> list[str]:
        shown = [self.name(number) for number in numbers[: _LONGEST_LIST + 1]]
        return shown + [""] * (len(numbers) - len(shown))  # a long list is only counted

    def group(self, numbers: Sequence[int] | Ints, longest: int = _LONGEST_LIST) -> str:
        """{1, 2, 5}"""
        names = [self.name(number) for number in numbers[:longest]]
        return "{" + ", ".join(names if len(numbers) <= longest else [*names[: longest // 3], "…"]) + "}"

    def pairs(self, pairs: Sequence[Any], members: Callable[[int], Any] = lambda number: [number]) -> list[str]:
        """1–2, or {1, 2}–5 where the ends are classes."""

        def end(number: int) -> str:
            inside = members(number)
            return self.name(number) if len(inside) == 1 else self.group(inside, 6)

        shown = ["–".join(map(end, pair)) for pair in pairs[: _LONGEST_LIST + 1]]
        return shown + [""] * (len(pairs) - len(shown))

    def point(self, grid: Grid, row: int) -> Formula:
        shown = [self.speller.number(grid.at(row, k)) for k in range(min(grid.shape[1], _MOST_COORDINATES))]
        if len(shown) == grid.shape[1]:
            return point(shown)
        return Fence("(", joined(",", [*shown, Symbol("operator", "…")]), ")")

    def centers(self, grid: Grid) -> Text:
        """N₁ = (3, 6), N₂ = (1, 6)"""
        return self._classes(len(grid), lambda j: self.maths("N_#j = #at", j=j, at=self.point(grid, j - 1)))

    def partition(self, labels: Ints, count: int = 0) -> Text:
        """S₁ = {1, 2}, S₂ = {3}; of large data, the sizes."""
        labels = np.abs(labels)

        def described(j: int) -> Formula | Text:
            members = np.flatnonzero(labels == j) + 1
            if not self._hand_size:
                return self.phrase("common.class_size", j=j, n=len(members))
            inside = joined(",", [Value(number, "object") for number in members.tolist()])
            return self.maths(r"S_#j = \set#inside" if len(members) else "S_#j = ∅", j=j, inside=inside)

        return self._classes(max(count, int(labels.max())), described)

    def _classes(self, count: int, described: Callable[[int], Formula | Text]) -> Text:
        shown = min(count, _LONGEST_LIST if self._hand_size else _MOST_CLASSES)
        more = self.phrase("common.and_more", n=count - shown) if shown < count else ()
        return self.series([described(j) for j in range(1, shown + 1)]) + more

    def test(self, test: Comparison) -> Formula:
        """A comparison as it came out: 6 > T = 5, or 2 < T = 4."""
        relation = test.relation if test.holds else _FAILED[test.relation][test.sign + 1]
        left, right = (
            self.maths(f"{symbol} = #value" if symbol else "#value", value=side)
            for symbol, side in ((test.left_symbol, test.left), (test.right_symbol, test.right))
        )
        return formula(f"#left {relation} #right", left=left, right=right)
