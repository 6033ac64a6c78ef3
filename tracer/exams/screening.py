"""Whether a drawn problem is fair to work by hand, as its own steps tell."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct

from tracer import methods
from tracer.engine.drivers import drive, finish
from tracer.engine.steps import Choice, Decision, Result, Snapshot, Step
from tracer.maths.decisions import Contest, sign
from tracer.maths.grid import Quantity
from tracer.maths.numbers import rounded
from tracer.problems.problem import Problem

TIE = "no ties"
CLOSE_CALL = "no decision too close to call at these `digits`"
EMPTY_CLASS = "no empty class"
CYCLE = "no cycle"
HAND_ROUNDING = "the same course with hand rounding as with exact values"


class Trial(Struct, frozen=True):
    steps: list[Step]
    result: Result

    @property
    def tables(self) -> list[Snapshot]:
        return [step for step in self.steps if isinstance(step, Snapshot)]

    @property
    def rounds(self) -> int:
        return self.result.rounds or max((table.round for table in self.tables if table.role == "asked"), default=0)

    @property
    def classes(self) -> int:
        return 0 if self.result.labels is None else int(self.result.labels.max())


def attempt(problem: Problem, by_hand: bool = False) -> Trial:
    steps: list[Step] = []
    run = drive(methods.find(problem.method).start(problem), problem.digits if by_hand else None)
    return Trial(steps, finish(run, steps.append))


def unfairness(problem: Problem, trial: Trial) -> str | None:
    """The first constraint that the problem breaks."""
    if trial.result.stop == "cycle":
        return CYCLE
    if any(table.facts.get("empty") for table in trial.tables):
        return EMPTY_CLASS
    for a, b in _comparisons(trial.steps):
        if abs(float(a) - float(b)) < 2 * 10.0**-problem.digits * (1 + 1e-6):
            if b is a or not sign(a, b):
                return TIE
            # Each may be a unit off and still be marked right; but values that need no rounding are safe.
            apart = abs(rounded(a.exact - b.exact, problem.digits + 6)) * 10**problem.digits >= 2
            if not apart and any(rounded(side.exact, problem.digits) != side.exact for side in (a, b)):
                return CLOSE_CALL
    return None if _course(trial) == _course(attempt(problem, by_hand=True)) else HAND_ROUNDING


def _comparisons(steps: list[Step]) -> Iterator[tuple[Quantity, Quantity]]:
    """Every two values whose order decided something."""
    for step in steps:
        if isinstance(step, Decision):
            yield from ((test.left, test.right) for test in step.tests if not test.counts)
        elif isinstance(step, Choice):
            yield from _closest(step.contest())
        else:
            yield from (pair for _, contest in step.contests() for pair in _closest(contest))
            if step.limit is not None:
                yield from ((step.grid.at(i, j), step.limit) for i, j in np.argwhere(step.new_cells()).tolist())


def _closest(contest: Contest) -> Iterator[tuple[Quantity, Quantity]]:
    best = contest.best
    other = best if len(contest.tied) > 1 else contest.runner_up
    if other is not None:
        yield best, other


def _course(trial: Trial) -> list[Any]:
    """All that a run decided: its branches, and its marks and object numbers."""
    course: list[Any] = []
    for step in trial.steps:
        if not isinstance(step, Snapshot):
            course.append((step.name, step.outcome))
        elif step.allowed:
            course.append(
                step.grid.approx[:, [j for j in range(step.grid.shape[1]) if not step.is_measured(j)]].tolist()
            )
    return course
