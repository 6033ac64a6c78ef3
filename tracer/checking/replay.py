"""Running a method along a student's paper, and finding which way the student went at each branch."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from typing import Any

import numpy as np
from msgspec import Struct

from tracer import methods
from tracer.checking.course import PEN_SLIPS, Course, Fork, WrongTurn
from tracer.checking.judging import Judge
from tracer.checking.marks import Marked
from tracer.checking.overrides import Rulings
from tracer.checking.paper import Paper, TableKey, count
from tracer.checking.replies import replies
from tracer.engine.drivers import by_hand
from tracer.engine.steps import GOING_ON, Choice, Decision, Snapshot
from tracer.errors import UnsolvableError
from tracer.maths.grid import Grid
from tracer.problems.problem import Problem
from tracer.traces.run import Round

_MOST_TRIALS = 60
_MOST_SLIPS = 1000  # over all the trials: a paper of nonsense is no better read at the sixtieth try
_MOST_SUSPECTS = 3

Answers = Mapping[Hashable, Any]
"""The other ways taken: by a branch's name, by a table and a cell for a tie, or by a table for its unused slips."""
Branch = tuple[int, str, int]  # the round, the name, and how many of that name came before it in the round


class Case(Struct, frozen=True):
    problem: Problem
    key: Mapping[int, Round]
    only: Collection[str] | None
    paper: Paper
    rulings: Rulings

    def marks(self, table: str) -> bool:
        return self.only is None or table in self.only


def best_course(case: Case) -> Course:
    """Go through the doubtful forks in order, and keep any other answer that explains the paper better."""
    last_work = max((round for round, _ in case.paper), default=-1)
    answers: dict[Hashable, Any] = {}
    course, place, trials, slips = _course(case, answers), 0, 0, 0
    while place < len(course.forks):
        fork = course.forks[place]
        for name, answer in fork.options() if _is_open(fork, last_work) and course.doubts(fork) else ():
            if trials >= _MOST_TRIALS or slips >= _MOST_SLIPS:
                return course
            trial = _course(case, {**answers, name: answer})
            trials += 1
            slips += trial.slips
            ends_wrongly = fork.sets_length and trial.wrong_turns > course.wrong_turns
            if ends_wrongly and trial.unused.keys() - course.unused.keys():
                continue  # a student who has written more did not stop here
            gain = course.cost(fork.sets_length) - trial.cost(fork.sets_length)
            # A slip that nothing bears out is taken as unused, since that may only pay together with the next one.
            if gain > 0 or (gain == 0 and name not in answers and course.is_mere_slip(fork)):
                trial.due = course.due or (course.tables if ends_wrongly else None)
                course, answers[name] = trial, answer
        place += 1
    return course


def _is_open(fork: Fork, last_work: int) -> bool:
    """Past the student's last table there is nothing to go by, except that they may have stopped."""
    return fork.round <= last_work + (fork.kind == "ending")


def _course(case: Case, answers: Answers) -> Course:
    """A table on which the method cannot go on, such as a singular matrix, gives way to the expected one."""
    distrusted: set[TableKey] = set()
    for _ in range(_MOST_SUSPECTS + 1):
        replay = _Replay(case, answers, distrusted)
        try:
            return replay.run()
        except (UnsolvableError, ArithmeticError):
            suspects = [table for table in replay.course.tables if table.key not in distrusted]
            suspects.sort(key=lambda table: bool(table.having("wrong")))
            distrusted.update(table.key for table in suspects[-1:])
    return _Replay(case, answers, None).run()


class _Replay:
    """One run along the paper. With `distrusted` None, it goes on from none of the student's tables."""

    def __init__(self, case: Case, answers: Answers, distrusted: Collection[TableKey] | None) -> None:
        self._case, self._answers, self._distrusted = case, answers, distrusted
        self._branches: Counter[tuple[int, str]] = Counter()
        self.course = Course({key: count(answer.cells) for key, answer in case.paper.items() if case.marks(key[1])})

    def run(self) -> Course:
        method = methods.find(self._case.problem.method)
        exact, written = method.start(self._case.problem), method.start(self._case.problem)
        sent: tuple[Any, Any] = (None, None)
        try:
            with np.errstate(all="ignore"):
                while True:
                    sent = self._answer(exact.send(sent[0]), written.send(sent[1]))
        except StopIteration:
            return self.course

    def _answer(self, exact: Any, written: Any) -> tuple[Any, Any]:
        if type(exact) is not type(written):
            raise UnsolvableError("the two runs have parted")
        self.course.last_round = exact.round
        if isinstance(exact, Snapshot):
            return self._table(exact, written)
        name = exact.round, exact.name, self._branches[exact.round, exact.name]
        self._branches[name[:2]] += 1
        reply = (self._decision if isinstance(exact, Decision) else self._choice)(exact, written, name)
        return reply, reply

    def _fork(self, kind: Any, options: Any) -> None:
        self.course.forks.append(Fork(len(self.course.tables), self.course.last_round, options, kind))

    def _table(self, exact: Snapshot, written: Snapshot) -> tuple[Grid, Grid]:
        case, key, digits = self._case, (exact.round, exact.table), self._case.problem.digits
        trusted = self._distrusted is not None and key not in self._distrusted
        self.course.unused.pop(key, None)
        if exact.role in ("given", "shown"):
            return exact.grid, (by_hand(written, digits) if trusted else exact).grid
        keys = case.key[exact.round].tables.get(exact.table) if exact.round in case.key else None
        answer = case.paper.get(key) if case.marks(exact.table) else None
        judge = Judge((exact, written), keys, answer, digits, case.rulings.cells.get(key, {}))
        table = judge.marked()
        if case.marks(exact.table):
            _excuse_copies(table, self.course.tables)
            self.course.events.append(table)
            self.course.tables.append(table)
        if slips := tuple(mark.place for mark in table.having("wrong")):
            each = [(place,) for place in slips] if 1 < len(slips) <= PEN_SLIPS else []
            self._fork("slip", lambda: [(key, unused) for unused in (slips, *each)])
        if exact.contest and table.having("blank", "review"):
            self._fork("tie", lambda: (((key, cell), mark) for cell, mark in judge.open_ties()))
        if not trusted:
            return exact.grid, exact.grid
        guesses = {name[1]: mark for name, mark in self._answers.items() if isinstance(name, tuple) and name[0] == key}
        return replies(table, (judge.exact.grid, judge.written.grid), guesses, self._answers.get(key, ()), digits)

    def _choice(self, exact: Choice, written: Choice, name: Branch) -> Any:
        def tied() -> list[Any]:
            return list(dict.fromkeys([*exact.contest().tied, *written.contest().tied]))

        self._fork("tie", lambda: ((name, option) for option in tied() if option != exact.outcome))
        return self._answers[name] if name in self._answers and self._answers[name] in tied() else exact.outcome

    def _decision(self, exact: Decision, written: Decision, name: Branch) -> bool:
        outcome: bool = self._answers.get(name, exact.outcome)
        if exact.causes or written.outcome != exact.outcome:
            self._fork("ending" if exact.causes == GOING_ON else "branch", lambda: [(name, not exact.outcome)])
        if outcome in (exact.outcome, written.outcome) or exact.either() or written.either():
            return outcome
        if not exact.causes:
            return exact.outcome
        if not self._is_keys(name, outcome):
            at_the_limit = any(test.sign == 0 and not test.counts and test.right_symbol for test in exact.tests)
            self.course.events.append(WrongTurn(exact, "strict-inequality" if at_the_limit else exact.causes[outcome]))
        return outcome

    def _is_keys(self, name: Branch, outcome: bool) -> bool:
        """A student who made a slip, but did not go on from it, rightly turns as the key does."""
        round, branch, earlier = name
        keys = self._case.key[round].branches(branch)[earlier:] if round in self._case.key else []
        strayed = any(table.having("follows") for table in self.course.tables if table.step.round == round)
        return bool(keys) and keys[0].outcome == outcome and not strayed


def _excuse_copies(table: Marked, earlier: list[Marked]) -> None:
    """A mark table is copied out each round, and a slip in it is charged only the first time."""
    if table.step.form != "marks":
        return
    before = next((each.marks for each in reversed(earlier) if each.step.form == "marks"), [])
    slips = {(mark.place, mark.value) for mark in before if mark.status != "right" and mark.value}
    for mark in table.having("wrong"):
        if not mark.causes and (mark.place, mark.value) in slips:
            mark.status = "follows"
