"""Reading a trace, and holding it against the reference."""

import json
from decimal import Decimal, localcontext
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import tracer
from tests.methods import reference
from tracer.errors import UnsolvableError
from tracer.maths.numbers import TOLERANCE
from tracer.maths.surds import Surd

EXAMPLES = Path(__file__).parents[2] / "worked_examples"


class Solved:
    """A trace as its JSON gives it: `solved[2, "d"]` is a table, and `solved.labels` a part of the result."""

    def __init__(self, example=None, **keys):
        self.trace = tracer.solve(example and EXAMPLES / f"{example}.toml", **keys)
        self.data = json.loads(self.trace.render("json"))
        self.steps = {(step["round"], step["table"]): step for step in self.data["steps"]}

    def __getitem__(self, place):
        return self.steps[place]["values"]

    def __getattr__(self, key):
        return self.data["result"][key]

    def decisions(self, name):
        return [decision for decision in self.data["decisions"] if decision["name"] == name]


def classes(labels):
    """The objects of class 1, of class 2, and so on."""
    return [[j for j, label in enumerate(labels, 1) if abs(label) == i] for i in range(1, max(map(abs, labels)) + 1)]


def near(expected, within=1e-9):
    return pytest.approx(np.array(expected, dtype=float), abs=within, rel=1e-9)


def decimal(value):
    """A number to 150 digits."""
    with localcontext(prec=150):
        if isinstance(value, Surd):
            return sum(decimal(coefficient) * Decimal(radicand).sqrt() for radicand, coefficient in value.terms)
        return Decimal(value.numerator) / value.denominator if isinstance(value, Fraction) else Decimal(value)


def same(got, expected):
    """Exact values agree to 40 places; floats agree nearly."""
    if isinstance(expected, dict):
        return all(key in got and same(got[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(got) == len(expected) and all(map(same, got, expected))
    if got is None or expected is None or isinstance(expected, str):
        return got == expected
    within = Decimal("1e-9") * (1 + abs(expected)) if isinstance(got, float) else Decimal("1e-40")
    return abs(decimal(got) - expected) <= within


def assert_agrees_with_reference(problem):
    try:
        tables, result = reference.solve(problem)
    except reference.UndefinedError:
        with pytest.raises(UnsolvableError):
            tracer.solve(**problem).render("json")
        return
    trace = tracer.solve(**problem)
    steps = {(step.round, step.table): step for step in trace}
    for place, rows in tables.items():
        assert place in steps, (place, problem)
        assert same(steps[place].values, rows), (place, problem, steps[place].values, rows)
    assert {place for place, step in steps.items() if step.role == "asked"} <= tables.keys(), problem
    answer = json.loads(trace.render("json", detail="summary"))["result"]
    for key, value in result.items():
        assert same(answer[key], value), (key, problem, answer[key], value)


def assert_floats_keep_their_promise(trace):
    for step in trace:
        for grid in filter(None, (step.grid, step.unrounded)):
            for (i, j), estimate in np.ndenumerate(grid.approx):
                off = abs(Decimal(estimate) - decimal(grid[i, j]))
                assert off <= grid.error + TOLERANCE * abs(estimate), (step.round, step.table, i, j, off, grid.error)
