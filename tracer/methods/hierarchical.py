"""Agglomerative clustering: the two nearest classes merge, round after round."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from math import comb

import numpy as np

from tracer.engine.method import Blank, Method
from tracer.engine.steps import (
    GOING_ON,
    SINGLE,
    Axis,
    Choice,
    Comparison,
    Decision,
    Merge,
    Result,
    Rivals,
    Snapshot,
    Steps,
    numbered,
)
from tracer.errors import TracerError, UnsolvableError
from tracer.maths.formula import Formula, Value, formula
from tracer.maths.grid import Grid, Ints, Quantity, known
from tracer.maths.numbers import Number, divide
from tracer.methods.pieces import linkages
from tracer.methods.pieces.assignment import by_first_appearance
from tracer.methods.pieces.classes import Classes, Standing
from tracer.methods.pieces.new_rows import Merging, new_rows
from tracer.methods.pieces.space import above_diagonal, lay_out_pairs, pair_blanks
from tracer.methods.pieces.sums import base
from tracer.problems import keys
from tracer.problems.problem import Problem

_MERGE = Axis("word", ("first", "second", "distance"))


def hierarchical(
    problem: Problem, *, linkage: str = "single", k: int = 1, threshold: Number | None = None
) -> Steps[Result]:
    space, pairs = yield from lay_out_pairs(problem, 1)
    last = problem.ties == "last"
    classes = Classes((yield pairs), last)
    rows = new_rows(linkage, classes, space)
    rows.untouched = classes.pairs is pairs.grid
    T = None if threshold is None else known(threshold)
    merges: list[Merge] = []
    stop = "k"
    for round in count(1):
        D = Standing(classes)
        if len(D) == 1:
            break
        if round > 1:
            axis = D.axis(D.names)
            yield Snapshot(round, "D", axis, axis, D, "given", "pairs", new=partial(above_diagonal, len(D)))
        a, b = classes.nearest_pair(D)
        tests = () if T is None or len(D) <= k else (Comparison(D.between(a, b), "≤", T, right_symbol="T"),)
        if not (yield Decision(round, "go_on", len(D) > k and all(t.holds for t in tests), tests, GOING_ON, len(D))):
            stop = "threshold" if tests else "k"
            break
        a, b = yield Choice(round, "nearest", (a + 1, b + 1), partial(D.contest, last))

        offered = _merge_table(round, D, a, b, problem.metric if linkage == "ward" else None)
        sent = yield offered
        if sent is not offered.grid:
            a, b = sorted(map(int, sent.approx[0, :2]))
            if a == b:
                raise UnsolvableError("a class cannot merge with itself")
        merges.append(Merge(a, b, D.between(a - 1, b - 1) if sent is offered.grid else sent.at(0, 2)))

        group, others = classes.unite(a - 1, b - 1)
        if len(others):
            offered = rows.table(round, Merging(D, group, others, merges[-1].height))
            row = yield offered
            rows.untouched &= row is offered.grid
            classes.record(a - 1, b - 1, others, row)
    classes.release()
    labels = by_first_appearance(_names(problem.size, merges))
    facts = {"groups": lambda round: _names(problem.size, merges[:round])}
    return Result(labels=labels, merges=tuple(merges), stop=stop, facts=facts)


def _merge_row(a: int, b: int, height: Quantity) -> Grid:
    def exact(_: int, j: int) -> Number:
        return (a, b)[j] if j < 2 else height.exact

    return Grid((1, 3), lambda: np.array([[a, b, float(height)]]), exact, height.grid.error)


def _merge_table(round: int, D: Standing, a: int, b: int, ward_metric: str | None) -> Snapshot:
    height = D.between(a - 1, b - 1)

    def rivals() -> Rivals:
        names = D.names.tolist()
        return (("wrong-choice", _merge_row(p + 1, q + 1, D.between(p, q))) for p in names for q in names if p < q)

    def rise() -> Formula:
        """What Ward's merge adds to Je."""
        h = height.exact
        source, square = (r"ΔJ_e = \frac#h 2", h) if ward_metric == "sqeuclidean" else (r"ΔJ_e = \frac{#h^2}2", h * h)
        return formula(source + " = #rise", h=base(h), rise=Value(divide(square, 2), "result"))

    return Snapshot(
        *(round, "merge", SINGLE, _MERGE, _merge_row(a, b, height), "asked", "merge"),
        allowed=lambda column: None if column == 2 else (D.names + 1).tolist(),
        also=lambda: [_merge_row(p, q, D.between(p - 1, q - 1)) for p, q in D.contest(False).tied],
        rivals=rivals,
        facts={
            "rise": rise if ward_metric else None,
            "pairs": comb(len(D), 2),
            "classes": lambda: D.axis(D.names),
            "place": lambda: tuple(D.names.searchsorted([a - 1, b - 1]).tolist()),
        },
    )


def _names(size: int, merges: list[Merge]) -> Ints:
    """Each object's class, named by its lowest object."""
    names = list(range(1, size + 1))
    for merge in reversed(merges):
        names[merge.b - 1] = names[merge.a - 1]
    return np.array(names)


def _check(problem: Problem) -> None:
    if problem.options["linkage"] == "ward" and problem.metric not in ("euclidean", "sqeuclidean"):
        raise TracerError(f"`ward` is defined for the metrics euclidean and sqeuclidean, not for {problem.metric}")


def _blanks(problem: Problem, rounds: int) -> Iterator[Blank]:
    yield from pair_blanks(problem)
    for round in range(1, problem.size - problem.options["k"] + 1):
        yield Blank(round, "merge", SINGLE, _MERGE)
        if round < problem.size - 1:
            yield Blank(round, "new_row", SINGLE, numbered("object", problem.size))


METHOD = Method(
    run=hierarchical,
    keys={
        "linkage": keys.one_of(linkages.LINKAGES, linkages.SPELLINGS),
        "k": keys.class_count,
        "threshold": keys.not_negative,
    },
    check=_check,
    blanks=_blanks,
    pairwise=True,
    matrix=True,
)
