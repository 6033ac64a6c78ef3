"""Class means that come out whole or in halves. They are too rare to wait for, so a draw is nudged towards them."""

from collections.abc import Callable, Iterator

import numpy as np

from tracer.errors import TracerError
from tracer.exams.dice import Dice
from tracer.exams.trials import Trial
from tracer.maths.grid import Ints, Mask

_NUDGES = 2000  # of each reach
_TRIES = 8


class RoundCenters:
    def __init__(self, kind: str, objects: int, low: int, high: int) -> None:
        self._parts, self._low, self._high = 2 if kind == "halves" else 1, low, high
        dice = Dice("nudges")
        nudges = np.unique(np.vstack([dice.throw(-reach, reach, _NUDGES, objects) for reach in (0, 1, 2)]), axis=0)
        # The gentlest first, since they are the likeliest to leave the classes as they were.
        self._nudges = nudges[(nudges**2).sum(axis=1).argsort(kind="stable")]

    def hold(self, points: Ints, trial: Trial) -> bool:
        return bool(self._are_round(points.T, _memberships(trial)).all())

    def nudged(self, points: Ints, trial: Trial, work: Callable[[Ints], Trial | None]) -> Ints:
        """Points nearby that fall into the same classes, with round means in as many features as could be had."""
        members = _memberships(trial)

        def keeps_classes(moved: Ints) -> bool:
            again = work(moved)
            return again is not None and np.array_equal(_memberships(again), members)

        for feature in range(points.shape[1]):
            moved = next(filter(keeps_classes, self._candidates(points, feature, members)), None)
            if moved is None:
                break
            points = moved
        return points

    def _candidates(self, points: Ints, feature: int, members: Ints) -> Iterator[Ints]:
        near = points[:, feature] + self._nudges
        near = near[self._are_round(near, members)]
        for column in near[((self._low <= near) & (near <= self._high)).all(axis=1)][:_TRIES]:
            moved = points.copy()
            moved[:, feature] = column
            if len(set(map(tuple, moved.tolist()))) == len(moved):
                yield moved

    def _are_round(self, columns: Ints, members: Ints) -> Mask:
        """For each set of values of one feature, whether every class's mean of it is round."""
        remainders = self._parts * columns @ members.T % members.sum(axis=1)
        return np.asarray(~remainders.any(axis=1))


def _memberships(trial: Trial) -> Ints:
    """A row of 0s and 1s for each class whose mean the run takes."""
    classes = {tuple(rows.tolist()) for table in trial.tables for rows in table.averaged() if len(rows)}
    if not classes:
        raise TracerError(f"`random.centers` needs class means, and {trial.problem.method} takes none")
    return np.array([np.bincount(rows, minlength=trial.problem.size) for rows in sorted(classes)])
