"""One question of one paper, marked. It keeps what reports need and lets the runs go, since a class may be large."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from tracer.checking.marks import Mark, Marked, Status
from tracer.checking.mistakes import Mistake
from tracer.engine.steps import GOING_ON, Axis, Snapshot
from tracer.maths.numbers import Rational, rounded
from tracer.problems.problem import Problem
from tracer.traces.export import decimal_text, plain

SCORE_DIGITS = 2


class Copy(Struct, frozen=True):
    """The student's own table: the text and the status of each cell that was marked."""

    caption: str
    rows: Axis
    columns: Axis
    cells: tuple[tuple[tuple[str, Status] | None, ...], ...]


def copy_of(table: Marked) -> Copy:
    step, cells = table.step, {mark.place: (mark.text, mark.status) for mark in table.marks}
    height, width = step.grid.shape
    rows = tuple([tuple([cells.get((i, j)) for j in range(width)]) for i in range(height)])
    return _shared(Copy(step.facts.get("caption", step.table), _settled(step.rows), _settled(step.columns), rows))


@lru_cache(maxsize=1024)
def _shared(copy: Copy) -> Copy:
    """Most of a class's tables are alike, and one of each is enough."""
    return copy


def _settled(axis: Axis) -> Axis:
    """The same axis, but one that can be hashed and does not hold on to its run."""
    items = tuple(axis.items.tolist() if hasattr(axis.items, "tolist") else axis.items)
    members: Any = axis.members and {item: axis.members(item) for item in items}.get
    return Axis(axis.kind, items, members)


class Marking(Struct, frozen=True, eq=False, kw_only=True):
    problem: Problem
    score: Rational
    mistakes: Sequence[Mistake]
    review: Sequence[tuple[Snapshot, Mark]]
    follows: int
    blank: int
    undone: int  # cells of the rounds after an early stop
    tables: Sequence[tuple[int, Copy]]  # each with its round
    overridden: bool
    withheld: bool  # some right work earns nothing, since it follows from guesses

    @property
    def max_score(self) -> Rational:
        return rounded(self.problem.score, SCORE_DIGITS)

    def data(self) -> dict[str, Any]:
        return {
            "score": plain(self.score),
            "max_score": plain(self.max_score),
            "follows": self.follows,
            "blank": self.blank,
            "review": [self._cell(*cell) for cell in self.review],
            "mistakes": list(map(self._mistake, self.mistakes)),
        }

    def _cell(self, step: Snapshot, mark: Mark) -> dict[str, Any]:
        expected = decimal_text(mark.expected.exact, self.problem.digits)
        return _spot(step.round, step.table, mark.place[0] + 1, mark.place[1] + 1, mark.text, expected)

    def _mistake(self, mistake: Mistake) -> dict[str, Any]:
        spot = self._cell(*mistake.cells[0]) if mistake.cells else _turn(mistake)
        return spot | {"cause": mistake.cause, "possible_causes": list(mistake.causes), "cells": len(mistake.cells)}


def _spot(round: int, table: str, row: int | None, column: int | None, given: str, expected: str) -> dict[str, Any]:
    return {"round": round, "table": table, "row": row, "column": column, "given": given, "expected": expected}


def _turn(mistake: Mistake) -> dict[str, Any]:
    decision = mistake.decision
    if decision is None:  # rounds past the last that the method can have
        return _spot(mistake.round, "go_on", None, None, "go on", "stop")
    words = ("stop", "go on") if decision.causes == GOING_ON else ("no", "yes")
    return _spot(mistake.round, decision.name, None, None, words[not decision.outcome], words[bool(decision.outcome)])
