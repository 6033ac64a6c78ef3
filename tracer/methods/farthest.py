"""Farthest-point clustering: maximin's growth against a constant threshold."""

from functools import partial

from tracer.engine.method import Method
from tracer.engine.steps import SINGLE, Result, Snapshot, Steps
from tracer.maths.grid import Written
from tracer.maths.numbers import Number
from tracer.methods.pieces.growth import grow, growth_blanks
from tracer.methods.pieces.space import lay_out
from tracer.problems import keys
from tracer.problems.problem import Problem


def farthest(problem: Problem, *, threshold: Number, start: int = 1, marks: bool = True) -> Steps[Result]:
    space = yield from lay_out(problem)
    T = Written([[threshold]])
    return (
        yield from grow(space, start, marks, lambda round, *_: Snapshot(round, "T", SINGLE, SINGLE, T, "given"), "≥")
    )


METHOD = Method(
    run=farthest,
    keys={"threshold": keys.not_negative, "start": keys.one_object, "marks": keys.flag},
    blanks=partial(growth_blanks, with_threshold=False),
)
