"""One reading of a paper: the way that the student is taken to have gone at each branch, and the marks on that way."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal

from msgspec import Struct, field

from tracer.checking.marks import Marked
from tracer.checking.paper import TableKey
from tracer.engine.steps import Decision

_HOPELESS = 12  # past this many slips with no cause, which tie a student took is not worth a search
PEN_SLIPS = 2  # with more wrong cells, a table was either gone on from or not, as a whole
_BLANK_COST = 0.4  # of a wrong cell's: three empty cells outweigh one wrong turn, so an early stop is seen as one


class WrongTurn(Struct, frozen=True):
    decision: Decision
    cause: str


class Fork(Struct, frozen=True):
    """A place where the paper does not say what the student went on from.

    That is a branch, a tie in a cell left blank, or a slip, which may have been only a slip of the pen.
    """

    position: int  # how many tables were marked before it
    round: int
    options: Callable[[], Iterable[tuple[Hashable, Any]]]  # each a fork's name and another answer to it
    kind: Literal["ending", "branch", "tie", "slip"]

    @property
    def sets_length(self) -> bool:
        return self.kind in ("ending", "slip")


class Course(Struct):
    unused: dict[TableKey, int]  # filled tables that the run never reached, with their numbers of cells
    events: list[Marked | WrongTurn] = field(default_factory=list)
    tables: list[Marked] = field(default_factory=list)
    forks: list[Fork] = field(default_factory=list)
    last_round: int = 0
    due: list[Marked] | None = None  # the tables of the run as it should have gone on, or stopped

    @property
    def wrong_turns(self) -> int:
        return len(self.events) - len(self.tables)

    @property
    def slips(self) -> int:
        """The wrong cells with no known cause."""
        return sum(not mark.causes for table in self.tables for mark in table.having("wrong"))

    def cost(self, empty_tables_count: bool) -> float:
        """How much of the paper this reading leaves unexplained."""
        wrong = sum(len(table.having("wrong")) + table.stray for table in self.tables)
        blank = sum(len(table.having("blank")) for table in self.tables if empty_tables_count or table.written)
        return wrong + _BLANK_COST * blank + sum(self.unused.values()) + self.wrong_turns

    def doubts(self, fork: Fork) -> bool:
        """Whether the work after a fork fails to bear out the way that was taken."""
        later = self.tables[fork.position :]
        unread = any(round >= fork.round for round, _ in self.unused)
        if fork.kind == "slip":
            return self._may_be_unused(self.tables[fork.position - 1], later, unread) and self.slips <= _HOPELESS
        next_written = next((place for place, table in enumerate(later) if table.written), len(later))
        near = later[: next_written + 1]
        if fork.kind == "tie":
            return any(table.having("wrong") for table in near) and self.slips <= _HOPELESS
        return unread or any(table.having("wrong", "blank") or table.stray for table in near)

    @staticmethod
    def _may_be_unused(slipped: Marked, later: list[Marked], unread: bool) -> bool:
        """The key's cells are never wrong, so it shows only in a run that goes another way, or beside a second slip."""
        if len(slipped.having("wrong")) <= PEN_SLIPS and any(table.having("wrong") for table in later):
            return True
        followed = any(table.having("follows") for table in later)
        return not followed and (unread or any(table.having("blank") for table in later))

    def is_mere_slip(self, fork: Fork) -> bool:
        """As against a misconception, which a student does go on from."""
        return fork.kind == "slip" and not any(mark.causes for mark in self.tables[fork.position - 1].marks)
