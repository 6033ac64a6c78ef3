"""Marking one table.

The method runs twice, in step. The `exact` run goes on from the exact value of each right cell, the `written` run
from the cells just as they are written; both go on from a wrong cell as written. Either run can justify a cell.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Literal

import numpy as np
from msgspec import Struct, field

from tracer.checking.alignment import Aligned, Place, align, arrange
from tracer.checking.overrides import Ruling
from tracer.checking.paper import Answer, Entry
from tracer.engine.steps import Snapshot
from tracer.errors import UnsolvableError
from tracer.maths.grid import Grid, Quantity, known, rounded_grid, rounding_error
from tracer.maths.numbers import Number

Status = Literal["right", "follows", "wrong", "blank", "review"]


class Mark(Struct):
    """The verdict on one cell."""

    place: Place  # where the student wrote it
    cell: Place  # the snapshot's cell that it answers
    entry: Entry | None
    expected: Quantity
    status: Status
    source: Quantity | None = None  # the exact value that the entry stands for
    causes: list[str] = field(default_factory=list)  # the misconceptions that give this entry
    fault: str | None = None  # what is wrong, where that is certain


class Marked(Struct):
    step: Snapshot
    marks: list[Mark]
    stray: int = 0  # filled cells that the run did not ask for, though the key does, or that have no place
    against: dict[str, int] = field(default_factory=dict)  # for each cause, the cells that it does not explain

    def count(self, *statuses: Status) -> int:
        return sum(mark.status in statuses for mark in self.marks)

    @property
    def written(self) -> bool:
        return any(mark.entry for mark in self.marks)


def tolerance(digits: int) -> float:
    """One unit of the last digit. With no decimals a whole unit is a slip, so the bound itself is out."""
    return 10.0**-digits * (1 + 1e-6 if digits else 1 - 1e-6)


class _Version:
    """A table that would be right, set out like the student's."""

    def __init__(self, grid: Grid, step: Snapshot, aligned: Aligned, unit: float) -> None:
        self.step = step
        self.grid, self.order = arrange(grid, step, aligned.cells, unit)
        self.floats: list[list[float]] = self.grid.approx.tolist()

    def gives(self, i: int, j: int, value: float, slack: float) -> bool:
        if i >= len(self.floats) or j >= len(self.floats[i]):
            return False
        return abs(value - self.floats[i][j]) <= slack + 1e-13 * abs(value)

    def ties(self, i: int, j: int) -> list[int]:
        contest = self.step.contest(self.order[i], j) if self.step.contest else None
        return contest.tied if contest else []


class Judge:
    def __init__(
        self,
        exact: Snapshot,
        written: Snapshot,
        key: Snapshot | None,
        answer: Answer | None,
        digits: int,
        rulings: Mapping[Place, Ruling],
    ) -> None:
        self._steps, self._digits, self._unit = (exact, written), digits, tolerance(digits)
        new = exact.new_cells()
        self._aligned = align(answer, exact, new) if answer else Aligned([[None] * new.shape[1] for _ in new])
        self._verdicts = _settle(self._aligned, rulings)
        self._slack = [self._unit if exact.is_measured(j) else 0.0 for j in range(new.shape[1])]
        self._asked = [(i, j) for i, j in np.argwhere(new).tolist()]
        self._filled = [
            (i, j, cell.value)
            for i, j in self._asked
            if (cell := self._aligned.cells[i][j]) and cell.number is not None
        ]
        self._key = None if key is None else self._version(key.grid, key)
        self._own = self._closest_versions()
        self._key_asks = key.new_cells() if key is not None and key.grid.shape == new.shape else new
        self._optional = ~(self._key_asks & written.new_cells()) if exact.role == "asked" else np.ones_like(new)
        self._stray = sum(self._aligned.cells[i][j] is not None for i, j in np.argwhere(self._key_asks & ~new).tolist())

    def _version(self, grid: Grid, step: Snapshot) -> _Version:
        return _Version(grid, step, self._aligned, self._unit)

    def _misses(self, versions: Iterable[_Version | None]) -> int:
        known_right = [version for version in versions if version]
        return sum(not any(v.gives(i, j, value, self._slack[j]) for v in known_right) for i, j, value in self._filled)

    def _closest_versions(self) -> tuple[_Version, _Version]:
        """Each run's table, or else that of the other sound way of working which the student has taken."""
        exact, written = self._steps
        best = self._version(exact.grid, exact), self._version(written.grid, written)
        if not self._misses(best):
            return best
        pairs = [best]
        with suppress(UnsolvableError):
            ours, theirs = ([self._version(grid, step) for grid in step.also()] for step in self._steps)
            pairs += zip(ours, theirs, strict=True) if len(ours) == len(theirs) else []
            pairs += [(version, version) for version in (*ours, *theirs)] if len(ours) != len(theirs) else []
        return min(pairs, key=self._misses)

    def marked(self) -> Marked:
        marks = [self._mark(i, j) for i, j in self._asked if self._aligned.cells[i][j] or not self._optional[i, j]]
        table = Marked(self._steps[0], marks, self._stray + self._aligned.extra)
        if self._steps[0].form == "symmetric":
            _charge_mirrors_once(marks)
        if table.count("wrong"):
            self._explain(table)
        if self._steps[0].form == "ranking":
            self._check_order(marks)
        for mark in marks if self._verdicts else ():
            mark.status = self._verdicts.get(mark.place, mark.status)
        return table

    def _mark(self, i: int, j: int) -> Mark:
        exact, written = self._own
        entry, slack, key = self._aligned.cells[i][j], self._slack[j], self._key
        place = (j, i) if (i, j) in self._aligned.mirrored else (i, j)
        mark = Mark(place, (exact.order[i], j), entry, Quantity(exact.grid, i, j), "wrong")
        if entry is None or entry.number is None:
            mark.status = "blank" if entry is None else "review"
            return mark
        value, a, b = entry.value, exact.floats[i][j], written.floats[i][j]
        is_key = key is not None and key.gives(i, j, value, slack)
        if exact.gives(i, j, value, slack):
            mark.source = mark.expected
        elif written.gives(i, j, value, slack):
            mark.source = Quantity(written.grid, i, j)
        elif slack and min(a, b) < value < max(a, b):  # worked with more digits than were written down
            mark.source = mark.expected
        elif key is not None and is_key:
            mark.source = Quantity(key.grid, i, j)
        elif not slack and (value in exact.ties(i, j) or value in written.ties(i, j)):
            mark.source = known(entry.number)
        if mark.source is not None:
            only_rounding = slack and key is not None and key.gives(i, j, a, slack)
            mark.status = "right" if is_key or only_rounding else "follows"
        elif not slack and abs(value) not in (nearest := exact.ties(i, j)) and nearest:
            mark.fault = "not-nearest"
        return mark

    def _explain(self, table: Marked) -> None:
        """Find the misconceptions that give the wrong cells."""
        wrong = [
            (mark, mark.expected.i, mark.expected.j, mark.entry.value)
            for mark in table.marks
            if mark.status == "wrong" and mark.entry
        ]
        best: dict[str, tuple[int, int, _Version]] = {}
        for step in (
            self._steps
            if self._steps[0].grid.approx.tobytes() != self._steps[1].grid.approx.tobytes()
            else self._steps[:1]
        ):
            for cause, grid in step.rivals():
                with suppress(UnsolvableError):
                    rival = self._version(grid, step)
                    explained = sum(rival.gives(i, j, value, self._slack[j]) for _, i, j, value in wrong)
                    if explained > best.get(cause, (0,))[0]:
                        best[cause] = explained, self._misses([rival]), rival
        for cause, (_, misses, rival) in best.items():
            if cause == "wrong-choice" and misses:
                continue
            table.against[cause] = misses
            for mark, i, j, value in wrong:
                if rival.gives(i, j, value, self._slack[j]):
                    mark.causes.append(cause)
                    mark.source = mark.source or Quantity(rival.grid, i, j)
        for mark, i, j, value in wrong:
            if self._slack[j] and _is_cut_short(value, [v.floats[i][j] for v in self._own], self._digits):
                mark.causes.append("too-few-digits")
                mark.source = mark.source or mark.expected
        table.against["too-few-digits"] = sum(
            bool(self._slack[j]) and value != round(value, self._digits - 1) for _, j, value in self._filled
        )

    def _check_order(self, marks: list[Mark]) -> None:
        """The distances of a ranking must fall. Rows with a slip in them are not charged again."""
        rows: dict[int, list[Mark]] = {}
        for mark in marks:
            rows.setdefault(mark.place[0], []).append(mark)
        sound = [row for row in rows.values() if len(row) == 3 and all(m.status in ("right", "follows") for m in row)]
        for above, row in pairwise(sound):
            i, j = row[1].place
            as_key = self._key is not None and all(
                self._key.order[each[0].place[0]] == each[0].place[0] and each[0].status == "right"
                for each in (above, row)
            )
            if (
                row[0].entry
                and above[0].entry
                and row[0].entry.value > above[0].entry.value + 2 * self._unit
                and not as_key
            ):
                row[1].status, row[1].fault = "wrong", "not-sorted"
                row[1].expected = self._steps[0].grid.at(i, j)
                return

    def replies(self, table: Marked, guesses: Mapping[Place, int]) -> tuple[Grid, Grid]:
        """What to send back to each run. A blank or an impossible cell gives way to the expected one."""
        exact = self._steps[0]
        changes: tuple[dict[Place, Number | Quantity], dict[Place, Number | Quantity]] = (dict(guesses), dict(guesses))
        for mark in table.marks:
            i, j = cell = mark.expected.i, mark.expected.j
            number = mark.entry.number if mark.entry else None
            allowed = exact.allowed(j) if exact.allowed else None
            if number is None or (allowed is not None and (type(number) is not int or number not in allowed)):
                continue
            for place in (cell, (j, i)) if exact.form == "pairs" else (cell,):
                changes[1][place] = number
                if mark.source is not mark.expected:
                    changes[0][place] = number if mark.source is None or allowed is not None else mark.source
        if not exact.is_measured(exact.grid.shape[1] - 1) and exact.form != "ranking":
            both = _changed(self._own[0].grid, changes[0])  # marks steer the method, so both runs get the same
            return both, both
        own = self._own[1].grid if exact.form not in ("ranking", "merge") else self._own[0].grid
        rounded = own if len(changes[1]) >= len(self._asked) else rounded_grid(own, self._digits)
        return _changed(self._own[0].grid, changes[0]), _changed(rounded, changes[1])

    def open_ties(self, table: Marked | None) -> Callable[[], dict[Place, Sequence[int]]]:
        """The ties in cells that the student has not written down."""
        written = {mark.cell for mark in table.marks if mark.entry} if table else set()
        cells = [cell for cell in self._asked if cell not in written] if self._steps[0].contest else []

        def ties(i: int, j: int) -> list[int]:
            return sorted({*self._own[0].ties(i, j), *self._own[1].ties(i, j)})

        return lambda: {cell: tied for cell in cells if len(tied := ties(*cell)) > 1}


def _settle(aligned: Aligned, rulings: Mapping[Place, Ruling]) -> dict[Place, Status]:
    """Write the teacher's readings into the table, and return the verdicts."""
    for (i, j), ruling in rulings.items():
        row, column = (j, i) if (j, i) in aligned.mirrored else (i, j)
        if isinstance(ruling, Entry) and row < len(aligned.cells) and column < len(aligned.cells[row]):
            aligned.cells[row][column] = ruling
    return {place: ruling for place, ruling in rulings.items() if not isinstance(ruling, Entry)}


def _changed(grid: Grid, changes: Mapping[Place, Number | Quantity]) -> Grid:
    if not changes:
        return grid
    floats = grid.approx.copy()
    for place, value in changes.items():
        floats[place] = float(value)

    def exact(i: int, j: int) -> Number:
        value = changes.get((i, j))
        return grid[i, j] if value is None else value.exact if isinstance(value, Quantity) else value

    errors = (value.grid.error for value in changes.values() if isinstance(value, Quantity))
    return Grid(grid.shape, lambda: floats, exact, max(grid.error, rounding_error(floats), *errors))


def _is_cut_short(value: float, expected: list[float], digits: int) -> bool:
    """Whether the value is the right one, rounded or cut to fewer digits than were asked for."""
    return any(
        value == round(value, fewer) and abs(value - right) < 10.0**-fewer * (1 - 1e-6 if fewer else 0.5 + 1e-9)
        for fewer in range(digits)
        for right in expected
    )


def _charge_mirrors_once(marks: list[Mark]) -> None:
    wrong = {mark.place: mark.entry for mark in marks if mark.status == "wrong"}
    for mark in marks:
        i, j = mark.place
        if i > j and mark.status == "wrong" and wrong.get((j, i)) == mark.entry:
            mark.status = "follows"
