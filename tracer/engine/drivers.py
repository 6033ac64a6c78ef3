"""Run a method to its end, sending back its own values, exact or rounded as a hand would."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from msgspec.structs import replace

from tracer.engine.steps import Snapshot, Step, Steps
from tracer.maths.grid import Whole, rounded_grid

_End = TypeVar("_End")


def drive(steps: Steps[_End], digits: int | None = None) -> Generator[Step, None, _End]:
    """Yield each step as it is settled. With `digits`, tables are rounded and the method goes on from those."""
    reply: Any = None
    while True:
        try:
            step = steps.send(reply)
        except StopIteration as end:
            result: _End = end.value
            return result
        if isinstance(step, Snapshot):
            step = step if digits is None else by_hand(step, digits)
            reply = step.grid
        else:
            reply = step.outcome
        yield step


def finish(run: Generator[Step, None, _End], watch: Callable[[Step], object] = id) -> _End:
    while True:
        try:
            watch(next(run))
        except StopIteration as end:
            result: _End = end.value
            return result


def by_hand(step: Snapshot, digits: int) -> Snapshot:
    if step.role == "given" or isinstance(step.grid, Whole):
        return step
    return replace(step, grid=rounded_grid(step.grid, digits), unrounded=step.grid)
