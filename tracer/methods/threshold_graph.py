"""The threshold graph: join the pairs that are nearer than a threshold; its components are the classes."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from tracer.engine.method import Blank, Method
from tracer.engine.steps import SINGLE, Result, Rivals, Steps, numbered
from tracer.maths.decisions import signs
from tracer.maths.grid import Whole, known
from tracer.maths.numbers import Number
from tracer.methods.pieces.assignment import by_first_appearance, components, marks_table
from tracer.methods.pieces.space import lay_out_pairs, pair_blanks
from tracer.problems import keys
from tracer.problems.problem import Problem


def threshold_graph(problem: Problem, *, threshold: Number) -> Steps[Result]:
    _, pairs = yield from lay_out_pairs(problem, 1)
    D = yield replace(pairs, limit=known(threshold))
    sides = signs(D, threshold)

    def rivals() -> Rivals:
        yield "strict-inequality", Whole(components(sides <= 0))

    step = marks_table(1, components(sides < 0), role="asked")
    Pm = yield replace(step, form="partition", allowed=lambda _: range(10**6), rivals=rivals)
    facts = {
        "joined": lambda i, j: i < j and sides[i, j] < 0,
        "edges": lambda: np.argwhere(np.triu(sides < 0, 1)) + 1,
        "on_the_limit": lambda: np.argwhere(np.triu(sides == 0, 1)) + 1,
    }
    return Result(labels=by_first_appearance(Pm.ints()[0]), facts=facts)


def _blanks(problem: Problem, rounds: int) -> Iterator[Blank]:
    yield from pair_blanks(problem)
    yield Blank(1, "Pm", SINGLE, numbered("object", problem.size))


METHOD = Method(run=threshold_graph, keys={"threshold": keys.not_negative}, blanks=_blanks, pairwise=True, matrix=True)
