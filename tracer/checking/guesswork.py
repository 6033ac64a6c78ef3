"""Tables that were not worked out. What follows from them is easy, or is another problem's, and earns nothing."""

from collections import Counter

from tracer.checking.causes import TOO_FEW_DIGITS
from tracer.checking.marks import Mark, Marked
from tracer.checking.mistakes import Mistake

_MANY_SLIPS = 4


def guesswork(tables: list[Marked], mistakes: list[Mistake]) -> set[Mark]:
    """The cells that earn nothing: from the first guessed table on, those of every table that is not the key's."""
    if not mistakes:
        return set()
    slips = Counter(mistake.cells[0][0].table for mistake in mistakes if mistake.cells)
    by_name: dict[str, list[Marked]] = {}
    for table in tables:
        by_name.setdefault(table.step.table, []).append(table)
    invented = {name for name, group in by_name.items() if _is_filler(group) or _is_foreign(group, slips[name])}
    guessed: set[Mark] = set()
    for table in tables:
        name = table.step.table
        starts = _is_filler([table]) or (name in invented and table.having("wrong"))
        comes_free = guessed and (_is_uniform([table]) or _is_uniform(by_name[name]))  # even if it is the key's
        if starts or comes_free or (guessed and len(table.having("right")) < len(table.marks)):
            guessed.update(table.marks)
    return guessed


def _is_foreign(tables: list[Marked], slips: int) -> bool:
    """Mostly wrong for no common cause: made up, or copied from another variant."""
    cells = sum(len(table.marks) for table in tables)
    return slips >= _MANY_SLIPS and 2 * (slips + sum(len(table.having("blank")) for table in tables)) > cells


def _is_filler(tables: list[Marked]) -> bool:
    """One value, or one row, over and over, which no misconception explains."""
    wrong = [mark for table in tables for mark in table.having("wrong")]
    return len(wrong) > 1 and any(set(mark.causes) <= {TOO_FEW_DIGITS} for mark in wrong) and _is_uniform(tables)


def _is_uniform(tables: list[Marked]) -> bool:
    rows: dict[tuple[int, int], list[float]] = {}
    for table in tables:
        for mark in table.having("right", "follows", "wrong"):
            rows.setdefault((table.step.round, mark.place[0]), []).append(mark.value)
    values = [value for row in rows.values() for value in row]
    one_row = len(tables) == 1 and len(rows) > 1 and len(set(map(tuple, rows.values()))) == 1
    return len(values) > 1 and (len(set(values)) == 1 or one_row)
