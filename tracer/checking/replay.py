"""Running a method along a student's paper, and finding which way the student went at each branch."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import Any, Literal

import numpy as np
from msgspec import Struct, field

from tracer import methods
from tracer.checking.judging import Judge, Marked
from tracer.checking.overrides import Rulings
from tracer.checking.paper import Paper, TableKey
from tracer.engine.drivers import by_hand
from tracer.engine.steps import GOING_ON, Choice, Decision, Snapshot, Step
from tracer.errors import UnsolvableError
from tracer.traces.run import Run

_MOST_TRIALS = 60
_HOPELESS = 12  # past this many slips with no cause, which tie a student took is not worth a search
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
    kind: Literal["ending", "branch", "tie", "slip"] = "tie"


class Course(Struct):
    """One reading of a paper."""

    events: list[Marked | WrongTurn] = field(default_factory=list)
    tables: list[Marked] = field(default_factory=list)
    forks: list[Fork] = field(default_factory=list)
    unused: dict[TableKey, int] = field(default_factory=dict)  # filled tables that the run never reached
    last_round: int = 0
    due: list[Marked] | None = None  # the tables of the run as it should have gone on, or stopped

    def cost(self, blanks_count: bool) -> float:
        wrong = sum(table.count("wrong") + table.stray for table in self.tables)
        blank = sum(table.count("blank") for table in self.tables if blanks_count or table.written)
        return wrong + _BLANK_COST * blank + sum(self.unused.values()) + len(self.events) - len(self.tables)

    def doubts(self, fork: Fork) -> bool:
        """Whether the work after a fork fails to bear out the way that was taken."""
        later = self.tables[fork.position :]
        unread = any(round >= fork.round for round, _ in self.unused)
        slips = sum(mark.status == "wrong" and not mark.causes for table in self.tables for mark in table.marks)
        if fork.kind in ("tie", "slip") and slips > _HOPELESS:
            return False
        if fork.kind == "slip":  # only its taking the run another way tells, since the key's cells are never wrong
            return not any(t.count("follows") for t in later) and (unread or any(t.count("blank") for t in later))
        for table in later:
            if table.count("wrong") or (fork.kind != "tie" and (table.count("blank") or table.stray)):
                return True
            if table.written:
                break
        return fork.kind != "tie" and unread


class Replayer:
    def __init__(self, key: Run, paper: Paper, only: Collection[str] | None, rulings: Rulings) -> None:
        self._problem, self._paper, self._only, self._rulings = key.problem, paper, only, rulings
        self._key = {round.number: round for round in key.rounds()}
        self._distrusted: set[TableKey] = set()
        self._last_work = max((round for round, _ in paper), default=-1)

    def best_course(self) -> Course:
        """Go through the doubtful forks in order, and keep any other answer that explains the paper better."""
        answers: dict[Hashable, Any] = {}
        course, place, trials = self._course(answers), 0, 0
        while place < len(course.forks) and trials < _MOST_TRIALS:
            fork = course.forks[place]
            whole = fork.kind in ("ending", "slip")
            for name, answer in fork.options() if fork.round <= self._last_work and course.doubts(fork) else ():
                trial = self._course({**answers, name: answer})
                trials += 1
                if trial.cost(whole) < course.cost(whole):
                    turned = len(trial.events) - len(trial.tables) > len(course.events) - len(course.tables)
                    trial.due = course.due or (course.tables if whole and turned else None)
                    course, answers[name] = trial, answer
            place += 1
        return course

    def _course(self, answers: Mapping[Hashable, Any]) -> Course:
        """A table on which the method cannot go on, such as a singular matrix, gives way to the expected one."""
        self._distrusted.clear()
        while True:
            course = Course(
                unused={key: answer.count for key, answer in self._paper.items() if self._is_marked(key[1])}
            )
            try:
                with np.errstate(all="ignore"):
                    self._follow(course, answers)
                return course
            except (UnsolvableError, ArithmeticError):
                suspects = sorted(course.tables[::-1], key=lambda table: not table.count("wrong"))
                keys = [(table.step.round, table.step.table) for table in suspects]
                if _EVERY_TABLE in self._distrusted:
                    raise
                self._distrusted.add(next((key for key in keys if key not in self._distrusted), _EVERY_TABLE))

    def _is_marked(self, table: str) -> bool:
        return self._only is None or table in self._only

    def _follow(self, course: Course, answers: Mapping[Hashable, Any]) -> None:
        method = methods.find(self._problem.method)
        runs = method.start(self._problem), method.start(self._problem)
        replies: tuple[Any, Any] = (None, None)
        branches: dict[tuple[int, str], int] = {}
        while True:
            try:
                exact: Step = runs[0].send(replies[0])
                written: Any = runs[1].send(replies[1])
            except StopIteration:
                return
            if not isinstance(exact, written.__class__):
                raise UnsolvableError("the two runs have parted")
            course.last_round = exact.round
            if isinstance(exact, Snapshot):
                replies = self._table(course, exact, written, answers)
            else:
                count = branches[exact.round, exact.name] = branches.get((exact.round, exact.name), -1) + 1
                take = self._decision if isinstance(exact, Decision) else self._choice
                reply = take(course, exact, written, (exact.round, exact.name, count), answers)
                replies = reply, reply

    def _table(
        self, course: Course, exact: Snapshot, written: Snapshot, answers: Mapping[Hashable, Any]
    ) -> tuple[Any, Any]:
        key, digits = (exact.round, exact.table), self._problem.digits
        trusted = key not in self._distrusted and _EVERY_TABLE not in self._distrusted
        if exact.role in ("given", "shown"):
            return exact.grid, (by_hand(written, digits) if trusted else exact).grid
        round = self._key.get(exact.round)
        marking = self._is_marked(exact.table)
        judge = Judge(
            exact,
            written,
            round.tables.get(exact.table) if round else None,
            self._paper.get(key) if marking else None,
            digits,
            self._rulings.cells.get(key, {}),
        )
        table = judge.marked()
        if marking:
            _excuse_copies(table, course.tables)
            course.unused.pop(key, None)
            course.events.append(table)
            course.tables.append(table)
        if table.count("wrong"):
            course.forks.append(Fork(len(course.tables), exact.round, lambda: [(key, "unused")], "slip"))
            trusted &= key not in answers
        if exact.contest and table.count("blank", "review"):
            ties = judge.open_ties(table)
            options = lambda: (((key, cell), mark) for cell, tied in ties().items() for mark in tied)  # noqa: E731
            course.forks.append(Fork(len(course.tables), exact.round, options))
        guesses = {name[1]: mark for name, mark in answers.items() if isinstance(name, tuple) and name[0] == key}
        return judge.replies(table, guesses) if trusted else (exact.grid, exact.grid)

    def _choice(
        self, course: Course, exact: Choice, written: Choice, name: Any, answers: Mapping[Hashable, Any]
    ) -> Any:
        def tied() -> list[Any]:
            return list(dict.fromkeys([*exact.contest().tied, *written.contest().tied]))

        options = lambda: ((name, option) for option in tied() if option != exact.outcome)  # noqa: E731
        course.forks.append(Fork(len(course.tables), exact.round, options))
        return answers[name] if name in answers and answers[name] in tied() else exact.outcome

    def _decision(
        self, course: Course, exact: Decision, written: Decision, name: Any, answers: Mapping[Hashable, Any]
    ) -> bool:
        outcome: bool = answers.get(name, exact.outcome)
        if exact.causes or written.outcome != exact.outcome:
            options = lambda: [(name, not exact.outcome)]  # noqa: E731
            course.forks.append(
                Fork(len(course.tables), exact.round, options, "ending" if exact.causes == GOING_ON else "branch")
            )
        if outcome in (exact.outcome, written.outcome) or exact.either() or written.either():
            return outcome
        if not exact.causes:
            return exact.outcome
        if not self._is_keys(name, outcome, course):
            at_the_limit = any(test.sign == 0 and not test.counts and test.right_symbol for test in exact.tests)
            turn = WrongTurn(exact, "strict-inequality" if at_the_limit else exact.causes[outcome])
            course.events.append(turn)
        return outcome

    def _is_keys(self, name: tuple[int, str, int], outcome: bool, course: Course) -> bool:
        """A student who made a slip, but did not go on from it, rightly turns as the key does."""
        round, branch, count = name
        keys = self._key[round].branches(branch)[count:] if round in self._key else []
        strayed = any(table.count("follows") for table in course.tables if table.step.round == round)
        return bool(keys) and keys[0].outcome == outcome and not strayed


_EVERY_TABLE = (-1, "")


def _excuse_copies(table: Marked, earlier: list[Marked]) -> None:
    """A mark table is copied out each round, and a slip in it is charged only the first time."""
    before = next((t for t in reversed(earlier) if t.step.table == table.step.table), None)
    if before is not None and before.step.form == "marks":
        slips = {
            mark.place: mark.entry
            for mark in before.marks
            if mark.status != "right" and mark.entry and mark.entry.number
        }
        for mark in table.marks:
            if (
                mark.status == "wrong"
                and not mark.causes
                and slips.get(mark.place) == mark.entry
                and table.step.form == "marks"
            ):
                mark.status = "follows"
