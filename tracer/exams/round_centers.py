"""Class means that come out whole or in halves. They are too rare to wait for, so a draw is nudged towards them."""

import numpy as np

from tracer.errors import TracerError
from tracer.exams.dice import Dice
from tracer.exams.trials import Trial
from tracer.maths.grid import Ints, Mask

_NUDGES = 3000


class RoundCenters:
    def __init__(self, kind: str, objects: int, low: int, high: int) -> None:
        self._parts, self._low, self._high = 2 if kind == "halves" else 1, low, high
        nudges = Dice("nudges").throw(-1, 1, _NUDGES, objects)
        # The gentlest first, since they are the likeliest to leave the classes as they were.
        self._nudges = nudges[np.abs(nudges).sum(axis=1).argsort(kind="stable")]

    def hold(self, points: Ints, trial: Trial) -> bool:
        return bool(self._fitting(points.T, _memberships(trial)).all())

    def nudged(self, points: Ints, trial: Trial) -> Ints:
        """Distinct points nearby that give round means for the same classes; failing that, the same points."""
        members, columns = _memberships(trial), []
        for column in points.T:
            near = np.vstack([column, column + self._nudges]).clip(self._low, self._high)
            columns.append(near[self._fitting(near, members).argmax()])
        moved = np.array(columns).T
        return moved if len(set(map(tuple, moved.tolist()))) == len(moved) else points

    def _fitting(self, columns: Ints, members: Ints) -> Mask:
        """For each candidate for one feature's values, whether every class's mean of it is round."""
        remainders = self._parts * columns @ members.T % members.sum(axis=1)
        return np.asarray(~remainders.any(axis=1))


def _memberships(trial: Trial) -> Ints:
    """A row of 0s and 1s for each class whose mean the run takes."""
    classes = {tuple(rows.tolist()) for table in trial.tables for rows in table.averaged() if len(rows)}
    if not classes:
        raise TracerError(f"`random.centers` needs class means, and {trial.problem.method} takes none")
    return np.array([np.bincount(rows, minlength=trial.problem.size) for rows in classes])
