"""From marked cells to mistakes: one for each slip, and one for each misconception however often it is used."""

from msgspec import Struct

from tracer.checking.causes import WRONG_CHOICE
from tracer.checking.course import Course, WrongTurn
from tracer.checking.marks import Mark, Marked
from tracer.engine.steps import GOING_ON, Decision, Snapshot

_Cells = list[tuple[Marked, Mark]]


class Mistake(Struct, frozen=True):
    """A wrong cell, several with one cause, or a wrong turn (which has no cells)."""

    round: int
    cells: tuple[tuple[Snapshot, Mark], ...] = ()
    causes: tuple[str, ...] = ()  # where more than one fits, none is certain
    decision: Decision | None = None

    @property
    def cause(self) -> str | None:
        return self.causes[0] if len(self.causes) == 1 else None


def find_mistakes(course: Course) -> list[Mistake]:
    """In the order of the work."""
    shared = _misconceptions(course.tables)
    mistakes: list[Mistake] = []
    for event in course.events:
        if not isinstance(event, WrongTurn):
            found = ((mark, shared.get(mark) or _slip(event, mark)) for mark in event.having("wrong"))
            mistakes += [mistake for mark, mistake in found if mistake.cells[0][1] is mark]
        elif all(mistake.cause != event.cause for mistake in mistakes):
            mistakes.append(Mistake(event.decision.round, (), (event.cause,), event.decision))
    ran_over = any(round > course.last_round for round, _ in course.unused)
    if ran_over and all(mistake.cause != GOING_ON[1] for mistake in mistakes):
        mistakes.append(Mistake(course.last_round, (), (GOING_ON[1],)))
    return mistakes


def _slip(table: Marked, mark: Mark) -> Mistake:
    """A rule that the rest of the table bears out goes before one that fits this cell by chance."""
    borne_out = tuple(cause for cause in mark.causes if not table.against[cause])
    return Mistake(table.step.round, ((table.step, mark),), borne_out or ((mark.fault,) if mark.fault else mark.causes))


def _misconceptions(tables: list[Marked]) -> dict[Mark, Mistake]:
    """The mistake of each cell, where one cause explains several cells and most of their tables."""
    cells = [(table, mark) for table in tables for mark in table.having("wrong") if mark.causes]
    shared: dict[Mark, Mistake] = {}
    while habits := _habits([(table, mark) for table, mark in cells if mark not in shared]):
        best = max(habits, key=lambda habit: habit.support)
        causes = tuple(habit.cause for habit in habits if (habit.cells, habit.support) == (best.cells, best.support))
        mistake = Mistake(best.cells[0][0].step.round, tuple((table.step, mark) for table, mark in best.cells), causes)
        shared |= {mark: mistake for _, mark in best.cells}
    return shared


class _Habit(Struct, frozen=True):
    cause: str
    cells: _Cells

    @property
    def support(self) -> tuple[int, int]:
        """How many wrong cells the cause explains, and minus how many cells of their tables speak against it."""
        return len(self.cells), -sum(table.against[self.cause] for table in {table for table, _ in self.cells})


def _habits(cells: _Cells) -> list[_Habit]:
    habits: dict[tuple[str, int], _Habit] = {}
    for table, mark in cells:
        for cause in mark.causes:
            round = table.step.round if cause == WRONG_CHOICE else 0  # a wrong choice is a slip of one round
            habits.setdefault((cause, round), _Habit(cause, [])).cells.append((table, mark))
    return [habit for habit in habits.values() if len(habit.cells) > 1 and sum(habit.support) > 0]
