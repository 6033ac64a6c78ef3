"""The sum-of-squared-error criterion Je of a given partition (Duda and Hart, Pattern Classification, 1973)."""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec.structs import replace

from tracer import limits
from tracer.engine.method import Blank, Method
from tracer.engine.steps import SINGLE, Result, Role, Snapshot, Steps, numbered
from tracer.errors import TracerError
from tracer.maths.decisions import block_total, parts
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import Floats, Grid, Ints, Quantity
from tracer.maths.numbers import Number, divide
from tracer.methods.pieces.assignment import members
from tracer.methods.pieces.distances import Distances
from tracer.methods.pieces.means import Means, means_table, row_sums, squared_deviations
from tracer.methods.pieces.metrics import SQUARED
from tracer.methods.pieces.space import Space, lay_out_pairs
from tracer.methods.pieces.sums import factor, listed
from tracer.problems import keys
from tracer.problems.problem import Problem


def criterion(problem: Problem, *, labels: keys.Partition) -> Steps[Result]:
    space, pairs = yield from lay_out_pairs(problem, 1)
    classes = [members(labels.labels, j + 1) for j in range(len(labels.names))]
    if space is None:
        yield pairs
        sums = yield _halved_sums(problem.data, classes, "sums", "asked")
        return Result(labels=labels.labels, criterion=(yield _total(sums, "Je", "J", "asked")).at(0, 0))

    N = yield means_table(1, space.points, labels.labels)
    sums = yield _sums_of_squares(space, labels.labels, N, classes)
    facts: dict[str, Quantity] = {"Je": (yield _total(sums, "Je", "J_e", "asked")).at(0, 0)}
    yield _variances(space, labels.labels, classes)
    if problem.size <= limits.MATRIX_OBJECTS:
        squares = Distances(SQUARED, space.points, space.points)
        means = _pair_means(squares, classes)
        yield Snapshot(
            1,
            "pair_means",
            SINGLE,
            numbered("class", len(classes)),
            means,
            "shown",
            working=_mean_working(squares, classes),
        )
        yield _by_pairs(means, classes)
    if not _is_plain(problem):
        yield replace(pairs, role="shown")
        general = _halved_sums(pairs.grid, classes, "general", "shown")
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
        rivals=lambda: [("wrong-divisor", _divided(grid, np.array([[len(rows) for rows in classes]])))],
        facts={"first_term": first_term},
    )


def _divided(grid: Grid, by: Ints) -> Grid:
    divisors = np.broadcast_to(by, grid.shape)
    error = grid.error / by.min().item()
    return Grid(grid.shape, lambda: grid.approx / by, lambda i, j: divide(grid[i, j], divisors.item(i, j)), error)


def _total(sums: Grid, table: str, symbol: str, role: Role) -> Snapshot:
    def working(i: int, j: int) -> Formula:
        return formula(symbol + " = #terms", terms=listed("+", sums.row(0), factor))

    return Snapshot(1, table, SINGLE, SINGLE, row_sums(sums), role, working=working)


def _variances(space: Space, labels: Ints, classes: list[Ints]) -> Snapshot:
    squares = squared_deviations(space.points, labels, Means(space.points, labels))
    grid = _divided(squares, np.array([[len(rows)] for rows in classes]))
    return Snapshot(1, "variances", numbered("class", len(classes)), space.features, grid, "shown")


def _pair_totals(pairs: Grid, classes: list[Ints]) -> Grid:
    """For each class, the measure added up over all ordered pairs of its members."""

    def floats() -> Floats:
        return np.array([[sum(pairs.block(r[p], r).sum() for p in parts(len(r), len(r))) for r in classes]])

    def exact(_: int, j: int) -> Number:
        return block_total(pairs, classes[j], classes[j])

    return Grid((1, len(classes)), floats, exact, pairs.error * max(map(len, classes)) ** 2)


def _pair_means(pairs: Grid, classes: list[Ints]) -> Grid:
    return _divided(_pair_totals(pairs, classes), np.array([[len(rows) ** 2 for rows in classes]]))


def _twice_each_pair(pairs: Grid, rows: Ints) -> Formula:
    if len(rows) == 1 or any(pairs[i, i] != 0 for i in rows[:20].tolist()):
        return listed("+", range(len(rows) ** 2), lambda p: factor(pairs[rows[p // len(rows)], rows[p % len(rows)]]))
    first, second = np.triu_indices(len(rows), 1)
    return formula(
        "2 · (#all)" if len(first) > 1 else "2 · #all",
        all=listed("+", range(len(first)), lambda p: factor(pairs[rows[first[p]], rows[second[p]]])),
    )


def _mean_working(pairs: Grid, classes: list[Ints]) -> Callable[[int, int], Formula]:
    return lambda _, j: formula(
        r"\bar D_#j^2 = \frac#pairs{#n^2}", j=j + 1, pairs=_twice_each_pair(pairs, classes[j]), n=len(classes[j])
    )


def _by_pairs(means: Grid, classes: list[Ints]) -> Snapshot:
    sizes = np.array([[len(rows) for rows in classes]])
    halves = Grid(
        means.shape,
        lambda: means.approx * sizes / 2,
        lambda _, j: divide(means[0, j] * sizes.item(j), 2),
        means.error * sizes.max(),
    )

    def working(i: int, j: int) -> Formula:
        terms = listed("+", range(len(classes)), lambda j: formula("#n · #d", n=sizes.item(j), d=factor(means[0, j])))
        return formula(r"J_e = \frac 1 2 · (#terms)", terms=terms)

    return Snapshot(1, "Je_by_pairs", SINGLE, SINGLE, row_sums(halves), "shown", working=working)


def _halved_sums(pairs: Grid, classes: list[Ints], table: str, role: Role) -> Snapshot:
    """The general form's share of each class: ½·n·(the mean of the measure over its ordered pairs)."""

    def working(_: int, j: int) -> Formula:
        return formula(
            r"J_#j = \frac#pairs{2 · #n}", j=j + 1, pairs=_twice_each_pair(pairs, classes[j]), n=len(classes[j])
        )

    grid = _divided(_pair_totals(pairs, classes), np.array([[2 * len(rows) for rows in classes]]))
    return Snapshot(1, table, SINGLE, numbered("class", len(classes)), grid, role, working=working)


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
