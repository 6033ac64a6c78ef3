"""A question with data of its own."""

from decimal import Decimal
from fractions import Fraction

from tracer.maths.numbers import Number
from tracer.problems.problem import Problem
from tracer.traces.loading import DATA_KEYS, READING, Settings


def written_out(settings: Settings, problem: Problem) -> Settings:
    """The keys with the numbers of their data file put in, so that the stored problem stands alone."""
    if "data" not in settings:
        return settings
    own: Settings = {key: value for key, value in settings.items() if key not in (*DATA_KEYS, *READING)}
    own["distances" if problem.is_matrix else "points"] = [list(map(_exactly, row)) for row in problem.data.rows()]
    own |= {key: list(names) for key, names in (("names", problem.names), ("features", problem.features)) if names}
    for key in ("labels", "partition"):
        if given := problem.options.get(key):
            own[key] = [given.names[j - 1] for j in given.labels.tolist()]
    return own


def _exactly(value: Number) -> int | Decimal | str:
    if isinstance(value, int):
        return value
    short = Decimal(repr(float(value)))
    return short if isinstance(value, Fraction) and short == value else str(value)
