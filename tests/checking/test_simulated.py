"""Seeded simulated students, for every method."""

import random

import numpy as np
import pytest

import tracer
from tests.checking.papers import changed, filled_cells, places, values
from tests.students import Student, random_problem, slipping
from tracer import methods

pytestmark = pytest.mark.parametrize("method", methods.NAMES)


def is_nearly_singular(problem):
    """Then rounding moves the inverse by more than a slip does, and no marker could tell them apart."""
    return any(np.linalg.det(np.cov(np.transpose(problem["points"][start::2]), bias=True)) < 2 for start in (0, 1))


def problems(method, purpose, count):
    """Each with its dice, and a manner of working: from rounded or exact values, and with any tie path or the key's."""
    for seed in range(count):
        rng = random.Random(f"{method} {purpose} {seed}")
        problem = random_problem(method, rng)
        if seed % 7 == 6 and method != "bayes":
            problem["scale"] = rng.choice(["zscore", "minmax", [1, 2]])
        while method == "bayes" and is_nearly_singular(problem):
            problem = random_problem(method, rng)
        yield tracer.solve(problem), rng, {"by_hand": rng.random() < 0.6, "any_tie": rng.random() < 0.6}


def test_a_right_paper_has_full_marks(method):
    for key, rng, manner in problems(method, "right", 30):
        report = tracer.check(key, Student(key, rng, **manner).paper)
        assert (report.score, report.mistakes) == (10, [])


def test_a_followed_slip_is_found_at_its_cell_and_charged_once(method):
    for key, rng, manner in problems(method, "followed", 40):
        student = slipping(key, rng, **manner)
        report = tracer.check(key, student.paper)
        assert places(report) == [tuple(student.planted.values())]
        assert 8.5 <= report.score < 10


def test_a_slip_of_the_pen_is_found_at_its_cell(method):
    for key, rng, _ in problems(method, "unfollowed", 20):
        work = Student(key, by_hand=False).paper
        round, table, i, j = cell = rng.choice(filled_cells(work))
        slip = values(work, round, table)[i - 1][j - 1] + rng.choice([0.37, 1.21, -0.63])
        report = tracer.check(key, changed(work, *cell, slip))
        assert places(report) == [cell]
        assert 8.5 <= report.score < 10


def test_a_blank_paper_has_no_marks_and_one_of_constants_few(method):
    for key, _, _ in problems(method, "constant", 2):
        work = Student(key).paper
        for constant, most in ((None, 0), (0, 2), (1, 2), (2, 2), (5, 2)):
            steps = [step | {"values": [[constant] * len(row) for row in step["values"]]} for step in work["steps"]]
            assert tracer.check(key, {"steps": steps}).score <= most


def test_a_paper_copied_from_other_data_earns_little(method):
    for seed in range(4):
        rng = random.Random(f"{method} copied {seed}")
        problem = random_problem(method, rng)
        other = [list(divmod(cell, 10)) for cell in rng.sample(range(100), len(problem["points"]))]
        assert tracer.check(problem, Student(problem | {"points": other}).paper).score <= 3.5


def test_skipping_work_never_raises_the_score(method):
    for key, rng, manner in problems(method, "skipping", 3):
        work = slipping(key, rng, **manner).paper
        score, steps = tracer.check(key, work).score, work["steps"]
        table, round = rng.choice(steps), rng.choice(steps)["round"]
        for less in (
            changed(work, *rng.choice(filled_cells(work)), None),
            changed(work, *places(tracer.check(key, work))[0], None),
            {"steps": [step for step in steps if step is not table]},
            {"steps": [step for step in steps if step["round"] != round]},
            {"steps": [step for step in steps if step["round"] < round]},
        ):
            assert tracer.check(key, less).score <= score


def test_another_metric_used_throughout_is_one_mistake(method):
    for seed in range(0 if method in ("bayes", "criterion") else 6):
        rng = random.Random(f"{method} habit {seed}")
        problem = random_problem(method, rng) | {"metric": "euclidean"}
        problem |= {"linkage": "average"} if method == "hierarchical" else {}
        student = Student(problem | {"metric": "manhattan"}, rng, by_hand=seed % 2)
        report = tracer.check(problem, student.paper)
        assert ["metric:manhattan" in mistake["possible_causes"] for mistake in report.mistakes] == [True]
        assert report.score >= 8
