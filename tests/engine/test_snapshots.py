"""What holds for every method's snapshots."""

from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest

import tracer
from tests.methods.drawing import METHODS, draw
from tracer import methods
from tracer.engine.drivers import drive
from tracer.engine.steps import Snapshot
from tracer.errors import UnsolvableError
from tracer.traces.loading import load


def read(step):
    if not isinstance(step, Snapshot):
        return step.round, step.name, step.outcome, step.contest().tied if hasattr(step, "contest") else None
    ties = [(cell, contest.tied) for cell, contest in step.contests()]
    axes = list(step.rows.items), list(step.columns.items)
    return step.round, step.table, axes, step.values, step.grid.approx.tolist(), step.new_cells().tolist(), ties


def steps(keys):
    problem = load(None, keys)
    return drive(methods.find(problem.method).start(problem), problem.digits if "rounding" in keys else None)


@pytest.mark.parametrize("method", METHODS)
def test_a_step_reads_the_same_after_the_run_as_during_it(method):
    compared = 0
    for seed in range(20):
        with suppress(UnsolvableError):
            problem = draw(method, seed, sizes=(3, 15 if method == "hierarchical" else 9))
            during = [read(step) for step in steps(problem)]
            after = [read(step) for step in reversed(list(steps(problem)))]
            assert during == after[::-1], problem
            compared += 1
    assert compared > 10


def test_a_snapshot_cannot_be_changed():
    for step in tracer.solve(method="kmeans", points=[[0], [1], [5]], k=2):
        with pytest.raises(AttributeError):
            step.round = 9
        with pytest.raises(ValueError, match="read-only"):
            step.grid.approx[0, 0] = 9


def test_changing_the_callers_array_changes_no_trace():
    points = np.array([[0.0], [1.0], [5.0]])
    trace = tracer.solve(method="measures", points=points)
    points[2] = 9
    assert [step.values[-1] for step in trace] == [(5,), (5, 4, 0)]


def course(problem):
    """Each branch taken, each tie and each table of marks."""
    steps_read = map(read, steps(problem))
    return [each for each in steps_read if len(each) == 4 or each[1].startswith("Pm")]


@pytest.mark.parametrize("method", [method for method in METHODS if method not in ("measures", "criterion")])
@pytest.mark.parametrize(("factor", "shift"), [(1, Fraction("-1000.1")), (Fraction(1, 10), 0), (Fraction(7, 3), 5)])
def test_shifting_or_scaling_the_data_changes_no_decision(method, factor, shift):
    for seed, metric in enumerate(("euclidean", "manhattan", "chebyshev") * 2):
        problem = draw(method, seed, ("grid",), (4, 9), metric=metric, scale=None, rounding=None)
        moved = dict(problem)
        for key in problem.keys() & {"points", "centers"}:
            moved[key] = [[x * factor + shift for x in row] for row in problem[key]]
        for key in problem.keys() & {"threshold", "epsilon", "max_spread", "min_distance"}:
            moved[key] = Fraction(str(problem[key])) * factor
        assert course(moved) == course(problem), problem


@pytest.mark.parametrize(
    "keys",
    [
        {"method": "kmeans", "k": 5},
        {"method": "hierarchical", "linkage": "ward"},
        {"method": "threshold", "threshold": 1},
    ],
)
def test_a_large_trace_is_run_again_with_the_same_tables(keys):
    trace = tracer.solve(points=np.random.RandomState(3).normal(size=(60, 2)).round(1), **keys)
    first, second = ([(step.round, step.table, step.grid.approx.tolist()) for step in trace] for _ in range(2))
    assert first == second
    assert len({round for round, *_ in first}) > len(trace.kept)
    for round in trace.kept:
        assert all((round.number, name, step.grid.approx.tolist()) in first for name, step in round.tables.items())
