"""The threshold (leader) method: one pass, in which an object joins a near centre or becomes one."""

from collections.abc import Iterator

import numpy as np

from tracer.engine.method import Blank, Method
from tracer.engine.steps import (
    SINGLE,
    Axis,
    Choice,
    Comparison,
    Decision,
    Result,
    Rivals,
    Snapshot,
    Steps,
    always,
    numbered,
)
from tracer.maths.decisions import Contest, column_contest
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import ALL, Floats, Grid, Ints, Whole, known
from tracer.maths.numbers import Number
from tracer.methods.pieces.assignment import marks_table
from tracer.methods.pieces.distances import Distances
from tracer.methods.pieces.space import Space, lay_out
from tracer.problems import keys
from tracer.problems.problem import Problem


def threshold_method(
    problem: Problem, *, threshold: Number, order: tuple[int, ...] | None = None, marks: bool = True
) -> Steps[Result]:
    space = yield from lay_out(problem)
    T, sign = known(threshold), -1 if marks else 1
    visits = np.array(order or range(1, problem.size + 1)) - 1
    turns = visits.argsort()  # the round in which each object is visited
    Pm = np.zeros(problem.size, dtype=np.intp)  # each entry is written once, so earlier rounds can be read back
    Pm[visits[0]] = sign
    centers = [visits.item(0)]
    ahead = _Ahead(space, visits, centers)
    yield marks_table(0, Pm.copy())

    for round, j in enumerate(visits[1:].tolist(), 1):
        N = ahead.centers
        d = yield _distances(round, space, N, j, ahead.column(round))
        contest = column_contest(d, 0, space.last)
        near = Comparison(contest.best, "≤", T, right_symbol="T")
        joins = yield Decision(round, "joins", near.holds, (near,), subject=j + 1)
        mark = sign * (len(N) + 1)
        if joins:
            mark = yield Choice(round, "nearest", contest.winner, always(contest), j + 1)
        step = _entry(round, Pm, turns, j, mark, sign * (len(N) + 1), near, contest)
        sent = yield step
        Pm[j] = mark if sent is step.grid else sent[0, j]
        if abs(Pm[j]) > len(N):
            centers.append(j)
            ahead = _Ahead(space, visits, centers)
    facts = {"prototypes": tuple(j + 1 for j in centers)}
    return Result(labels=np.abs(Pm), marks=Pm.copy(), centers=ahead.centers, facts=facts)


class _Ahead:
    """The distances from these centres, worked out for a run of objects at a time: the longer they last, the longer."""

    def __init__(self, space: Space, visits: Ints, centers: list[int]) -> None:
        self.centers = space.points.take(centers)
        self._all, self._visits = Distances(space.metric, self.centers, space.points), visits
        self._first, self._floats = 0, np.empty((0, 0))

    def column(self, turn: int) -> Grid:
        count, every, j = self._floats.shape[1], self._all, self._visits.item(turn)
        if turn >= self._first + count:
            self._first, self._floats = turn, every.block(ALL, self._visits[turn : turn + min(2 * count + 1, 255)])
        floats = self._floats[:, turn - self._first, None]
        return Grid((len(floats), 1), lambda: floats, lambda i, _: every[i, j], every.error, lambda: every.gap)


def _distances(round: int, space: Space, N: Grid, j: int, column: Grid) -> Snapshot:
    def working(i: int, _: int) -> Formula:
        value = space.metric.working(N.row(i), space.points.row(j))
        return formula("d(N_#i, Y_#j) = #value", i=i + 1, j=j + 1, value=value)

    return Snapshot(
        *(round, "d", numbered("center", len(N)), Axis("object", (j + 1,)), column),
        working=working,
        also=lambda: space.roughly(N, space.points.take([j])),
        rivals=lambda: space.rivals(N, space.points.take([j])),
    )


def _entry(
    round: int, Pm: Ints, turns: Ints, j: int, mark: int, opening: int, near: Comparison, contest: Contest
) -> Snapshot:
    """The mark table, of which only object j's entry is new."""

    def table(entry: int) -> Ints:
        return np.where(turns < round, Pm, np.where(turns == round, entry, 0))

    def floats() -> Floats:
        return table(mark)[None].astype(float)

    def rivals() -> Rivals:
        yield "negative-mark-missing", Whole(table(abs(mark)))
        if near.sign == 0:
            yield "strict-inequality", Whole(table(opening))

    grid: Grid = Grid((1, len(Pm)), floats, lambda _, column: int(grid.approx[0, column]), 0.0)
    return Snapshot(
        *(round, "Pm", SINGLE, numbered("object", len(Pm)), grid),
        new=lambda: (turns == round)[None],
        allowed=lambda _: {*range(1, abs(opening) + 1), opening},
        contest=lambda *_: None if mark == opening else contest,
        rivals=rivals,
    )


def _blanks(problem: Problem, rounds: int) -> Iterator[Blank]:
    order = problem.options["order"] or range(1, problem.size + 1)
    for round, number in enumerate(order[1:], 1):
        yield Blank(round, "d", numbered("center", round), Axis("object", (number,)))
        yield Blank(round, "Pm", SINGLE, Axis("object", (number,)))


METHOD = Method(
    run=threshold_method,
    keys={"threshold": keys.not_negative, "order": keys.every_object, "marks": keys.flag},
    blanks=_blanks,
)
