"""Round 0, which every method shares: the data, its scale and its metric."""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec import Struct

from tracer.engine.drivers import drive, finish
from tracer.engine.method import Blank
from tracer.engine.steps import Axis, Rivals, Role, Snapshot, Steps, numbered
from tracer.errors import UnsolvableError
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import Grid, Mask, Written, rounded_grid
from tracer.maths.linear import invert, is_positive_definite
from tracer.methods.pieces.distances import Distances, other_metrics
from tracer.methods.pieces.metrics import PLAIN, Mahalanobis, Metric, Minkowski
from tracer.methods.pieces.scaling import Transform, covariance, hand_digits, rescale
from tracer.problems.problem import Problem


class Space(Struct, frozen=True):
    """The points as the method sees them, after any scaling."""

    points: Grid
    metric: Metric
    last: bool  # ties go to the highest number
    digits: int  # to which a hand rounds
    transform: Transform  # takes coordinates from the user's axes to these

    @staticmethod
    def of(problem: Problem) -> "Space":
        return finish(drive(lay_out(problem)))

    @property
    def objects(self) -> Axis:
        return numbered("object", len(self.points))

    @property
    def features(self) -> Axis:
        return numbered("feature", self.points.shape[1])

    def refuse_zero(self, rows: Grid, noun: str) -> None:
        """The zero vector has no direction. A row with no exact form counts as zero within its error."""
        if self.metric.name == "cosine":
            for i in np.flatnonzero(np.abs(rows.approx).max(axis=1) <= rows.error).tolist():
                if all(value == 0 or isinstance(value, float) for value in rows.row(i)):
                    raise UnsolvableError(f"{noun} {i + 1} is the zero vector, whose cosine is undefined")

    def rivals(self, a: Grid, b: Grid) -> Rivals:
        return other_metrics(self.metric, lambda metric, measure: Distances(metric, a, b, measure))

    def roughly(self, a: Grid, b: Grid) -> Iterator[Grid]:
        """The distances as a hand gets them that has rounded Mahalanobis's inverse, which no table asks for."""
        if isinstance(self.metric, Mahalanobis):
            for digits in hand_digits(self.digits):
                inverse = rounded_grid(self.metric.inverse, digits)
                if is_positive_definite(inverse.rows()):
                    yield Distances(Mahalanobis(inverse), a, b)

    def working(self, a: Grid, b: Grid, symbols: str) -> Callable[[int, int], Formula]:
        """`symbols` is the formula's left side, such as d(N_#i, Y_#j)."""
        source = f"{symbols} = #value"
        return lambda i, j: formula(source, i=i + 1, j=j + 1, value=self.metric.working(a.row(i), b.row(j)))

    def to_centers(self, round: int, centers: Grid, unmarked: Mask | None = None, old: Grid | None = None) -> Snapshot:
        """The table d: from each centre to each unmarked object."""

        def rivals() -> Rivals:
            yield from self.rivals(centers, self.points)
            if old is not None and old.shape == centers.shape:
                yield "old-centers-reused", Distances(self.metric, old, self.points)

        self.refuse_zero(centers, "centre")
        grid = Distances(self.metric, centers, self.points)
        return Snapshot(
            *(round, "d", numbered("center", len(centers)), self.objects, grid),
            filled=None if unmarked is None else lambda: np.broadcast_to(unmarked, grid.shape),
            working=self.working(centers, self.points, "d(N_#i, Y_#j)"),
            also=lambda: self.roughly(centers, self.points),
            rivals=rivals,
        )

    def all_pairs(self, round: int, centers: Grid | None = None, role: Role = "asked") -> Snapshot:
        """The table D: between all objects, or between all centres."""
        points = self.points if centers is None else centers
        axis = self.objects if centers is None else numbered("center", len(centers))
        return Snapshot(
            *(round, "D", axis, axis, Distances(self.metric, points, points), role, "pairs"),
            new=lambda: above_diagonal(len(points)),
            working=self.working(points, points, "d(Y_#i, Y_#j)" if centers is None else "d(N_#i, N_#j)"),
            also=lambda: self.roughly(points, points),
            rivals=lambda: self.rivals(points, points),
        )


def above_diagonal(size: int) -> Mask:
    return ~np.tri(size, dtype=bool)


def lay_out(problem: Problem) -> Steps[Space]:
    features = numbered("feature", problem.dimensions)
    yield Snapshot(0, "Y", numbered("object", problem.size), features, problem.data, "given")
    points, transform = yield from rescale(problem)
    if problem.metric == "mahalanobis":
        metric = yield from _mahalanobis(problem, points, features)
    elif problem.metric == "minkowski":
        assert problem.p is not None
        exact = {1: PLAIN["manhattan"], 2: PLAIN["euclidean"]}
        metric = exact[problem.p] if isinstance(problem.p, int) and problem.p in exact else Minkowski(problem.p)
    else:
        metric = PLAIN[problem.metric]
    _refuse_not_binary(points, metric)
    space = Space(points, metric, problem.ties == "last", problem.digits, transform)
    space.refuse_zero(points, "object")
    return space


def lay_out_pairs(problem: Problem, round: int) -> Steps[tuple[Space | None, Snapshot]]:
    """Round 0 of a method that also takes a matrix, and the table D for it to yield."""
    if problem.is_matrix:
        objects = numbered("object", problem.size)
        return None, Snapshot(round, "D", objects, objects, problem.data, "given", "pairs")
    space = yield from lay_out(problem)
    return space, space.all_pairs(round)


def pair_blanks(problem: Problem) -> Iterator[Blank]:
    if not problem.is_matrix:
        objects = numbered("object", problem.size)
        yield Blank(1, "D", objects, objects, triangle=True)


def _mahalanobis(problem: Problem, points: Grid, features: Axis) -> Steps[Metric]:
    spread = covariance(points, problem.divisor) if problem.covariance is None else Written(problem.covariance)
    inverse = invert(spread.rows())[1]
    if inverse is None or not is_positive_definite(spread.rows()):
        cause = "`covariance` is not positive definite"
        if problem.covariance is None:
            cause = "the covariance matrix is singular (a feature is constant or follows from the others)"
        raise UnsolvableError(f"{cause}, so the Mahalanobis distance is undefined")
    yield Snapshot(0, "metric_covariance", features, features, spread, "given")
    yield Snapshot(0, "metric_inverse", features, features, Written(inverse), "given")
    return Mahalanobis(Written(inverse))


def _refuse_not_binary(points: Grid, metric: Metric) -> None:
    if metric.name == "common-features":
        unfit = np.argwhere((points.approx != 0) & (points.approx != 1)) + 1
        if len(unfit):
            place = "feature {1} of object {0}".format(*unfit[0])
            raise UnsolvableError(f"`common-features` needs features that are 0 or 1, and {place} is neither")
