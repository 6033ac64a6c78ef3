"""The score of a marked paper. docs/checking.md states the rule."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from tracer.checking.judging import Marked
from tracer.checking.mistakes import Mistake
from tracer.checking.replay import Course
from tracer.maths.numbers import Number, rounded
from tracer.traces.run import Run

MISCONCEPTION_CAP = Fraction(1, 5)
WRONG_TURN = Fraction(1, 20)
FEW_SLIPS = 2  # a run that this many slips have cut short is not held to the key's length
_MANY_SLIPS = 4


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
    course: Course, mistakes: list[Mistake], guessed: set[int], key: Counter[str], weights: Mapping[str, Number] | None
) -> Fraction:
    if not any(table.written for table in course.tables):
        return Fraction(0)
    own = _cells(course.tables)
    due = own if course.due is None else _cells(course.due)
    faults = len(mistakes) + sum(table.count("blank", "review") for table in course.tables)
    if faults > FEW_SLIPS or guessed:
        due = due | key
    due = due + Counter({table: count for table, count in own.items() if table not in due})
    worth = {table: share / due[table] for table, share in shares(due, weights).items()}

    lost = Counter({table: max(due[table] - own[table], 0) for table in due})
    for table in course.tables:
        lost[table.step.table] += sum(m.status not in ("right", "follows") or id(m) in guessed for m in table.marks)
    loss = sum((worth[table] * count for table, count in lost.items()), Fraction(0))
    for mistake in mistakes:
        charges = [worth[step.table] for step, mark in mistake.cells if id(mark) not in guessed]
        if not mistake.cells:
            loss += WRONG_TURN
        elif len(charges) > 1:
            loss -= sum(charges) - min(
                sum(charges), charges[0] if mistake.cause == "wrong-choice" else MISCONCEPTION_CAP
            )
    return max(1 - loss, Fraction(0))


def _cells(tables: Iterable[Marked]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for table in tables:
        counts[table.step.table] += len(table.marks)
    return +counts


def guesswork(tables: list[Marked], mistakes: list[Mistake]) -> set[int]:
    """The cells, by identity, that earn nothing: from the first guessed table on, every table that is not the key's."""
    slips = Counter(mistake.cells[0][0].table for mistake in mistakes if mistake.cells)
    by_name: dict[str, list[Marked]] = {}
    for table in tables:
        by_name.setdefault(table.step.table, []).append(table)
    invented = {name for name, group in by_name.items() if _is_filler(group) or _is_foreign(group, slips[name])}
    guessed: set[int] = set()
    for table in tables:
        name = table.step.table
        starts = _is_filler([table]) or (name in invented and table.count("wrong"))
        one_value = guessed and _is_uniform(by_name[name])
        if starts or one_value or (guessed and table.count("right") < len(table.marks)):
            guessed |= set(map(id, table.marks))
    return guessed


def _is_foreign(tables: list[Marked], slips: int) -> bool:
    """Mostly wrong for no common cause: made up, or copied from another variant."""
    cells = sum(len(table.marks) for table in tables)
    return slips >= _MANY_SLIPS and 2 * (slips + sum(table.count("blank") for table in tables)) > cells


def _is_filler(tables: list[Marked]) -> bool:
    """One value, or one row, over and over, which no misconception explains."""
    wrong = [mark for table in tables for mark in table.marks if mark.status == "wrong"]
    return len(wrong) > 1 and any(set(mark.causes) <= {"too-few-digits"} for mark in wrong) and _is_uniform(tables)


def _is_uniform(tables: list[Marked]) -> bool:
    rows: dict[tuple[int, int], list[float]] = {}
    for table in tables:
        for mark in table.marks:
            if mark.entry and mark.entry.number is not None:
                rows.setdefault((table.step.round, mark.place[0]), []).append(mark.entry.value)
    values = [value for row in rows.values() for value in row]
    one_row = len(tables) == 1 and len(rows) > 1 and len(set(map(tuple, rows.values()))) == 1
    return len(values) > 1 and (len(set(values)) == 1 or one_row)
