"""Tables that were not worked out. What follows from them is easy, or is another problem's, and earns nothing."""

from collections import Counter

from tracer.checking.causes import TOO_FEW_DIGITS
from tracer.checking.marks import Mark, Marked
from tracer.checking.mistakes import Mistake

_MANY_FAULTS = 4


def guesswork(tables: list[Marked], mistakes: list[Mistake]) -> set[Mark]:
    """The cells that earn nothing: a table filled with one value, and what follows once a table has been guessed."""
    slips = Counter(mistake.cells[0][0].table for mistake in mistakes if mistake.cells)
    if not slips:
        return set()
    by_name: dict[str, list[Marked]] = {}
    for table in tables:
        by_name.setdefault(table.step.table, []).append(table)
    fillers = {name for name, group in by_name.items() if _is_filler(group)}
    foreign = {name for name, group in by_name.items() if _is_foreign(group, slips[name])}
    guessed: set[Mark] = set()
    filled_in = made_up = False
    for table in tables:
        name = table.step.table
        is_filler = name in fillers or _is_filler([table])
        filled_in |= is_filler
        made_up |= name in foreign and bool(table.having("wrong"))
        # After a filler, a table of one value comes free, even where it is the key's.
        comes_free = filled_in and (_is_uniform([table]) or _is_uniform(by_name[name]))
        # Where a table follows from guesses, its other cells agree with the key only by chance.
        if is_filler or comes_free or ((filled_in or made_up) and table.having("follows")):
            guessed.update(table.marks)
    return guessed


def _is_foreign(tables: list[Marked], slips: int) -> bool:
    """Mostly wrong for no common cause. Blanks count too, or rubbing out wrong cells would raise the score."""
    faults = slips + sum(len(table.having("blank")) for table in tables)
    return slips > 1 and faults >= _MANY_FAULTS and 2 * faults > sum(len(table.marks) for table in tables)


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
