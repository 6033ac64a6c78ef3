"""Where the centres start."""

from tracer import limits
from tracer.engine.steps import Snapshot, numbered
from tracer.errors import TracerError
from tracer.maths.grid import Vector, Written
from tracer.methods.pieces.space import Space
from tracer.problems.problem import Problem


def starting_centers(space: Space, start: tuple[int, ...] | None, centers: tuple[Vector, ...] | None) -> Snapshot:
    """Round 0's N: the given coordinates, on the new axes, or else the given objects."""
    grid = space.transform(Written(centers)) if centers else space.points.take([j - 1 for j in start or (1,)])
    return Snapshot(0, "N", numbered("center", len(grid)), space.features, grid, "given")


def at_most_one(problem: Problem, *keys: str) -> None:
    given = [f"`{key}`" for key in keys if problem.options[key] is not None]
    if len(given) > 1:
        raise TracerError(f"{' and '.join(given)} each set the start: give only one")


def refuse_too_many(problem: Problem, classes: int) -> None:
    if classes * problem.size > limits.CENTER_DISTANCES:
        raise TracerError(f"{problem.size:,} objects take at most {limits.CENTER_DISTANCES // problem.size:,} classes")
