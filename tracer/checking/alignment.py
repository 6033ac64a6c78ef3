"""Lining a student's table up with the method's, allowing for each layout that is as good (`Snapshot.form`)."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from tracer.checking.paper import Answer, Cells, Entry, Place, count
from tracer.engine.steps import Axis, Snapshot
from tracer.maths.grid import Grid, Mask, Whole

_ZERO = Entry("0", 0, 0.0)


class Aligned(Struct, frozen=True):
    cells: Cells  # in the shape of the snapshot
    extra: int = 0  # filled cells that have no place in it
    mirrored: frozenset[Place] = frozenset()  # cells that the student wrote below the diagonal


def align(answer: Answer | None, step: Snapshot, new: Mask, readings: Mapping[Place, Entry]) -> Aligned:
    """`readings` are what the teacher says that some of the cells hold."""
    answer = answer or Answer(())
    cells = _by_position(answer.cells, new) if answer.rows is None else _by_label(answer, step)
    extra = count(answer.cells) - count(cells)
    if readings:
        cells = [[readings.get((i, j), cell) for j, cell in enumerate(row)] for i, row in enumerate(cells)]
    if step.form == "marks" and count(cells) and not any(cell and cell.number == 0 for cell in cells[0]):
        cells = [[cell or _ZERO for cell in cells[0]]]  # who writes no zeros leaves the unmarked objects empty
    if step.form == "symmetric":
        cells = [[cell or cells[j][i] for j, cell in enumerate(row)] for i, row in enumerate(cells)]
    if step.form == "pairs":
        return _one_triangle(cells, step.grid.approx.tolist(), extra)
    return Aligned(cells, extra if step.form != "ranking" else 0)


def _picked(cells: Cells, rows: Sequence[int | None], columns: Sequence[int | None]) -> Cells:
    def cell(i: int | None, j: int | None) -> Entry | None:
        return cells[i][j] if i is not None and j is not None and i < len(cells) and j < len(cells[i]) else None

    return [[cell(i, j) for j in columns] for i in rows]


def _by_position(cells: Cells, new: Mask) -> Cells:
    """The whole table, only the rows and columns that are new, or either of these turned on its side."""
    height, width = new.shape
    shape = (len(cells), max(map(len, cells), default=0))
    rows, columns = np.flatnonzero(new.any(axis=1)).tolist(), np.flatnonzero(new.any(axis=0)).tolist()
    if shape != (height, width) and shape == (width, height):
        return [list(column) for column in zip(*_picked(cells, range(width), range(height)), strict=True)]
    only_new_rows = shape[0] == len(rows)
    only_new_columns = shape[1] == len(columns) and (shape[0] != shape[1] or new.sum() == 1)
    down = _places(rows if only_new_rows else range(height), range(height))
    return _picked(cells, down, _places(columns if only_new_columns else range(width), range(width)))


def _places(written: Sequence[Any], wanted: Iterable[Any]) -> list[int | None]:
    places = {item: place for place, item in enumerate(written)}
    return [places.get(item) for item in wanted]


def _by_label(answer: Answer, step: Snapshot) -> Cells:
    def places(written: Sequence[Any] | None, axis: Axis) -> list[int | None]:
        return [0] if len(axis.items) == 1 == len(written or ()) else _places(written or (), axis.items)

    cells = answer.cells
    if step.form == "ranking":  # rows for marked objects, at the distance 0, are no mistake
        unmarked = step.grid.approx[:, 1]
        cells = [row for row in cells if not _is_at_a_prototype(row, unmarked)]
    return _picked(cells, places(answer.rows, step.rows), places(answer.columns, step.columns))


def _is_at_a_prototype(row: Sequence[Entry | None], unmarked: Container[float]) -> bool:
    distance, number, *_ = row
    return bool(distance and number and distance.value == 0 and number.value not in unmarked)


def _one_triangle(cells: Cells, expected: list[list[float]], extra: int) -> Aligned:
    """Either triangle will do. Where both are filled in, a slip in either counts, once."""
    pairs = [(i, j) for i in range(len(cells)) for j in range(i + 1, len(cells))]
    upper, lower = [cells[i][j] for i, j in pairs], [cells[j][i] for i, j in pairs]
    for side, other in ((lower, upper), (upper, lower)):
        if len(pairs) > 1 and any(other) and all(cell and cell.number == 0 for cell in side):
            side[:] = [None] * len(pairs)  # zeros as padding
    folded: list[list[Entry | None]] = [[None] * len(cells) for _ in cells]
    mirrored = set()
    for (i, j), above, below in zip(pairs, upper, lower, strict=True):
        if below and (not above or abs(below.value - expected[i][j]) > abs(above.value - expected[i][j])):
            mirrored.add((i, j))
        folded[i][j] = below if (i, j) in mirrored else above
    return Aligned(folded, extra, frozenset(mirrored))


def arrange(grid: Grid, step: Snapshot, cells: Cells, unit: float) -> tuple[Grid, Sequence[int]]:
    """A right table in the student's own order and numbering, and which of its rows each row was."""
    order: Sequence[int] = range(len(grid))
    if grid.shape != (len(cells), len(cells[0])):
        return grid, order
    if step.form in ("ranking", "unordered"):
        order = _row_order(grid.approx.tolist(), cells, unit, by=1 if step.form == "ranking" else None)
        return (grid if order == sorted(order) else grid.take(order)), order
    if step.form == "partition":
        return _renumbered(grid, cells[0], step.allowed and step.allowed(0)), order
    if step.form == "merge" and cells[0][0] and cells[0][1] and _is_turned(grid, cells[0][0], cells[0][1]):
        turned = [1, 0, 2]
        return Grid((1, 3), lambda: grid.approx[:, turned], lambda _, j: grid[0, turned[j]], grid.error), order
    return grid, order


def _is_turned(merge: Grid, first: Entry, second: Entry) -> bool:
    a, b = merge.approx[0, :2]
    return bool((first.value == b) + (second.value == a) > (first.value == a) + (second.value == b))


def _row_order(rows: list[list[float]], cells: Cells, unit: float, by: int | None) -> list[int]:
    """Rows that agree in full pair off first, then those that agree in the column `by`; the rest keep their order."""

    def agrees(i: int, k: int, columns: Sequence[int]) -> bool:
        return all((cell := cells[i][j]) and abs(cell.value - rows[k][j]) <= (unit if j != by else 0) for j in columns)

    order: dict[int, int] = {}
    for columns in [range(len(rows[0]))] if by is None else [(by, 0), (by,)]:
        for i in range(len(rows)):
            free = (k for k in (i, *range(len(rows))) if k not in order.values() and agrees(i, k, columns))
            if i not in order and (k := next(free, None)) is not None:
                order[i] = k
    rest = (k for k in range(len(rows)) if k not in set(order.values()))
    return [order[i] if i in order else next(rest) for i in range(len(rows))]


def _renumbered(grid: Grid, marks: Sequence[Entry | None], allowed: Container[int] | None) -> Grid:
    """Each class takes the number that the student gave to most of its members."""
    labels = grid.ints()[0].tolist()
    votes = Counter(
        (own, mark.number)
        for own, mark in zip(labels, marks, strict=True)
        if mark and type(mark.number) is int and mark.number in (allowed or ())
    )
    numbers: dict[int, Any] = {}
    for own, theirs in sorted(votes, key=lambda pair: (-votes[pair], pair[0] != pair[1])):
        if own not in numbers and theirs not in numbers.values():
            numbers[own] = theirs
    for own in sorted(set(labels) - set(numbers)):
        numbers[own] = next(n for n in (own, *range(1, len(labels) + 2)) if n not in numbers.values())
    return Whole(np.array([numbers[own] for own in labels]))
