"""Maximin (Batchelor and Wilkins, 1969; as in Tou and Gonzalez, Pattern Recognition Principles, 1974)."""

from fractions import Fraction
from functools import partial

import numpy as np

from tracer.engine.method import Method
from tracer.engine.steps import SINGLE, Result, Rivals, Snapshot, Steps
from tracer.maths.formula import Formula, Value, formula
from tracer.maths.grid import Floats, Grid, Quantity
from tracer.maths.numbers import Number, divide, total
from tracer.methods.pieces.distances import Distances
from tracer.methods.pieces.growth import grow, growth_blanks
from tracer.methods.pieces.space import Space, above_diagonal, lay_out
from tracer.methods.pieces.sums import factor, listed
from tracer.problems import keys
from tracer.problems.problem import Problem


def maximin(
    problem: Problem, *, start: int = 1, fraction: Number = Fraction(1, 2), rule: str = "mean", marks: bool = True
) -> Steps[Result]:
    space = yield from lay_out(problem)
    return (yield from grow(space, start, marks, partial(_threshold, space, fraction, rule), ">"))


def _threshold(
    space: Space, fraction: Number, rule: str, round: int, d: Grid, prototypes: tuple[int, ...], old: Quantity | None
) -> Snapshot:
    """A share of the mean distance between the prototypes, read from d."""
    among = np.array(prototypes if rule == "mean" else prototypes[:2])
    firsts, seconds = np.nonzero(above_diagonal(len(among)))
    pairs = range(len(firsts))

    def table(distances: Grid = d, share: Number = fraction, count: int = len(pairs)) -> Grid:
        def exact(i: int, j: int) -> Number:
            return divide(total(distances[firsts[p], among[seconds[p]]] for p in pairs) * share, count)

        def floats() -> Floats:
            added = distances.block(slice(len(among) - 1), among)[firsts, seconds].sum()
            return np.array([[added * float(share) / count]])

        return Grid((1, 1), floats, exact, distances.error * float(share) * len(pairs) / count)

    def working(i: int, j: int) -> Formula:
        names = listed("+", pairs, lambda p: formula("d(N_#a, N_#b)", a=firsts.item(p) + 1, b=seconds.item(p) + 1))
        terms = listed("+", pairs, lambda p: factor(d[firsts[p], among[seconds[p]]]))
        source = r"T = #f · \frac#names#n = #f · \frac#terms#n" if len(pairs) > 1 else "T = #f · #names = #f · #terms"
        return formula(source, f=Value(fraction, "ratio"), names=names, terms=terms, n=len(pairs))

    def also() -> list[Grid]:
        measured_again = table(Distances(space.metric, space.points.take(prototypes), space.points))
        return [measured_again, old.grid] if old and rule != "mean" else [measured_again]

    def rivals() -> Rivals:
        yield "threshold-not-halved", table(share=1)
        if old and rule == "mean":
            yield "threshold-not-updated", old.grid
            yield "wrong-divisor", table(count=round)

    return Snapshot(round, "T", SINGLE, SINGLE, table(), working=working, also=also, rivals=rivals)


METHOD = Method(
    run=maximin,
    keys={
        "start": keys.one_object,
        "fraction": keys.positive,
        "rule": keys.one_of(("mean", "first-pair")),
        "marks": keys.flag,
    },
    blanks=partial(growth_blanks, with_threshold=True),
)
