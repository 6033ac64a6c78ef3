"""Random data for a question, before any screening."""

from decimal import Decimal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tracer import methods
from tracer.errors import TracerError
from tracer.exams.dice import Dice
from tracer.exams.plan import Random
from tracer.maths.decimals import Decimals
from tracer.maths.grid import Ints
from tracer.problems import keys
from tracer.problems.problem import Problem
from tracer.traces.loading import METHOD, Settings, build

_CLASS_COUNT_KEYS = ("k", "start", "centers", "partition", "threshold")


class Sample(Struct, frozen=True):
    cells: Ints  # points or distances, in units of the last decimal place
    labels: Ints | None = None  # for a method that is given its classes


class Sampler:
    def __init__(self, settings: Settings, random: Random) -> None:
        self._random, self._settings = random, _completed(settings, random)
        low, self.high = (end * 10**random.decimals for end in random.range)
        self.low = max(low, 1) if random.matrix else low
        self._refuse_impossible()
        self._labelled = "labels" in _method_keys(settings) and "labels" not in settings
        self._model = build(self.settings(self.sample(Dice(""))))

    def _refuse_impossible(self) -> None:
        random, values = self._random, self.high - self.low + 1
        if random.matrix and values < 2:
            raise TracerError("`random.range` must hold at least two distances above 0")
        if not random.matrix and values**random.dimensions < random.objects:
            raise TracerError(f"`random.range` is too narrow for {random.objects} distinct points")
        if (random.classes or 1) > random.objects:
            raise TracerError("`random.classes` is above `random.objects`")
        if random.centers and (random.matrix or "scale" in self._settings):
            raise TracerError("`random.centers` needs points, and does not go with `scale`")

    def sample(self, dice: Dice) -> Sample:
        random = self._random
        if random.matrix:
            cells = self._matrix(dice)
        else:
            cells = dice.distinct_rows(self.low, self.high, random.objects, random.dimensions)
        return Sample(cells, _slices(cells, random.classes or 2, dice) if self._labelled else None)

    def _matrix(self, dice: Dice) -> Ints:
        """Equal entries make ties, so they differ wherever the range has room for that."""
        cells = np.zeros((self._random.objects,) * 2, dtype=np.int64)
        pairs = np.triu_indices_from(cells, 1)
        count = len(pairs[0])
        throw = dice.distinct_rows if count <= self.high - self.low + 1 else dice.throw
        cells[pairs] = throw(self.low, self.high, count, 1)[:, 0]
        return cells + cells.T

    def problem(self, sample: Sample) -> Problem:
        """What `build` makes of the sample's settings, without checking every key again for every draw."""
        options = self._model.options
        if sample.labels is not None:
            options = {**options, "labels": keys.partition(sample.labels, keys.Shape(len(sample.labels)))}
        return replace(self._model, data=Decimals(sample.cells / 10**self._random.decimals), options=options)

    def settings(self, sample: Sample) -> Settings:
        places = self._random.decimals
        rows = [[Decimal(cell).scaleb(-places) if places else cell for cell in row] for row in sample.cells.tolist()]
        labels = {} if sample.labels is None else {"labels": sample.labels.tolist()}
        return {**self._settings, "distances" if self._random.matrix else "points": rows, **labels}


def _slices(cells: Ints, count: int, dice: Dice) -> Ints:
    """Given classes should look like classes: equal parts, cut along some direction."""
    heights = cells @ dice.throw(-9, 9, cells.shape[1])
    return heights.argsort(kind="stable").argsort() * count // len(cells) + 1


def _method_keys(settings: Settings) -> dict[str, bool]:
    """The method's keys, and whether each is required."""
    if "method" not in settings:
        return {}
    method = methods.find(keys.read_keys(settings, {"method": METHOD}, keys.Shape())["method"])
    return {key: key not in method.defaults for key in method.keys}


def _completed(settings: Settings, random: Random) -> Settings:
    """`random.classes` and `random.rounds` stand in for a `k` and a `rounds` that the method would otherwise lack."""
    needed = {key for key, required in _method_keys(settings).items() if required}
    if "k" in _method_keys(settings) and not any(key in settings for key in _CLASS_COUNT_KEYS):
        needed.add("k")
    asked = {"k": random.classes, "rounds": random.rounds}
    return settings | {key: value for key, value in asked.items() if value and key in needed - settings.keys()}
