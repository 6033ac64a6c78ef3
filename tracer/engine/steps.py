"""The steps that a method yields. It continues from what it is sent back, never from its own value.

A `Snapshot` is answered with a grid of its shape, a `Decision` with a bool and a `Choice` with one of its options.
Which steps come next may depend only on those answers, so that two runs with the same answers keep in step.
Steps never change. Their evidence is held as functions, so a run pays only for what someone reads.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

import numpy as np
from msgspec import Struct

from tracer.maths.decisions import Contest, sign
from tracer.maths.formula import Formula
from tracer.maths.grid import Grid, Ints, Mask, Quantity
from tracer.maths.numbers import Number


class Axis(Struct, frozen=True):
    """What a table's rows or columns stand for. A `group` is a class named by its lowest object."""

    kind: Literal["object", "feature", "class", "center", "group", "rank", "word", "term", "pair", "single"]
    items: Sequence[Any] | Ints
    members: Callable[[int], Ints] | None = None  # a group's objects, from 1


SINGLE = Axis("single", (1,))


def numbered(kind: Literal["object", "feature", "class", "center", "rank"], count: int) -> Axis:
    return Axis(kind, range(1, count + 1))


Role = Literal["given", "shown", "optional", "asked"]
"""`given` tables are never rounded; `optional` ones are marked only where a student fills them in."""

Form = Literal["plain", "pairs", "symmetric", "ranking", "marks", "partition", "merge", "unordered"]
"""How a student may lay a table out differently; `tracer.checking.alignment` says what each allows."""

Rivals = Iterable[tuple[str, Grid]]


class Snapshot(Struct, frozen=True):
    """One table of one round."""

    round: int
    table: str
    rows: Axis
    columns: Axis
    grid: Grid
    role: Role = "asked"
    form: Form = "plain"
    filled: Callable[[], Mask] | None = None  # the cells that hold a value; by default all
    new: Callable[[], Mask] | None = None  # the cells that this round works out; by default the filled ones
    allowed: Callable[[int], Container[int] | None] | None = None  # a column's possible marks; None if measured
    working: Callable[[int, int], Formula | None] | None = None  # a cell's formula, with the numbers put in
    contest: Callable[[int, int], Contest | None] | None = None  # the search that settled a cell
    also: Callable[[], Iterable[Grid]] = tuple  # what other sound ways of working give
    rivals: Callable[[], Rivals] = tuple  # what known misconceptions give, by name
    limit: Quantity | None = None  # what every cell is compared with, where the method does that
    averaged: Callable[[], Iterable[Ints]] = tuple  # of a table of means: the objects, from 0, behind each row
    facts: Mapping[str, Any] = {}  # anything else that the narrative tells
    unrounded: Grid | None = None  # the values before hand rounding

    def filled_cells(self) -> Mask:
        return np.ones(self.grid.shape, dtype=bool) if self.filled is None else self.filled()

    def new_cells(self) -> Mask:
        return self.filled_cells() if self.new is None else self.new()

    def is_measured(self, column: int) -> bool:
        return self.allowed is None or self.allowed(column) is None

    def contests(
        self, within: tuple[int | None, int | None] = (None, None)
    ) -> Iterator[tuple[tuple[int, int], Contest]]:
        """Each new cell that a search settled, `within` the first rows and columns."""
        for i, j in np.argwhere(self.new_cells()[: within[0], : within[1]]).tolist() if self.contest else ():
            if self.contest and (contest := self.contest(i, j)):
                yield (i, j), contest

    def __repr__(self) -> str:
        return f"<Snapshot of round {self.round}, {self.table}: {len(self.grid)} × {self.grid.shape[1]}>"

    @property
    def values(self) -> tuple[tuple[Number | None, ...], ...]:
        """The exact cells, row by row, with None for an empty one."""
        filled = self.filled_cells().tolist()
        return tuple(tuple(self.grid[i, j] if on else None for j, on in enumerate(row)) for i, row in enumerate(filled))


_HOLDS = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}


class Comparison(Struct, frozen=True):
    """A test such as 6 > T = 5. The symbols are formula sources; `counts` says that both sides are counts."""

    left: Quantity
    relation: Literal["<", "≤", ">", "≥"]
    right: Quantity
    left_symbol: str = ""
    right_symbol: str = ""
    counts: bool = False

    @property
    def sign(self) -> int:
        return sign(self.left, self.right)

    @property
    def holds(self) -> bool:
        return self.sign in _HOLDS[self.relation]


class Decision(Struct, frozen=True):
    """A branch. With `causes`, a student may take it the wrong way: they name a wrong no and a wrong yes."""

    round: int
    name: str
    outcome: bool
    tests: tuple[Comparison, ...] = ()
    causes: tuple[str, str] | None = None
    subject: Any = None
    either: Callable[[], bool] = bool  # whether the student's own tables also bear out the other outcome


GOING_ON = ("stopped-early", "went-on-too-long")


class Choice(Struct, frozen=True):
    """A pick among candidates; any that ties with `outcome` is as right."""

    round: int
    name: str
    outcome: Any
    contest: Callable[[], Contest]
    subject: Any = None


def always(contest: Contest) -> Callable[[], Contest]:
    """For a `Choice` whose contest has already been held."""
    return lambda: contest


Step = Snapshot | Decision | Choice
_Returned = TypeVar("_Returned")
Steps = Generator[Step, Any, _Returned]


class Merge(Struct, frozen=True):
    a: int
    b: int
    height: Quantity


class Result(Struct, frozen=True, kw_only=True):
    """What a run ends with. A method fills in what applies."""

    labels: Ints | None = None
    marks: Ints | None = None
    centers: Grid | None = None
    rounds: int | None = None
    stop: str | None = None
    thresholds: tuple[Quantity, ...] | None = None
    merges: tuple[Merge, ...] | None = None
    criterion: Quantity | None = None
    matrix: Grid | None = None
    boundary: Mapping[str, Any] | None = None
    facts: Mapping[str, Any] = {}
