"""Which misconceptions give a table's wrong cells."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tracer.checking.marks import Mark, Marked
from tracer.checking.versions import Attempt, Version
from tracer.engine.steps import Snapshot
from tracer.errors import UnsolvableError
from tracer.maths.grid import Quantity

WRONG_CHOICE, TOO_FEW_DIGITS = "wrong-choice", "too-few-digits"


def name_rivals(table: Marked, steps: Sequence[Snapshot], attempt: Attempt) -> None:
    """A cause may give several tables, such as one for each wrong divisor: the one that explains most stands for it."""
    wrong = {(mark.expected.i, mark.expected.j): mark for mark in table.having("wrong")}
    best: dict[str, tuple[tuple[int, int], Version]] = {}
    for cause, rival in _rivals(steps, attempt):
        fit = len(rival.hits & wrong.keys()), -rival.misses
        if fit[0] and (cause not in best or fit > best[cause][0]) and not (cause == WRONG_CHOICE and rival.misses):
            best[cause] = fit, rival
    for cause, (_, rival) in best.items():
        table.against[cause] = rival.misses
        for cell in rival.hits & wrong.keys():
            _blame(wrong[cell], cause, Quantity(rival.grid, *cell))


def name_short_values(table: Marked, right: Sequence[Version], attempt: Attempt, digits: int) -> None:
    for mark in table.having("wrong"):
        i, j = mark.expected.i, mark.expected.j
        if attempt.slack[j] and any(_is_cut_short(mark.value, version.floats[i][j], digits) for version in right):
            _blame(mark, TOO_FEW_DIGITS, mark.expected)
    measured = (value for _, j, value in attempt.numbers if attempt.slack[j])
    table.against[TOO_FEW_DIGITS] = sum(value != round(value, digits - 1) for value in measured)


def _rivals(steps: Sequence[Snapshot], attempt: Attempt) -> Iterator[tuple[str, Version]]:
    for step in steps:
        for cause, grid in step.rivals():
            with suppress(UnsolvableError):
                yield cause, Version(grid, step, attempt)


def _blame(mark: Mark, cause: str, source: Quantity) -> None:
    mark.causes += (cause,)
    mark.source = mark.source or source


def _is_cut_short(value: float, right: float, digits: int) -> bool:
    """Whether the value is the right one, rounded or cut to fewer digits than were asked for."""
    return any(
        value == round(value, fewer) and abs(value - right) < 10.0**-fewer * (1 - 1e-6 if fewer else 0.5 + 1e-9)
        for fewer in range(digits)
    )
