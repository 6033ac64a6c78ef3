"""The table of distances, or of similarities, between all pairs of objects."""

import numpy as np
from msgspec.structs import replace

from tracer.engine.method import Method
from tracer.engine.steps import SINGLE, Result, Rivals, Snapshot, Steps
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import Written
from tracer.methods.pieces.distances import Distances
from tracer.methods.pieces.metrics import PLAIN, Mahalanobis, Similarity
from tracer.methods.pieces.space import Space, lay_out, pair_blanks
from tracer.problems.problem import Problem


def measures(problem: Problem) -> Steps[Result]:
    space = yield from lay_out(problem)
    pairs = space.all_pairs(1)
    if isinstance(space.metric, Mahalanobis):
        yield _squares(pairs, space, space.metric)
    table = _similarities(pairs, space, space.metric) if isinstance(space.metric, Similarity) else pairs
    D = yield table
    if isinstance(space.metric, Mahalanobis):
        mean = Written([space.points.mean(np.arange(problem.size))])
        yield Snapshot(
            *(1, "to_mean", SINGLE, space.objects, Distances(space.metric, mean, space.points), "shown"),
            working=space.working(mean, space.points, "d(M, Y_#j)"),
            facts={"mean": mean},
        )
    return Result(matrix=D, facts={"table": replace(table, grid=D)})


def _squares(pairs: Snapshot, space: Space, metric: Mahalanobis) -> Snapshot:
    def working(i: int, j: int) -> Formula:
        form = metric.form(space.points.row(i), space.points.row(j))
        return formula("d^2(Y_#i, Y_#j) = #form", i=i + 1, j=j + 1, form=form)

    grid = Distances(metric, space.points, space.points, metric.power)
    grid.error **= 2  # the metric's bound is the root of the square's
    return replace(pairs, table="D_squared", grid=grid, role="shown", working=working)


def _similarities(pairs: Snapshot, space: Space, metric: Similarity) -> Snapshot:
    points = space.points

    def working(i: int, j: int) -> Formula:
        return formula("S(Y_#i, Y_#j) = #value", i=i + 1, j=j + 1, value=metric.fraction(points.row(i), points.row(j)))

    def rivals() -> Rivals:
        yield "distance-as-similarity", pairs.grid
        for name, other in PLAIN.items():
            if isinstance(other, Similarity) and other is not metric:
                yield f"metric:{name}", Distances(other, points, points, other.similarity)

    grid = Distances(metric, points, points, metric.similarity)
    return replace(pairs, grid=grid, working=working, rivals=rivals, facts={"caption": "S"})


METHOD = Method(run=measures, keys={}, blanks=lambda problem, _: pair_blanks(problem), pairwise=True)
