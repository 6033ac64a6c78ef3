"""What each run goes on from, once a table is marked."""

from collections.abc import Container, Mapping

from tracer.checking.marks import Mark, Marked
from tracer.checking.paper import Place
from tracer.engine.steps import Snapshot
from tracer.maths.grid import Grid, Quantity, rounded_grid, rounding_error
from tracer.maths.numbers import Number

Changes = dict[Place, Number | Quantity]


def replies(
    table: Marked, own: tuple[Grid, Grid], guesses: Mapping[Place, int], unused: Container[Place], digits: int
) -> tuple[Grid, Grid]:
    """The two runs' own tables with the student's cells put in.

    `guesses` settle the ties in cells left blank, and `unused` are slips that the student did not go on from.
    """
    step, (exact, written) = table.step, own
    meant: Changes = dict(guesses)
    as_written: Changes = dict(guesses)
    for mark in table.marks:
        number = _usable(mark, step)
        if number is None or mark.place in unused:
            continue
        i, j = mark.expected.i, mark.expected.j
        for cell in ((i, j), (j, i)) if step.form == "pairs" else ((i, j),):
            as_written[cell] = number
            if mark.source is not mark.expected:
                meant[cell] = mark.source if mark.source and step.is_measured(j) else number
    reply = _changed(exact, meant)
    if step.form != "ranking" and not step.is_measured(exact.shape[1] - 1):
        return reply, reply  # marks steer the method, so both runs get the same
    base = exact if step.form in ("ranking", "merge") else written
    is_whole = len(as_written) == base.shape[0] * base.shape[1]
    return reply, _changed(base if is_whole else rounded_grid(base, digits), as_written)


def _usable(mark: Mark, step: Snapshot) -> Number | None:
    """None for a blank or an impossible cell, such as class 7 of 3, so that a method never sees nonsense."""
    number = mark.entry.number if mark.entry else None
    allowed = step.allowed(mark.expected.j) if step.allowed else None
    return number if allowed is None or (type(number) is int and number in allowed) else None


def _changed(grid: Grid, changes: Changes) -> Grid:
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
