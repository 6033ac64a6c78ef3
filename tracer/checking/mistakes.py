"""From marked cells to mistakes: one for each slip, and one for each misconception however often it is used."""

from msgspec import Struct

from tracer.checking.judging import Mark, Marked
from tracer.checking.replay import Course, WrongTurn
from tracer.engine.steps import GOING_ON, Decision, Snapshot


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
        if isinstance(event, WrongTurn):
            if all(mistake.causes != (event.cause,) for mistake in mistakes):
                mistakes.append(Mistake(event.decision.round, (), (event.cause,), event.decision))
            continue
        for mark in event.marks:
            if mark.status == "wrong":
                mistake = shared.get(id(mark)) or _slip(event, mark)
                mistakes += [mistake] if mistake.cells[0][1] is mark else []
    ran_over = any(round > course.last_round for round, _ in course.unused)
    if ran_over and all(mistake.cause != GOING_ON[1] for mistake in mistakes):
        mistakes.append(Mistake(course.last_round, (), (GOING_ON[1],)))
    return mistakes


def _slip(table: Marked, mark: Mark) -> Mistake:
    """A rule that the rest of the table bears out goes before one that fits this cell by chance."""
    borne_out = [cause for cause in mark.causes if not table.against[cause]]
    causes = borne_out or ([mark.fault] if mark.fault else mark.causes)
    return Mistake(table.step.round, ((table.step, mark),), tuple(causes))


def _misconceptions(tables: list[Marked]) -> dict[int, Mistake]:
    """The mistake of each cell, by the cell's identity, where one cause explains several and most of their tables."""
    open_cells = [(table, mark) for table in tables for mark in table.marks if mark.status == "wrong" and mark.causes]
    shared: dict[int, Mistake] = {}
    while True:
        explained: dict[tuple[str, int], list[tuple[Marked, Mark]]] = {}
        for table, mark in open_cells:
            for cause in mark.causes:  # a wrong choice is a slip of one round, not a habit
                explained.setdefault((cause, table.step.round * (cause == "wrong-choice")), []).append((table, mark))
        support = {key: _support(key[0], cells) for key, cells in explained.items()}
        support = {key: value for key, value in support.items() if value[0] > 1 and sum(value) > 0}
        if not support:
            return shared
        best = max(support, key=support.__getitem__)
        cells = explained[best]
        same = [id(mark) for _, mark in cells]
        causes = tuple(
            key[0] for key in support if support[key] == support[best] and [id(m) for _, m in explained[key]] == same
        )
        mistake = Mistake(cells[0][0].step.round, tuple((table.step, mark) for table, mark in cells), causes)
        shared |= dict.fromkeys(same, mistake)
        open_cells = [(table, mark) for table, mark in open_cells if id(mark) not in shared]


def _support(cause: str, cells: list[tuple[Marked, Mark]]) -> tuple[int, int]:
    """How many wrong cells the cause explains, and minus how many cells of their tables speak against it."""
    return len(cells), -sum({id(table): table.against[cause] for table, _ in cells}.values())
