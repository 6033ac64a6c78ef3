"""What is accepted, and what it scores."""

import json

import numpy as np
import pytest

import tracer
from tests.checking.papers import (
    EIGHT,
    KMEANS,
    LINE,
    causes,
    changed,
    in_table,
    is_perfect,
    paper,
    places,
    values,
)
from tests.methods.reading import EXAMPLES
from tests.students import Student

RIGHT = Student(LINE).paper
SOLVED = [path for path in sorted(EXAMPLES.glob("*.toml")) if not path.name.startswith("compare")]


def distance(points, written, **keys):
    """The report on one distance between two points."""
    return tracer.check(
        {"method": "measures", "points": points, **keys}, paper((1, "D", [[None, written], [None] * 2]))
    )


def test_the_published_wrong_answer():
    """ques10.com, question 178. The centres start at 28/3, 34/3 and 21/2, so 15, 18 and 22 are nearest the second."""
    work = paper((1, "Pm", [[1, 1, 1, 1, 1, 3, 3, 3]]), (1, "N", [[5.6], [0], [18.3]]))
    report = tracer.check(EXAMPLES / "kmeans-wrong-answer.toml", work, only="Pm,N")
    assert places(report)[:4] == [(1, "Pm", 1, 6), (1, "Pm", 1, 7), (1, "Pm", 1, 8), (1, "N", 2, 1)]
    assert causes(report) == ["not-nearest"] * 3 + ["empty-class-zeroed", "stopped-early"]
    assert [mistake["expected"] for mistake in report.mistakes[:4]] == ["2", "2", "2", "11.3"]
    assert report.follows == 1  # 55/3, the mean of the student's own third class


def test_a_wrong_turn_never_takes_all_that_was_earned():
    """One right cell of 42 is worth less than the 5% for stopping, and keeps half of its worth."""
    report = tracer.check(LINE, paper((1, "N", [[0], [None]])))
    assert (causes(report), report.score) == (["stopped-early"], round(10 / 42 / 2, 2))


def test_the_report_as_json():
    report = json.loads(tracer.check(LINE, changed(RIGHT, 1, "d", 2, 3, "7")).render("json"))
    mistake = {"round": 1, "table": "d", "row": 2, "column": 3, "given": "7", "expected": "9", "cause": None}
    assert report["mistakes"] == [mistake | {"possible_causes": [], "cells": 1}]
    assert [report[key] for key in ("score", "max_score", "follows", "review")] == [9.76, 10, 0, []]


def test_cells_that_follow_are_counted():
    """With N₂ = 8 for 22/3: its shift, three distances to it in round 2, and its next shift."""
    student = Student(LINE, alter=in_table("N", lambda step: [[0], [8]] if step.round == 1 else None))
    report = tracer.check(LINE, student.paper)
    assert (places(report), report.follows, report.score) == ([(1, "N", 2, 1)], 5, 9.76)


@pytest.mark.parametrize(("points", "center", "rounds"), [([0, 10, 11, 12], 2, 3), ([0, 1, 4, 9, 30], 60, 3)])
def test_a_slip_that_changes_the_length_of_the_run_is_charged_once(points, center, rounds):
    problem = LINE | {"points": [[x] for x in points]}
    student = Student(problem, alter=in_table("N", lambda step: [[0], [center]] if step.round == 1 else None))
    report = tracer.check(problem, student.paper)
    assert student.paper["steps"][-1]["round"] == rounds != tracer.solve(problem).result.rounds
    assert places(report) == [(1, "N", 2, 1)]
    assert report.score >= 9.7


def test_centres_of_zeros_earn_no_free_marks():
    report = tracer.check(KMEANS, Student(KMEANS, alter=in_table("N", lambda step: [[0, 0], [0, 0]])).paper)
    assert report.score == 3.57  # the first d and Pm: 20 of the key's 26 + 30 cells
    assert "earns nothing" in report.render()


def test_a_round_after_a_blank_one_is_still_marked():
    report = tracer.check(LINE, {"steps": [step for step in RIGHT["steps"] if step["round"] > 1]})
    assert (report.mistakes, report.blank, report.score) == ([], 12, 7.14)  # 30 cells of 42


@pytest.mark.parametrize("squared", [93.51, 93.44])
def test_work_from_a_rounded_centre_or_from_the_exact_one(squared):
    problem = {"method": "kmeans", "points": [[0], [0], [1], [10]], "partition": [1, 1, 1, 2], "metric": "sqeuclidean"}
    work = changed(Student(problem).paper, 1, "d", 1, 4, squared)
    assert values(work, 0, "N")[0] == [0.33]
    assert is_perfect(problem, work)


@pytest.mark.parametrize(
    ("exact", "digits", "written", "score"),
    [(1.25, 1, 1.2, 10), (2.667, 2, 2.66, 10), (2.667, 2, 2.65, 0), (5, 2, 5.01, 10), (5, 2, 5.02, 0), (5, 0, 6, 0)],
)
def test_a_value_is_right_within_one_unit_of_the_last_digit(exact, digits, written, score):
    assert distance([[0], [exact]], written, digits=digits).score == score


@pytest.mark.parametrize(
    ("point", "text"),
    [([1.5, 0], "1,5"), (["7/3", 0], "7/3"), ([2, 3], "√13"), ([2, 3], "sqrt(13)"), ([2, 4], "2√5"), ([12, 0], "１２")],
)
def test_numbers_as_students_write_them(point, text):
    assert distance([[0, 0], point], text).score == 10
    assert distance([[0, 0], [50, 0]], text).mistakes[0]["given"] == text


def test_a_typographic_minus():
    assert is_perfect(LINE, changed(RIGHT, 1, "Pm", 1, 2, "−2"))


@pytest.mark.parametrize("text", ["about 9", "__import__('os')", "9**9**9", float("nan"), "1e999", True, [9]])
def test_an_unreadable_cell_is_for_review_and_spoils_nothing(text):
    report = tracer.check(LINE, changed(RIGHT, 1, "d", 2, 3, text))
    assert (report.mistakes, report.score) == ([], 9.76)
    assert [(cell["row"], cell["column"], cell["expected"]) for cell in report.review] == [(2, 3, "9")]


def test_a_score_is_rounded_once():
    work = paper((1, "D", [[0, 1, 3], [1, 0, 9], [3, 9, 0]]))
    report = tracer.check({"method": "measures", "points": [[0], [1], [3]], "score": 1}, work)
    assert report.score == 0.67
    assert "0.67 out of 1" in report.render()


def test_only_the_tables_that_were_typed_in():
    typed = {"steps": [step for step in RIGHT["steps"] if step["table"] in ("Pm", "N")]}
    assert is_perfect(LINE, typed, only="Pm, N")
    assert tracer.check(LINE, typed).score == 4.29  # 18 cells of 42
    assert tracer.check(LINE, changed(typed, 3, "Pm", 1, 1, 2), only=["Pm", "N"]).score == 9.44  # 17 of 18
    with pytest.raises(tracer.TracerError, match="no table pm"):
        tracer.check(LINE, typed, only="pm")


def test_weights_share_the_score_among_tables():
    problem = LINE | {"weights": {"N": 6, "shift": 0, "d": 3}, "score": 20}  # Pm keeps the weight 1
    assert tracer.check(problem, changed(RIGHT, 1, "N", 2, 1, 8)).score == 18  # one of 6 cells, worth 12 together
    assert tracer.check(problem, changed(RIGHT, 1, "shift", 1, 2, 8)).score == 20


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)
def test_a_trace_is_a_right_paper(path):
    assert is_perfect(path, json.loads(tracer.solve(path).render("json")))
    assert is_perfect(path, tracer.solve(path, ties="last"))


@pytest.mark.parametrize("method", [{}, {"method": "maximin"}, {"method": "hierarchical", "linkage": "average"}])
@pytest.mark.parametrize(
    "keys",
    [{"scale": scale} for scale in ("minmax", "zscore", "whiten", [1, 5])]
    + [{"names": list("ABCDEFGH")}, {"metric": "mahalanobis"}, {"metric": "cosine"}],
)
def test_a_trace_rounded_at_each_step_is_a_right_paper(method, keys):
    problem = ({"points": EIGHT} | method if method else KMEANS) | keys
    by_hand = problem | {"rounding": "each-step"}
    assert is_perfect(problem, tracer.solve(by_hand))
    assert is_perfect(by_hand, tracer.solve(by_hand))
    assert is_perfect(by_hand, tracer.solve(problem))


def test_distances_filled_in_for_marked_objects():
    assert is_perfect(LINE, changed(changed(RIGHT, 1, "d", 1, 1, 0), 1, "d", 2, 1, 1))
    assert is_perfect(LINE | {"marks": False}, tracer.solve(LINE, marks=False))


def test_only_the_new_row_of_d():
    """Object 4 is the farthest from 1; then T = 11/2, and no least distance is above it."""
    problem = {"method": "maximin", "points": LINE["points"]}
    first = [(1, "Pm", [[-1, 0, 0, 0]]), (1, "d", [[None, 1, 10, 11]]), (2, "Pm", [-1, 0, 0, -2]), (2, "T", 5.5)]
    last = [(2, "dmin", [[1, 2, 1], [1, 3, 2]]), (3, "Pm", [[-1, 1, 2, -2]])]
    for d in ([[None, 10, 1, None]], [[None, 1, 10, None], [None, 10, 1, None]], [[10, 1]], np.array([[11, 10, 1, 0]])):
        assert is_perfect(problem, paper(*first, (2, "d", d), *last))


@pytest.mark.parametrize("half", [np.triu, np.tril, np.array])
@pytest.mark.parametrize("labels", [[1, 1, 2, 2], [2, 2, 1, 1], [0, 0, 7, 7]])
def test_either_triangle_and_other_class_numbers(half, labels):
    D = half([[0, 1, 10, 11], [1, 0, 9, 10], [10, 9, 0, 1], [11, 10, 1, 0]]).tolist()
    problem = {"method": "threshold-graph", "points": LINE["points"], "threshold": 2}
    assert is_perfect(problem, paper((1, "D", D), (1, "Pm", [labels])))


def test_class_numbers_that_the_problem_fixes_must_match():
    assert places(tracer.check(LINE, changed(RIGHT, 3, "Pm", 1, 3, 1))) == [(3, "Pm", 1, 3)]


def test_either_side_of_a_tie_in_complete_linkage():
    problem = {"method": "hierarchical", "points": [[0], [2], [4], [7]], "linkage": "complete", "k": 2}
    for first, second in (([1, 2, 2], [3, 4, 3]), ([3, 2, 2], [1, 2, 4])):
        assert is_perfect(problem, paper((1, "merge", [first]), (2, "merge", [second])), only="merge")
    matrix = {"method": "hierarchical", "distances": [[0, 2, 7], [2, 0, 5], [7, 5, 0]]}
    assert is_perfect(matrix, paper((1, "merge", [[1, 2, 2]]), (1, "new_row", [[5]]), (2, "merge", [[1, 3, 5]])))


def test_two_slips_of_the_pen_do_not_spoil_the_work_from_rounded_values():
    problem = {"method": "bayes", "points": EIGHT, "labels": [1, 2] * 4}
    work = changed(changed(Student(problem).paper, 1, "determinant", 1, 1, 3), 2, "inverse", 1, 1, 7)
    assert places(tracer.check(problem, work)) == [(1, "determinant", 1, 1), (2, "inverse", 1, 1)]


@pytest.mark.parametrize(
    ("keys", "cell", "working"),
    [
        (LINE, (1, "N", 2, 1, 9), "(1 + 10 + 11)/3 = 22/3"),
        (LINE, (1, "Pm", 1, 3, 1), "the nearest is class 2, at 9"),
        (LINE, (1, "Pm", 1, 2, 1), "keeps its negative mark"),
        ({"method": "hierarchical"}, (3, "merge", 1, 3, 8), "the nearest classes are 1 and 3, at 9"),
        ({"method": "threshold", "threshold": 2}, (2, "Pm", 1, 3, 1), "no centre is within the threshold"),
        ({"method": "maximin"}, (2, "T", 1, 1, 4), "1/2 · 11"),
    ],
)
def test_feedback_shows_the_right_working(keys, cell, working):
    problem = keys | {"points": LINE["points"]}
    report = tracer.check(problem, changed(Student(problem).paper, *cell))
    assert working in " ".join(report.render().split())
    assert all(report.render(lang=language) for language in ("ru", "zh"))
