"""A finished run of a method."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from math import prod
from operator import attrgetter

from msgspec.structs import replace

from tracer import methods
from tracer.engine.drivers import drive
from tracer.engine.steps import Choice, Decision, Result, Snapshot, Step
from tracer.methods.pieces.means import squared_error
from tracer.problems.problem import Problem
from tracer.traces.loading import blaming
from tracer.traces.progress import Progress, silently

OPENING_ROUNDS = 2  # a long run keeps the rounds up to this one, and its last


class Round:
    """The steps of one round. Templates read its tables as attributes: `round.d`, `round.Pm`."""

    def __init__(self, number: int, steps: Iterable[Step]) -> None:
        self.number, self.steps = number, tuple(steps)

    @cached_property
    def tables(self) -> dict[str, Snapshot]:
        return {step.table: step for step in self.steps if isinstance(step, Snapshot)}

    def __getitem__(self, table: str) -> Snapshot:
        return self.tables[table]

    def __contains__(self, table: str) -> bool:
        return table in self.tables

    def branches(self, *names: str) -> list[Decision | Choice]:
        return [step for step in self.steps if not isinstance(step, Snapshot) and step.name in names]

    def branch(self, name: str, subject: object = None) -> Decision | Choice | None:
        return next((step for step in self.branches(name) if subject in (None, step.subject)), None)


class Run:
    """Iterating gives the snapshots. A large run does not keep them all, and runs again to give them."""

    def __init__(self, problem: Problem, progress: Progress = silently) -> None:
        self.problem = problem
        opening: list[Round] = []
        closing: deque[Round] = deque(maxlen=None if problem.hand_size else 2)
        self.cells = 0  # in all the tables, so that output past a limit is refused before any is made
        with blaming(problem.origin):
            for round in progress(self._run(), problem.method):
                (opening if round.number <= OPENING_ROUNDS else closing).append(round)
                self.cells += sum(prod(step.grid.shape) for step in round.steps if isinstance(step, Snapshot))
        self.kept = (*opening, *closing)

    def _steps(self) -> Generator[Step, None, None]:
        problem = self.problem
        digits = problem.digits if problem.rounding == "each-step" else None
        self._result = yield from drive(methods.find(problem.method).start(problem), digits)

    def _run(self) -> Iterator[Round]:
        return (Round(number, steps) for number, steps in groupby(self._steps(), attrgetter("round")))

    @cached_property
    def result(self) -> Result:
        result = self._result
        if result.criterion is not None or result.labels is None or self.problem.is_matrix:
            return result
        return replace(result, criterion=squared_error(self.problem.data, result.labels))

    def rounds(self) -> Iterator[Round]:
        complete = self.kept[-1].number - self.kept[0].number + 1 == len(self.kept)
        return iter(self.kept) if complete else self._run()

    def __iter__(self) -> Iterator[Snapshot]:
        return (step for round in self.rounds() for step in round.tables.values())
