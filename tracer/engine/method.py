"""What a method's module declares."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from tracer.engine.steps import Axis, Result, Steps, numbered
from tracer.problems.keys import Reader
from tracer.problems.problem import Problem


class Blank(Struct, frozen=True):
    """An empty table of a worksheet, large enough for any course that the work may take."""

    round: int
    table: str
    rows: Axis
    columns: Axis
    triangle: bool = False  # only the cells above the diagonal are to be filled in


class Method(Struct, frozen=True, kw_only=True):
    run: Callable[..., Steps[Result]]
    """The generator. Its keyword-only parameters are the method's keys; those with no default are required."""

    keys: Mapping[str, Reader]
    blanks: Callable[[Problem, int], Iterable[Blank]]
    """The worksheet's tables, given how many rounds to offer where the statement does not fix that."""

    check: Callable[[Problem], None] = lambda problem: None  # refuses keys that do not go together
    pairwise: bool = False  # needs the distance of every pair, and so has the lower limit on objects
    matrix: bool = False  # takes `distances` in place of points
    metric: bool = True  # whether `metric` has any effect

    @property
    def defaults(self) -> Mapping[str, Any]:
        return self.run.__kwdefaults__ or {}

    def start(self, problem: Problem) -> Steps[Result]:
        return self.run(problem, **problem.options)

    def worksheet(self, problem: Problem, rounds: int) -> Iterator[Blank]:
        if problem.scale is not None:
            yield Blank(0, "Y_scaled", numbered("object", problem.size), numbered("feature", problem.dimensions))
        yield from self.blanks(problem, rounds)
