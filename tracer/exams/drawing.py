"""Drawing one question's variants."""

from collections import Counter
from decimal import Decimal

import numpy as np
from msgspec.structs import replace

from tracer import methods
from tracer.errors import TracerError, UnsolvableError
from tracer.exams.dice import Dice
from tracer.exams.plan import Question, Random
from tracer.exams.screening import Trial, attempt, unfairness
from tracer.maths.decimals import Decimals
from tracer.maths.grid import Floats, Ints
from tracer.problems import keys
from tracer.problems.problem import Problem
from tracer.traces.loading import METHOD, Settings, build

_PATIENCE = 60_000  # steps spent on one variant before giving up: a count, not a time, so that results repeat
_PILOTS = 9
_NEIGHBOURS = 2
_DISTINCT = "distinct points"
_DIFFERENT = "variants that differ in content (widen `random.range`, or add objects)"
_OWN_ANSWER = "an answer that differs from the neighbours'"


class Drawer:
    """Variant n depends on the seed, the question and the variants before it, and on nothing else."""

    def __init__(self, question: Question, random: Random, seed: str) -> None:
        self._random, self._seed = random, f"{seed}/{question.id}"
        self._low, self._high = (end * 10**random.decimals for end in random.range)
        if random.matrix:
            self._low = max(self._low, 1)
        self._refuse_impossible()
        self._settings, self._draws_labels = _completed(question.settings, random)
        self._model = build(self._written(*self._throw(Dice(self._seed))))
        self._contents: set[bytes] = set()
        self._answers: list[bytes] = []
        self._work: tuple[int, int] | None = None

    def _refuse_impossible(self) -> None:
        random, values = self._random, self._high - self._low + 1
        if (values < 2) if random.matrix else (values**random.dimensions < random.objects):
            raise TracerError(
                f"cannot meet the constraint: {_DISTINCT}; `random.range` is too narrow for {random.objects}"
            )
        if (random.classes or 1) > random.objects:
            raise TracerError("cannot meet the constraint: `random.classes` is above `random.objects`")

    def keep(self, problem: Problem) -> None:
        """Take note of a stored variant, which new ones must match in work and differ from in content."""
        self._accept(problem, attempt(problem))

    def draw(self, variant: int) -> Settings:
        if self._work is None:
            self._work = self._usual_work()
        cells, labels, problem, trial = self._search(Dice(f"{self._seed}/{variant}"), *self._work)
        self._accept(problem, trial)
        return self._written(cells, labels)

    def _accept(self, problem: Problem, trial: Trial) -> None:
        self._work = self._work or (trial.rounds, trial.classes)
        self._contents.add(_content(problem.data.approx, problem.is_matrix))
        self._answers.append(_answer(trial))

    def _usual_work(self) -> tuple[int, int]:
        """The rounds and classes that were asked for; what was not is as most fair draws have it."""
        random, dice = self._random, Dice(f"{self._seed}/pilot")
        pilots = [self._search(dice, random.rounds, random.classes, pilot=True)[3]]
        fixed = random.rounds and (random.classes or "k" in self._settings)
        pilots += [
            self._search(dice, random.rounds, random.classes, pilot=True)[3] for _ in range(0 if fixed else _PILOTS - 1)
        ]
        counts = Counter((trial.rounds, trial.classes) for trial in pilots)
        return max(counts, key=lambda work: (1 < work[1] < random.objects, counts[work], work))

    def _search(
        self, dice: Dice, rounds: int | None, classes: int | None, pilot: bool = False
    ) -> tuple[Ints, Ints | None, Problem, Trial]:
        rejected: Counter[str] = Counter()
        spent, nudged = 0, None
        while spent < _PATIENCE:
            cells, labels = nudged or self._throw(dice)
            problem, again, nudged = self._problem(cells, labels), nudged is not None, None
            try:
                trial = None if _content(problem.data.approx, problem.is_matrix) in self._contents else attempt(problem)
                broken = _DIFFERENT if trial is None else self._broken(trial, rounds, classes)
                if trial and not broken and not pilot and not self._has_round_centers(cells, trial):
                    broken = f'`random.centers = "{self._random.centers}"`'
                    moved = None if again else self._nudge(cells, trial, dice)
                    nudged = None if moved is None else (moved, labels)
                if trial and not (broken := broken or unfairness(problem, trial)):
                    return cells, labels, problem, trial
            except UnsolvableError as error:
                trial, broken = None, f"a problem that can be solved ({error})"
            rejected[broken or ""] += 1
            spent += 4 + (len(trial.steps) * (1 + problem.size // 12) if trial else 0)
        constraint, count = rejected.most_common(1)[0]
        raise TracerError(
            f"cannot meet the constraint: {constraint}; it rejected {count:,} of {rejected.total():,} draws"
        )

    def _broken(self, trial: Trial, rounds: int | None, classes: int | None) -> str | None:
        if classes is not None and trial.classes != classes:
            return f"`random.classes = {classes}`"
        if rounds is not None and trial.rounds != rounds:
            return f"`random.rounds = {rounds}`"
        given = "labels" in self._settings or self._draws_labels
        if (
            not given
            and 1 < trial.classes < self._random.objects - 1
            and _answer(trial) in self._answers[-_NEIGHBOURS:]
        ):
            return _OWN_ANSWER
        return None

    def _throw(self, dice: Dice) -> tuple[Ints, Ints | None]:
        random = self._random
        if random.matrix:
            cells = np.triu(dice.throw(self._low, self._high, random.objects, random.objects), 1)
            cells = cells + cells.T
        else:
            cells = dice.distinct_rows(self._low, self._high, random.objects, random.dimensions)
        if not self._draws_labels:
            return cells, None
        # Given classes should look like classes: cut the points into equal parts along some direction.
        ranks = np.argsort(np.argsort(cells @ dice.throw(-9, 9, cells.shape[1]), kind="stable"), kind="stable")
        return cells, ranks * (random.classes or 2) // random.objects + 1

    def _problem(self, cells: Ints, labels: Ints | None) -> Problem:
        options = self._model.options
        if labels is not None:
            options = {**options, "labels": keys.partition(labels, keys.Shape(len(labels)))}
        return replace(self._model, data=Decimals(cells / 10**self._random.decimals), options=options)

    def _written(self, cells: Ints, labels: Ints | None) -> Settings:
        places = self._random.decimals
        rows = [[Decimal(value).scaleb(-places) if places else value for value in row] for row in cells.tolist()]
        given = {} if labels is None else {"labels": labels.tolist()}
        return {**self._settings, "distances" if self._random.matrix else "points": rows, **given}

    def _mean_rules(self, trial: Trial) -> tuple[Ints, Ints]:
        """A 0/1 row for each class whose mean is taken, and what must divide that class's sum (doubled for halves)."""
        groups = [rows for table in trial.tables for rows in table.averaged() if len(rows)]
        if not groups:
            raise TracerError(
                f"`random.centers` needs a method that takes class means, which {self._model.method} does not"
            )
        members = np.array([np.bincount(rows, minlength=self._random.objects) for rows in groups])
        return members * (2 if self._random.centers == "halves" else 1), members.sum(axis=1) * 10**self._random.decimals

    def _has_round_centers(self, cells: Ints, trial: Trial) -> bool:
        if self._random.centers is None:
            return True
        members, divisors = self._mean_rules(trial)
        return not (members @ cells % divisors[:, None]).any()

    def _nudge(self, cells: Ints, trial: Trial, dice: Dice) -> Ints | None:
        """Round means are too rare to wait for, so look near a draw for points that give them with the same classes."""
        members, divisors = self._mean_rules(trial)
        reach = 10**self._random.decimals
        steps = dice.throw(-reach, reach, 3000, len(cells))
        steps = steps[np.argsort(np.abs(steps).sum(axis=1), kind="stable")]
        columns = []
        for column in cells.T:
            near = (column + steps).clip(self._low, self._high)
            fitting = np.flatnonzero(~(near @ members.T % divisors).any(axis=1))
            if not len(fitting):
                return None
            columns.append(near[fitting[0]])
        moved = np.array(columns).T
        return moved if len(set(map(tuple, moved.tolist()))) == len(moved) else None


def _completed(settings: Settings, random: Random) -> tuple[Settings, bool]:
    """`random.classes` stands in for a missing `k`. Also whether the method needs labels drawn."""
    method = methods.find(keys.read_keys(settings, {"method": METHOD}, keys.Shape()).get("method", "measures"))
    has_start = any(key in settings for key in ("k", "start", "centers", "partition", "threshold"))
    if "k" in method.keys and random.classes and not has_start:
        settings = {**settings, "k": random.classes}
    return settings, "labels" in method.keys and "labels" not in settings


def _content(cells: Floats, is_matrix: bool) -> bytes:
    """The same for data that is only reordered, shifted or mirrored."""
    pairs = cells if is_matrix else ((cells[:, None] - cells) ** 2).sum(axis=2).round(6)
    rows = np.sort(pairs, axis=1)
    return rows[np.lexsort(rows.T)].tobytes()


def _answer(trial: Trial) -> bytes:
    return b"" if trial.result.labels is None else trial.result.labels.tobytes()
