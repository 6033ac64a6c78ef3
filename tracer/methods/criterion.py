"""The sum-of-squared-error criterion Je of a given partition (Duda and Hart, Pattern Classification, 1973)."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from tracer import limits
from tracer.engine.method import Blank, Method
from tracer.engine.steps import SINGLE, Result, Role, Snapshot, Steps, numbered
from tracer.errors import TracerError
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import Grid, Ints, Quantity
from tracer.methods.pieces.assignment import members
from tracer.methods.pieces.distances import Distances
from tracer.methods.pieces.means import Means, means_table, row_sums, squared_deviations
from tracer.methods.pieces.metrics import SQUARED
from tracer.methods.pieces.pair_sums import by_pairs, divided, halved_sums, pair_means
from tracer.methods.pieces.space import Space, lay_out_pairs
from tracer.methods.pieces.sums import factor, listed
from tracer.problems import keys
from tracer.problems.problem import Problem


def criterion(problem: Problem, *, labels: keys.Partition) -> Steps[Result]:
    space, pairs = yield from lay_out_pairs(problem, 1)
    classes = [members(labels.labels, j + 1) for j in range(len(labels.names))]
    if space is None:
        yield pairs
        sums = yield halved_sums(problem.data, classes, "sums", "asked")
        return Result(labels=labels.labels, criterion=(yield _total(sums, "Je", "J", "asked")).at(0, 0))

    N = yield means_table(1, space.points, labels.labels)
    sums = yield _sums_of_squares(space, labels.labels, N, classes)
    facts: dict[str, Quantity] = {"Je": (yield _total(sums, "Je", "J_e", "asked")).at(0, 0)}
    yield _variances(space, labels.labels, classes)
    if problem.size <= limits.MATRIX_OBJECTS:
        means = pair_means(Distances(SQUARED, space.points, space.points), classes)
        yield means
        yield by_pairs(means.grid, classes)
    if not _is_plain(problem):
        yield replace(pairs, role="shown")
        general = halved_sums(pairs.grid, classes, "general", "shown")
        yield general
        facts["J"] = (yield _total(general.grid, "J", "J", "shown")).at(0, 0)
    return Result(labels=labels.labels, centers=N, criterion=None if problem.scale else facts["Je"], facts=facts)


def _is_plain(problem: Problem) -> bool:
    return problem.metric in ("euclidean", "sqeuclidean")


def _sums_of_squares(space: Space, labels: Ints, N: Grid, classes: list[Ints]) -> Snapshot:
    def working(_: int, j: int) -> Formula:
        terms = listed("+", classes[j], lambda i: factor(SQUARED.between(space.points.row(i), N.row(j))))
        return formula("J_#j = #terms", j=j + 1, terms=terms)

    def first_term() -> Formula:
        i = classes[0].item(0)
        value = SQUARED.working(space.points.row(i), N.row(0))
        square = SQUARED.between(space.points.row(i), N.row(0))
        return formula(r"\norm{Y_#i - N_1}^2 = #value = #square", i=i + 1, value=value, square=square)

    grid = row_sums(squared_deviations(space.points, labels, N))
    return Snapshot(
        *(1, "sums", SINGLE, numbered("class", len(N)), grid),
        working=working,
        rivals=lambda: [("wrong-divisor", divided(grid, np.array([[len(rows) for rows in classes]])))],
        facts={"first_term": first_term},
    )


def _total(sums: Grid, table: str, symbol: str, role: Role) -> Snapshot:
    def working(i: int, j: int) -> Formula:
        return formula(symbol + " = #terms", terms=listed("+", sums.row(0), factor))

    return Snapshot(1, table, SINGLE, SINGLE, row_sums(sums), role, working=working)


def _variances(space: Space, labels: Ints, classes: list[Ints]) -> Snapshot:
    squares = squared_deviations(space.points, labels, Means(space.points, labels))
    grid = divided(squares, np.array([[len(rows)] for rows in classes]))
    return Snapshot(1, "variances", numbered("class", len(classes)), space.features, grid, "shown")


def _check(problem: Problem) -> None:
    if not _is_plain(problem) and problem.size > limits.MATRIX_OBJECTS:
        raise TracerError(f"the general form needs every pair, and takes at most {limits.MATRIX_OBJECTS:,} objects")


def _blanks(problem: Problem, rounds: int) -> Iterator[Blank]:
    count = len(problem.options["labels"].names)
    if not problem.is_matrix:
        yield Blank(1, "N", numbered("center", count), numbered("feature", problem.dimensions))
    yield Blank(1, "sums", SINGLE, numbered("class", count))
    yield Blank(1, "Je", SINGLE, SINGLE)


METHOD = Method(run=criterion, keys={"labels": keys.partition}, check=_check, blanks=_blanks, matrix=True)
