"""Each misconception is acted out from its definition, and must be named once."""

import math

import pytest

import tracer
from tests.checking.papers import EIGHT, KMEANS, LINE, causes, changed, deciding, in_table, paper, places
from tests.students import ISODATA, Student
from tracer.engine.steps import Snapshot

MAXIMIN = {"method": "maximin", "points": [[0, 0], [20, 1], [9, 17], [1, 2], [19, 3], [10, 1], [8, 15], [20, 18]]}
TREE = {"method": "hierarchical", "points": [[0], [2], [7], [15], [31], [52]]}
PAIRS = {"method": "measures", "points": EIGHT}
OPEN_ENDED = [
    KMEANS,
    MAXIMIN,
    MAXIMIN | {"method": "farthest", "threshold": 12},
    TREE | {"threshold": 10},
    TREE | {"k": 3},
]


def assert_named_once(problem, work, cause):
    report = tracer.check(problem, work)
    assert causes(report) == [cause]
    assert 8 <= report.score < 10


@pytest.mark.parametrize(
    ("problem", "mistaken", "cause"),
    [
        (KMEANS, {"metric": "manhattan"}, "metric:manhattan"),
        (KMEANS, {"metric": "chebyshev"}, "metric:chebyshev"),
        (KMEANS, {"metric": "sqeuclidean"}, "root-not-taken"),
        (KMEANS | {"metric": "manhattan"}, {"metric": "euclidean"}, "metric:euclidean"),
        (KMEANS | {"metric": "manhattan"}, {"metric": "sqeuclidean"}, "metric:sqeuclidean"),
        (KMEANS, {"marks": False}, "negative-mark-missing"),
        (KMEANS | {"digits": 3}, {"digits": 1}, "too-few-digits"),
        (MAXIMIN, {"metric": "manhattan"}, "metric:manhattan"),
        (MAXIMIN, {"fraction": 1}, "threshold-not-halved"),
        (MAXIMIN, {"rule": "first-pair"}, "threshold-not-updated"),
        (MAXIMIN, {"marks": False}, "negative-mark-missing"),
        (TREE, {"linkage": "complete"}, "linkage:complete"),
        (TREE | {"points": [[0, 0], [2, 0], [1, 5], [9, 3], [20, 20]]}, {"linkage": "average"}, "linkage:average"),
        (TREE, {"linkage": "ward"}, "linkage:ward"),
        (TREE | {"linkage": "complete"}, {"linkage": "single"}, "linkage:single"),
        (PAIRS, {"metric": "manhattan"}, "metric:manhattan"),
        (PAIRS | {"metric": "cosine"}, {"metric": "tanimoto"}, "metric:tanimoto"),
        (PAIRS | {"scale": "zscore"}, {"divisor": "n-1"}, "wrong-divisor"),
        ({"method": "bayes", "points": EIGHT, "labels": [1, 2] * 4}, {"divisor": "n-1"}, "wrong-divisor"),
        ({"method": "threshold", "points": EIGHT, "threshold": 4.3}, {"metric": "manhattan"}, "metric:manhattan"),
        ({"method": "threshold", "points": EIGHT, "threshold": 4.3}, {"marks": False}, "negative-mark-missing"),
        ({"method": "isodata", "points": EIGHT, **ISODATA}, {"metric": "sqeuclidean"}, "root-not-taken"),
    ],
)
def test_another_convention_used_throughout(problem, mistaken, cause):
    student = Student(problem | mistaken, by_hand="digits" not in mistaken)
    assert causes(report := tracer.check(problem, student.paper)) == [cause]
    assert 8 <= report.score < 10


@pytest.mark.parametrize(
    ("problem", "mistaken"),
    [
        ({"method": "threshold", "points": [[0], [3], [20], [21], [40]], "threshold": 3}, 2.99),
        ({"method": "threshold-graph", "points": [[0], [3], [20], [21], [40]], "threshold": 3}, 3.01),
        ({"method": "farthest", "points": [[0], [1], [5], [20], [21]], "threshold": 5}, 5.01),
    ],
)
def test_a_value_at_the_threshold_put_on_the_wrong_side(problem, mistaken):
    report = tracer.check(problem, Student(problem | {"threshold": mistaken}).paper)
    assert causes(report) == ["strict-inequality"]


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [
        ((1, "N", 2, 1), 10.5, "prototype-left-out"),  # (10 + 11)/2
        ((1, "N", 2, 1), 11, "wrong-divisor"),  # (1 + 10 + 11)/2
        ((1, "N", 2, 1), 7.3, "too-few-digits"),
        ((2, "d", 2, 3), 9, "old-centers-reused"),  # from 1, not from 22/3
        ((1, "Pm", 1, 1), 1, "negative-mark-missing"),
        ((2, "Pm", 1, 2), -2, "negative-mark-not-turned"),
        ((1, "Pm", 1, 3), 1, "not-nearest"),
        ((1, "d", 1, 3), 100, "root-not-taken"),
        ((1, "d", 1, 3), 12.5, None),
    ],
)
def test_a_cause_in_one_cell(cell, value, cause):
    report = tracer.check(LINE, changed(Student(LINE).paper, *cell, value))
    assert (places(report), causes(report), report.score) == ([cell], [cause], 9.76)  # 41 cells of 42


def test_old_centres_used_again():
    first = [[math.dist(center, point) for point in EIGHT] for center in EIGHT[:2]]
    work = Student(KMEANS, alter=in_table("d", lambda step: first)).paper
    assert_named_once(KMEANS, work, "old-centers-reused")


def test_the_prototype_left_out_of_every_mean():
    def others(step):
        classes = [[EIGHT[j] for j in members if j != i] for i, members in enumerate(step.averaged())]
        return [[sum(axis) / len(points) for axis in zip(*points, strict=True)] for points in classes]

    work = Student(KMEANS, alter=in_table("N", lambda step: others(step) if step.round == 1 else None)).paper
    assert_named_once(KMEANS, work, "prototype-left-out")


def test_every_mean_divided_by_one_too_few():
    def means(step):
        return [[sum(EIGHT[j][k] for j in rows) / (len(rows) - 1) for k in (0, 1)] for rows in step.averaged()]

    problem = KMEANS | {"rounds": 2}
    assert_named_once(problem, Student(problem, alter=in_table("N", means)).paper, "wrong-divisor")


def test_negative_marks_never_turned():
    assert_named_once(KMEANS, Student(KMEANS, alter=deciding("turn", False)).paper, "negative-mark-not-turned")


@pytest.mark.parametrize(
    ("problem", "table", "cause"),
    [
        # (0, 0) to (3, 4) is 5.
        ({"method": "measures", "points": [[0, 0], [3, 4]]}, (1, "D", [[0, 25], [25, 0]]), "root-not-taken"),
        ({"method": "measures", "points": [[0, 0], [3, 4]]}, (1, "D", [[0, 7], [7, 0]]), "metric:manhattan"),
        # Their cosine is 3/5.
        (
            {"method": "measures", "points": [[1, 0], [3, 4]], "metric": "cosine"},
            (1, "D", [[None, 0.4], [None, None]]),
            "distance-as-similarity",
        ),
        (
            {"method": "hierarchical", "points": [[1, 0], [3, 4]], "metric": "cosine"},
            (1, "D", [[None, 0.6], [None, None]]),
            "similarity-as-distance",
        ),
        # 7/2 + 5/2 − 2/4, where the centroid 1 is at 6.
        (
            {"method": "hierarchical", "points": [[0], [2], [7]], "linkage": "centroid"},
            (1, "new_row", [[5.5]]),
            "unsquared-update",
        ),
        (
            {"method": "kmeans", "points": [[0], [1], [2]], "centers": [[1], [100]]},
            (1, "N", [[1], [0]]),
            "empty-class-zeroed",
        ),
        (TREE, (1, "merge", [[2, 3, 5]]), "wrong-choice"),
        # The centres 1 and 6 have three members and one: their mean is 9/4, not 7/2.
        (
            {"method": "isodata", "points": [[0], [1], [2], [6]], "start": [2, 4], **ISODATA}
            | {"k": 1, "min_size": 1, "min_distance": 9},
            (1, "N_next", [[3.5]]),
            "merge-not-weighted",
        ),
    ],
)
def test_a_cause_in_one_table(problem, table, cause):
    assert causes(tracer.check(problem, paper(table), only=[table[1]]))[0] == cause


def test_where_two_causes_fit_neither_is_certain():
    problem = {"method": "measures", "points": [[0, 0], [1, 1]]}  # 1² + 1² = 1 + 1
    report = tracer.check(problem, paper((1, "D", [[0, 2], [2, 0]])))
    assert causes(report) == [None]
    assert sorted(report.mistakes[0]["possible_causes"]) == ["metric:manhattan", "root-not-taken"]
    assert "More than one cause fits" in " ".join(report.render().split())


def test_rows_of_dmin_out_of_order():
    def swap(step):
        *top, before, last = step.grid.rows()
        return [*top, last, before] if step.round == 2 else None

    assert_named_once(MAXIMIN, Student(MAXIMIN, alter=in_table("dmin", swap)).paper, "not-sorted")


SPREAD = {"method": "isodata", "points": [[0], [1], [9], [10], [30], [31], [32], [60]], **ISODATA, "rounds": 2}


@pytest.mark.parametrize(
    ("keys", "branch", "outcome", "cause"),
    [
        ({"start": [1, 5, 8]}, "discard", False, "class-not-discarded"),
        ({"start": [1]}, "try_split", False, "split-not-tried"),
        ({"start": [1, 3, 5], "k": 1}, "try_split", True, "split-tried"),
        ({"start": [1]}, "split", False, "class-not-split"),
        ({"start": [1], "max_spread": 50}, "split", True, "class-split"),
        ({"start": [1, 3, 5], "k": 1, "min_distance": 12}, "merge", False, "classes-not-merged"),
        ({"start": [1, 3, 5], "k": 1}, "merge", True, "classes-merged"),
    ],
)
def test_a_wrong_turn_in_isodata(keys, branch, outcome, cause):
    problem = SPREAD | keys
    assert_named_once(problem, Student(problem, alter=deciding(branch, outcome, 1)).paper, cause)


def last_test(problem):
    steps = [step for round in tracer.solve(problem).rounds() for step in round.steps if not isinstance(step, Snapshot)]
    return max(step.round for step in steps if step.name == "go_on")


@pytest.mark.parametrize("problem", OPEN_ENDED)
def test_stopping_early(problem):
    round = last_test(problem) - 1
    report = tracer.check(problem, Student(problem, alter=deciding("go_on", False, round)).paper)
    assert (places(report), causes(report)) == ([(round, "go_on", None, None)], ["stopped-early"])
    assert 4 < report.score < 9.5


@pytest.mark.parametrize("problem", OPEN_ENDED)
def test_going_on_too_long(problem):
    round = last_test(problem)
    report = tracer.check(problem, Student(problem, alter=deciding("go_on", True, round)).paper)
    assert (places(report), causes(report)) == ([(round, "go_on", None, None)], ["went-on-too-long"])
    assert report.score == 9.5
