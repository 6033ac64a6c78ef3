"""The verdicts on cells and tables."""

from typing import Literal

from msgspec import Struct, field

from tracer.checking.paper import Entry, Place, TableKey
from tracer.engine.steps import Snapshot
from tracer.maths.grid import Quantity

Status = Literal["right", "follows", "wrong", "blank", "review"]


class Mark(Struct, eq=False):
    place: Place  # where the student wrote it
    cell: Place  # the snapshot's cell that it answers
    entry: Entry | None
    expected: Quantity
    status: Status
    source: Quantity | None = None  # the exact value that the entry stands for
    causes: tuple[str, ...] = ()  # the misconceptions that give this entry
    fault: str | None = None  # what is wrong, where that is certain

    @property
    def text(self) -> str:
        return self.entry.text if self.entry else ""

    @property
    def value(self) -> float:
        return self.entry.value if self.entry else float("nan")

    @property
    def earns(self) -> bool:
        return self.status in ("right", "follows")


class Marked(Struct, eq=False):
    step: Snapshot
    marks: list[Mark]
    stray: int = 0  # filled cells that the run did not ask for, though the key does, or that have no place
    against: dict[str, int] = field(default_factory=dict)  # for each cause, the cells that it does not explain

    def having(self, *statuses: Status) -> list[Mark]:
        return [mark for mark in self.marks if mark.status in statuses]

    @property
    def key(self) -> TableKey:
        return self.step.round, self.step.table

    @property
    def written(self) -> bool:
        return any(mark.entry for mark in self.marks)
