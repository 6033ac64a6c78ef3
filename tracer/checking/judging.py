"""Marking one table.

The method runs twice, in step. The `exact` run goes on from the exact value of each right cell, the `written` run
from the cells just as they are written; both go on from a wrong cell as written. Either run can justify a cell.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby, pairwise, product

import numpy as np

from tracer.checking import causes
from tracer.checking.alignment import align
from tracer.checking.marks import Mark, Marked
from tracer.checking.overrides import Ruling
from tracer.checking.paper import Answer, Entry, Place
from tracer.checking.versions import Attempt, Version
from tracer.engine.steps import Snapshot
from tracer.errors import UnsolvableError
from tracer.maths.grid import Quantity, known


def tolerance(digits: int) -> float:
    """One unit of the last digit. With no decimals a whole unit is a slip, so the bound itself is out."""
    return 10.0**-digits * (1 + 1e-6 if digits else 1 - 1e-6)


class Judge:
    def __init__(
        self,
        steps: tuple[Snapshot, Snapshot],
        key: Snapshot | None,
        answer: Answer | None,
        digits: int,
        rulings: Mapping[Place, Ruling],
    ) -> None:
        self._steps, self._step, self._digits, self._rulings = steps, steps[0], digits, rulings
        self._new = self._step.new_cells()
        readings = {place: ruling for place, ruling in rulings.items() if isinstance(ruling, Entry)}
        self._aligned = align(answer, self._step, self._new, readings)
        self._attempt = Attempt(self._aligned.cells, self._step, self._new, tolerance(digits))
        self._key = None if key is None else Version(key.grid, key, self._attempt)
        self._key_asks = key.new_cells() if key is not None and key.grid.shape == self._new.shape else self._new
        self.exact, self.written = self._closest_versions()

    def _closest_versions(self) -> tuple[Version, Version]:
        """Each run's table, or else that of the other sound way of working which the student has taken."""
        exact, written = (Version(step.grid, step, self._attempt) for step in self._steps)
        pairs = [(exact, written)]
        if len(exact.hits | written.hits) < len(self._attempt.numbers):
            with suppress(UnsolvableError):
                ours, theirs = ([Version(grid, step, self._attempt) for grid in step.also()] for step in self._steps)
                # Rounding may make or break a tie, and then the two runs' other ways do not pair off.
                pairs += zip(ours, theirs, strict=True) if len(ours) == len(theirs) else [(v, v) for v in ours + theirs]
        return max(pairs, key=lambda pair: len(pair[0].hits | pair[1].hits))

    def marked(self) -> Marked:
        cells, step = self._attempt.cells, self._step
        # A cell may stay empty unless the key and both runs ask for it.
        due = (self._key_asks & self._steps[1].new_cells() & (step.role == "asked")).tolist()
        marks = [self._mark(i, j) for i, j in self._attempt.asked if cells[i][j] or due[i][j]]
        unasked = zip(*np.nonzero(self._key_asks & ~self._new), strict=True)
        table = Marked(step, marks, self._aligned.extra + sum(cells[i][j] is not None for i, j in unasked))
        if step.form == "symmetric":
            _charge_mirrors_once(table)
        if table.having("wrong"):
            causes.name_rivals(table, self._steps, self._attempt)
            causes.name_short_values(table, (self.exact, self.written), self._attempt, self._digits)
        if step.form == "ranking":
            self._check_order(marks)
        for mark in marks if self._rulings else ():
            verdict = self._rulings.get(mark.place)
            mark.status = verdict if isinstance(verdict, str) else mark.status
        return table

    def _mark(self, i: int, j: int) -> Mark:
        entry, key = self._attempt.cells[i][j], self._key
        place = (j, i) if (i, j) in self._aligned.mirrored else (i, j)
        mark = Mark(place, (self.exact.order[i], j), entry, Quantity(self.exact.grid, i, j), "wrong")
        if entry is None or entry.number is None:
            mark.status = "blank" if entry is None else "review"
            return mark
        is_measured = bool(self._attempt.slack[j])
        mark.source = mark.expected if (i, j) in self.exact.hits else self._other_source(i, j, entry, mark.expected)
        if mark.source is not None:
            is_keys = key and ((i, j) in key.hits or (is_measured and key.gives(i, j, self.exact.floats[i][j])))
            mark.status = "right" if is_keys else "follows"
        elif not is_measured and (nearest := self.exact.ties(i, j)) and abs(entry.value) not in nearest:
            mark.fault = "not-nearest"
        return mark

    def _other_source(self, i: int, j: int, entry: Entry, expected: Quantity) -> Quantity | None:
        """What justifies a cell that the exact run does not give."""
        if (i, j) in self.written.hits:
            return Quantity(self.written.grid, i, j)
        low, high = sorted((self.exact.floats[i][j], self.written.floats[i][j]))
        if self._attempt.slack[j] and low < entry.value < high:  # worked with more digits than were written down
            return expected
        if self._key and (i, j) in self._key.hits:
            return Quantity(self._key.grid, i, j)
        if not self._attempt.slack[j] and entry.value in self._ties(i, j):
            return known(int(entry.value))
        return None

    def _ties(self, i: int, j: int) -> list[int]:
        return sorted({*self.exact.ties(i, j), *self.written.ties(i, j)})

    def _check_order(self, marks: list[Mark]) -> None:
        """The distances of a ranking must fall. Rows with a slip in them are not charged again."""
        rows = (list(row) for _, row in groupby(marks, lambda mark: mark.place[0]))
        sound = [row for row in rows if len(row) == 3 and all(mark.earns for mark in row)]
        for (above, *_), (distance, number, _) in pairwise(sound):
            rises = distance.value > above.value + 2 * self._attempt.unit
            if rises and not (self._stands_as_in_key(above) and self._stands_as_in_key(distance)):
                number.status, number.fault, number.expected = "wrong", "not-sorted", self._step.grid.at(*number.place)
                return

    def _stands_as_in_key(self, mark: Mark) -> bool:
        row = mark.place[0]
        return self._key is not None and mark.status == "right" and row in self._key.order[row : row + 1]

    def open_ties(self) -> Iterator[tuple[Place, int]]:
        """The marks that tie in each cell where the student has written no number."""
        written = {(self.exact.order[i], j) for i, j, _ in self._attempt.numbers}
        for cell in self._attempt.asked:
            if cell not in written and len(tied := self._ties(*cell)) > 1:
                yield from product([cell], tied)


def _charge_mirrors_once(table: Marked) -> None:
    wrong = {mark.place: mark for mark in table.having("wrong")}
    for (i, j), mark in wrong.items():
        if i > j and (j, i) in wrong and wrong[j, i].entry == mark.entry:
            mark.status = "follows"
