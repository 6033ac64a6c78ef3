"""Whether a drawn problem is fair to work by hand, as its own steps tell."""

from collections.abc import Iterator

import numpy as np

from tracer.engine.steps import Choice, Decision, Snapshot, Step
from tracer.errors import UnsolvableError
from tracer.exams.trials import Trial
from tracer.maths.decisions import Contest, sign
from tracer.maths.grid import Quantity
from tracer.maths.numbers import rounded

TIE = "no ties (widen `random.range`, or take fewer objects)"
CLOSE_CALL = "no decision too close to call (raise `digits`, or widen `random.range`)"
EMPTY_CLASS = "no empty class"
CYCLE = "no cycle"
HAND_ROUNDING = "the same course with hand rounding as with exact values (raise `digits`)"

_MARGIN = 2  # units of the last digit: each of two values may be one unit off and still be marked right


def unfairness(trial: Trial) -> Iterator[str]:
    """The constraints that an exact trial breaks, the cheapest to test first."""
    if trial.result.stop == "cycle":
        yield CYCLE
    if any(map(_has_empty_class, trial.steps)):
        yield EMPTY_CLASS
    for a, b in _near_pairs(trial):
        if not sign(a, b):
            yield TIE
        elif _is_close_call(a, b, trial.problem.digits):
            yield CLOSE_CALL
    if not _survives_rounding(trial):
        yield HAND_ROUNDING


def _survives_rounding(exact: Trial) -> bool:
    try:
        by_hand = Trial(exact.problem, by_hand=True)
    except UnsolvableError:  # rounding has made a matrix singular, or a vector zero
        return False
    return by_hand.course == exact.course and (not _ties(by_hand) or _ties(by_hand) == _ties(exact))


def _ties(trial: Trial) -> int:
    return sum(not sign(a, b) for a, b in _near_pairs(trial))


def _has_empty_class(step: Step) -> bool:
    if isinstance(step, Snapshot):
        return bool(step.facts.get("empty"))
    return step.name == "discard" and 0 in step.subject.values()


def _is_close_call(a: Quantity, b: Quantity, digits: int) -> bool:
    """Values that need no rounding are safe however near they lie."""
    apart = abs(rounded(a.exact - b.exact, digits + 6)) * 10**digits >= _MARGIN
    return not apart and any(rounded(side.exact, digits) != side.exact for side in (a, b))


def _near_pairs(trial: Trial) -> Iterator[tuple[Quantity, Quantity]]:
    """Floats settle most comparisons; these are the ones to look at exactly."""
    reach = (_MARGIN + 0.01) * 10.0**-trial.problem.digits
    return ((a, b) for step in trial.steps for a, b in _comparisons(step) if abs(float(a) - float(b)) < reach)


def _comparisons(step: Step) -> Iterator[tuple[Quantity, Quantity]]:
    """Every two values whose order decided something."""
    if isinstance(step, Decision):
        yield from ((test.left, test.right) for test in step.tests if not test.counts)
    elif isinstance(step, Choice):
        yield from _closest(step.contest())
    else:
        yield from (pair for _, contest in step.contests() for pair in _closest(contest))
        if step.limit is not None:
            yield from ((step.grid.at(i, j), step.limit) for i, j in np.argwhere(step.new_cells()).tolist())


def _closest(contest: Contest) -> Iterator[tuple[Quantity, Quantity]]:
    other = contest.best if len(contest.tied) > 1 else contest.runner_up
    if other is not None:
        yield contest.best, other
