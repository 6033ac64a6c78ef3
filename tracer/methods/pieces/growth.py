"""The rule of maximin and farthest: the object farthest from all prototypes is the next, if it is far enough."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Literal

import numpy as np
from msgspec.structs import replace

from tracer.engine.method import Blank
from tracer.engine.steps import (
    GOING_ON,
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
from tracer.maths.grid import Grid, Ints, Mask, Quantity, Whole, known
from tracer.methods.pieces.assignment import marks_table, signed
from tracer.methods.pieces.distances import Distances
from tracer.methods.pieces.minima import COLUMNS, Minima, Ranking, Stack, lower, minima_table, read_ranking
from tracer.methods.pieces.space import Space
from tracer.problems.problem import Problem

Threshold = Callable[[int, Grid, tuple[int, ...], Quantity | None], Snapshot]
"""Makes a round's table T from the rows of d so far, the prototypes (from 0) and the last T."""


def grow(space: Space, start: int, marks: bool, threshold: Threshold, relation: Literal[">", "≥"]) -> Steps[Result]:
    sign = -1 if marks else 1
    Pm = np.zeros(len(space.points), dtype=np.intp)
    prototypes: tuple[int, ...] = ()
    rows: tuple[tuple[Grid, int], ...] = ()
    thresholds: list[Quantity] = []
    minima = listed = None
    candidates = [start - 1]
    for round in count(1):
        sent = yield _new_prototype(round, Pm, candidates, sign)
        prototypes += (_read_prototype(sent, Pm, candidates[0], round),)
        Pm = Pm.copy()
        Pm[prototypes[-1]] = sign * round
        if round > 1:
            T = yield threshold(round, Stack(rows), prototypes, thresholds[-1] if thresholds else None)
            thresholds.append(T.at(0, 0))

        step, own = _distances(round, space, rows, prototypes, Pm == 0 if marks else np.ones(len(Pm), dtype=bool))
        sent = yield step
        rows += (own if sent is step.grid else (sent, round - 1),)
        d, unmarked = Stack(rows), np.flatnonzero(Pm == 0)
        minima = lower(minima, d, space.last)
        if not len(unmarked):
            listed = minima
            break
        top = None
        if listed is None:
            listed = minima
        else:
            ranking = Ranking(minima, unmarked)
            dmin = yield minima_table(round, d, ranking, space.last, listed)
            listed, top = read_ranking(dmin, ranking), None if dmin is ranking else dmin

        contest = _farthest(listed, unmarked, space.last)
        if not (yield _opens(round, contest, thresholds[-1] if thresholds else None, relation, top)):
            break
        chosen = yield Choice(round, "farthest", contest.winner, always(contest))
        candidates = [number - 1 for number in (chosen, *contest.tied)]
        candidates += [] if top is None else [top.ints().item(0, 1) - 1]

    assert listed is not None
    final = (yield _final_marks(round + 1, Pm, listed.classes, d, space.last)).ints()[0]
    facts = {"prototypes": tuple(j + 1 for j in prototypes)}
    return Result(labels=np.abs(final), marks=final, thresholds=tuple(thresholds), facts=facts)


def _new_prototype(round: int, Pm: Ints, candidates: list[int], sign: int) -> Snapshot:
    """The first candidate is marked. The others tie with it, or head a dmin that a slip has put out of order."""

    def with_prototype(j: int) -> Ints:
        marks = Pm.copy()
        marks[j] = sign * round
        return marks

    def rivals() -> Rivals:
        yield "negative-mark-missing", Whole(np.abs(step.grid.ints()))
        yield from (("wrong-choice", Whole(with_prototype(j))) for j in np.flatnonzero(Pm == 0).tolist())

    step = replace(
        marks_table(round, with_prototype(candidates[0]), role="asked"),
        form="marks",
        allowed=lambda _: range(-round, round + 1),
        also=lambda: [Whole(with_prototype(j)) for j in candidates[1:]],
        rivals=rivals,
        facts={"prototype": candidates[0] + 1},
    )
    return step


def _read_prototype(sent: Grid, before: Ints, expected: int, round: int) -> int:
    marks = sent.ints()[0]
    found = np.flatnonzero((marks == -round) & (before == 0))
    found = found if len(found) else np.flatnonzero((marks == round) & (before == 0))
    return found.item() if len(found) == 1 else expected


def _distances(
    round: int, space: Space, rows: tuple[tuple[Grid, int], ...], prototypes: tuple[int, ...], shown: Mask
) -> tuple[Snapshot, tuple[Grid, int]]:
    """The table d, of which only the last row is new; and that row."""
    own = Distances(space.metric, space.points.take(prototypes[-1:]), space.points), 0
    grid = Stack((*rows, own))
    return Snapshot(
        *(round, "d", numbered("center", round), space.objects, grid),
        filled=lambda: np.broadcast_to(shown, grid.shape),
        new=lambda: shown & (np.arange(round) == round - 1)[:, None],
        working=lambda i, j: space.working(space.points.take(prototypes), space.points, "d(N_#i, Y_#j)")(i, j),
        also=lambda: space.roughly(space.points.take(prototypes), space.points),
        rivals=lambda: space.rivals(space.points.take(prototypes), space.points),
        facts={
            "prototypes": tuple(j + 1 for j in prototypes),
            "nearest": lambda number: prototypes[column_contest(grid, number - 1, space.last).winner - 1] + 1,
        },
    ), own


def _farthest(minima: Minima, unmarked: Ints, last: bool) -> Contest:
    cells = np.zeros_like(unmarked), unmarked
    return Contest(minima, cells, lambda place: unmarked.item(place) + 1, greatest=True, last=last)


def _opens(round: int, contest: Contest, T: Quantity | None, relation: Literal[">", "≥"], top: Grid | None) -> Decision:
    """Whether the farthest object opens a class. The second prototype only has to differ from the first."""
    apart = Comparison(contest.best, ">", known(0))
    if T is None:
        return Decision(round, "go_on", apart.holds, () if apart.holds else (apart,), GOING_ON, contest.winner)
    test = Comparison(contest.best, relation, T, right_symbol="T")
    tests = (apart,) if test.holds and not apart.holds else (test,)

    def top_row_disagrees() -> bool:
        return top is not None and replace(test, left=top.at(0, 0)).holds != test.holds

    return Decision(round, "go_on", tests[0].holds, tests, GOING_ON, contest.winner, top_row_disagrees)


def _final_marks(round: int, Pm: Ints, classes: Ints, d: Grid, last: bool) -> Snapshot:
    marks = np.where(Pm, Pm, classes)
    return replace(
        marks_table(round, marks, role="asked"),
        allowed=lambda _: signed(len(d)),
        contest=lambda _, j: None if Pm[j] else column_contest(d, j, last),
        rivals=lambda: [("negative-mark-missing", Whole(np.abs(marks)))],
    )


def growth_blanks(problem: Problem, rounds: int, with_threshold: bool) -> Iterator[Blank]:
    objects = numbered("object", problem.size)
    last = min(rounds, problem.size + 1)
    for round in range(1, last + 1):
        yield Blank(round, "Pm", SINGLE, objects)
        if round == last:
            break
        if round > 1 and with_threshold:
            yield Blank(round, "T", SINGLE, SINGLE)
        yield Blank(round, "d", Axis("center", (round,)), objects)
        if 1 < round < problem.size:
            yield Blank(round, "dmin", numbered("rank", problem.size - round), COLUMNS)
