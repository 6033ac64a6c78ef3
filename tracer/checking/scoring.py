"""The score of a marked paper. docs/checking.md states the rule."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from tracer.checking.causes import WRONG_CHOICE
from tracer.checking.course import Course
from tracer.checking.marks import Mark, Marked
from tracer.checking.mistakes import Mistake
from tracer.maths.numbers import Number, rounded
from tracer.traces.run import Run

MISCONCEPTION_CAP = Fraction(1, 5)
WRONG_TURN = Fraction(1, 20)
FEW_SLIPS = 2  # a run that this many slips have cut short is not held to the key's length


def key_cells(key: Run, only: Collection[str] | None = None) -> Counter[str]:
    """How many cells of each table the key asks for."""
    counts: Counter[str] = Counter()
    for step in key:
        if step.role == "asked" and (only is None or step.table in only):
            counts[step.table] += int(step.new_cells().sum())
    return +counts


def shares(cells: Mapping[str, int], weights: Mapping[str, Number] | None, score: Number = 1) -> dict[str, Fraction]:
    """Each table's part of the score: by its weight, or without weights by its number of cells."""
    parts = {
        table: Fraction(count if weights is None else rounded(weights.get(table, 1), 12))
        for table, count in cells.items()
    }
    return {table: rounded(score, 12) * part / (sum(parts.values()) or 1) for table, part in parts.items()}


def share_earned(
    course: Course, mistakes: list[Mistake], guessed: set[Mark], key: Counter[str], weights: Mapping[str, Number] | None
) -> Fraction:
    if not any(table.written for table in course.tables):
        return Fraction(not key)  # a problem that asks for nothing cannot be got wrong
    own = cell_counts(course.tables)
    due = _cells_due(course, len(mistakes), bool(guessed), key)
    worth = {table: share / due[table] for table, share in shares(due, weights).items()}
    lost = due - own
    for table in course.tables:
        lost[table.step.table] += sum(not mark.earns or mark in guessed for mark in table.marks)
    loss = sum((worth[table] * count for table, count in (+lost).items()), Fraction(0))
    earned = max(1 - loss + sum(_refund(mistake, worth, guessed) for mistake in mistakes), Fraction(0))
    # A short paper keeps something for its right cells, however early it stops.
    return max(earned - WRONG_TURN * sum(not mistake.cells for mistake in mistakes), earned / 2)


def _cells_due(course: Course, mistakes: int, guessed: bool, key: Counter[str]) -> Counter[str]:
    """The cells that make up full marks: those of the student's own run, had it ended where it should."""
    own = cell_counts(course.tables)
    due = own if course.due is None else cell_counts(course.due)
    if guessed or mistakes + sum(len(table.having("blank", "review")) for table in course.tables) > FEW_SLIPS:
        due = due | key
    return Counter({**own, **due})


def _refund(mistake: Mistake, worth: Mapping[str, Fraction], guessed: set[Mark]) -> Fraction:
    """What is given back where many cells share one cause."""
    charges = [worth[step.table] for step, mark in mistake.cells if mark not in guessed]
    if len(charges) < 2:
        return Fraction(0)
    cap = charges[0] if mistake.cause == WRONG_CHOICE else MISCONCEPTION_CAP
    return max(sum(charges) - cap, Fraction(0))


def cell_counts(tables: Iterable[Marked]) -> Counter[str]:
    return Counter(table.step.table for table in tables for _ in table.marks)
