"""Drawing one question's variants: sample, screen, and try again."""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracer.errors import TracerError, UnsolvableError
from tracer.exams.dice import Dice
from tracer.exams.plan import Random
from tracer.exams.round_centers import RoundCenters
from tracer.exams.sampling import Sample, Sampler
from tracer.exams.screening import unfairness
from tracer.exams.trials import Trial, content
from tracer.maths.grid import Ints
from tracer.problems.problem import Problem
from tracer.traces.loading import Settings

# Patience is counted in steps of the method, not in seconds, so that a slow machine draws the same exam.
_PATIENCE = 50_000
_PROVEN = 4  # times that, once a draw has met the constraints: a long exam must not fail on one run of bad luck
_REPEAT = 500  # the charge for drawing known content again, which shows that there is little left to find
_INQUEST = 100  # draws that are tested against every constraint, to name the hardest
_PILOTS = 7
_NEIGHBOURS = 2
_CELL_SLACK = 0.05

DIFFERENT = "variants that differ in content (widen `random.range`, or add objects)"
OWN_ANSWER = "an answer that differs from the neighbouring variants' (add objects)"
EQUAL_WORK = "as much work as in the first variant (give `random.rounds` or `random.classes`)"


class _Draw(Struct, frozen=True):
    sample: Sample
    trial: Trial | None
    broken: Iterator[str]  # lazy, since one broken constraint is enough to reject it


class Drawer:
    """Variant n depends on the seed, the question and the variants before it, and on nothing else."""

    def __init__(self, settings: Settings, random: Random, seed: str) -> None:
        self._random, self._seed = random, seed
        self._sampler = sampler = Sampler(settings, random)
        self._centers = (
            RoundCenters(random.centers, random.objects, sampler.low, sampler.high) if random.centers else None
        )
        self._first: Trial | None = None  # sets the amount of work
        self._contents: set[bytes] = set()
        self._answers: deque[list[Any]] = deque(maxlen=_NEIGHBOURS)
        self._spent, self._patience = 0, _PATIENCE

    def keep(self, trial: Trial) -> None:
        """Take note of a variant, which later ones must match in work and differ from in content."""
        self._first, self._patience = self._first or trial, _PATIENCE * _PROVEN
        self._contents.add(content(trial.problem))
        self._answers.append(trial.answer)

    def draw(self, variant: int) -> Settings:
        fair = self._fair(Dice(f"{self._seed}/{variant}"))
        sample, trial = next(fair) if self._first else _typical(list(islice(fair, _PILOTS)))
        self.keep(trial)
        return self._sampler.settings(sample)

    def _fair(self, dice: Dice) -> Iterator[tuple[Sample, Trial]]:
        self._spent = 0
        while self._spent < self._patience:
            draw = self._try(dice)
            if draw.trial and not any(draw.broken):
                self._spent, self._patience = 0, _PATIENCE * _PROVEN
                yield draw.sample, draw.trial
        raise TracerError(self._inquest(dice))

    def _try(self, dice: Dice) -> _Draw:
        draw = self._screened(self._sampler.sample(dice))
        if self._centers is None or draw.trial is None or any(self._wrong_size(draw.trial)):
            return draw

        def moved(points: Ints) -> _Draw:
            return self._screened(replace(draw.sample, cells=points))

        return moved(self._centers.nudged(draw.sample.cells, draw.trial, lambda points: moved(points).trial))

    def _screened(self, sample: Sample) -> _Draw:
        problem = self._sampler.problem(sample)
        if content(problem) in self._contents:
            self._spent += _REPEAT
            return _Draw(sample, None, iter([DIFFERENT]))
        try:
            trial = Trial(problem)
        except UnsolvableError as error:
            self._spent += _cost(problem, steps=10)
            return _Draw(sample, None, iter([f"a problem that can be solved ({error})"]))
        self._spent += _cost(problem, len(trial.steps))
        return _Draw(sample, trial, self._broken(sample, trial))

    def _broken(self, sample: Sample, trial: Trial) -> Iterator[str]:
        yield from self._wrong_size(trial)
        if self._centers and not self._centers.hold(sample.cells, trial):
            yield f'`random.centers = "{self._random.centers}"`'
        if _has_many_answers(trial) and trial.answer in self._answers:
            yield OWN_ANSWER
        yield from unfairness(trial)

    def _wrong_size(self, trial: Trial) -> Iterator[str]:
        random, first = self._random, self._first
        if random.classes not in (None, trial.classes):
            yield f"`random.classes = {random.classes}`"
        if random.rounds not in (None, trial.rounds):
            yield f"`random.rounds = {random.rounds}`"
        as_asked = random.classes in (None, trial.classes) and random.rounds in (None, trial.rounds)
        if first and as_asked and not _is_equal_work(trial, first):
            yield EQUAL_WORK

    def _inquest(self, dice: Dice) -> str:
        """The search stops at a draw's first fault, so its counts would blame whatever is tested first."""
        rejected: Counter[str] = Counter()
        draws = self._spent = 0
        while draws < _INQUEST and self._spent < _PATIENCE // 2:
            rejected.update(list(dict.fromkeys(self._try(dice).broken)))
            draws += 1
        (hardest, count), *others = rejected.most_common(2)
        also = "".join(f"; next came {name}, with {n}" for name, n in others)
        return f"cannot meet the constraint: {hardest}. It rejected {count} of the last {draws} draws{also}"


def _cost(problem: Problem, steps: int) -> int:
    """Roughly in proportion to the time that a draw takes."""
    return (steps + problem.size) * (1 + problem.size // 10)


def _shape(trial: Trial) -> tuple[int, int]:
    return trial.rounds, trial.classes


def _is_equal_work(trial: Trial, first: Trial) -> bool:
    return _shape(trial) == _shape(first) and abs(trial.cells - first.cells) <= _CELL_SLACK * first.cells


def _has_many_answers(trial: Trial) -> bool:
    """Whether neighbours can be told apart by their answers: the classes are not given, and not all but forced."""
    size = trial.problem.size
    found = 1 < trial.classes < size - 1 or len(trial.result.merges or ()) > 2
    return found and size > 4 and "labels" not in trial.problem.options


def _typical(pilots: list[tuple[Sample, Trial]]) -> tuple[Sample, Trial]:
    """The first variant sets the work for all, so it should be of a kind that is common, and not trivial."""
    counts = Counter(_shape(trial) for _, trial in pilots)
    size = pilots[0][1].problem.size
    usual = max(counts, key=lambda shape: (1 < shape[1] < size, counts[shape], shape))
    alike = sorted((pilot for pilot in pilots if _shape(pilot[1]) == usual), key=lambda pilot: pilot[1].cells)
    return alike[len(alike) // 2]
