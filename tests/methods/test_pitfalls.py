"""Small inputs on which clustering tools are known to go wrong."""

from math import sqrt

import pytest

from tests.methods.reading import Solved, classes, near
from tracer.errors import TracerError

KEYS = {
    "maximin": {},
    "farthest": {"threshold": 0},
    "threshold": {"threshold": 0},
    "threshold-graph": {"threshold": 1},
    "kmeans": {"k": 1},
    "isodata": {"k": 1, "min_size": 5, "max_spread": 0, "min_distance": 1, "max_merges": 1, "rounds": 3},
    "hierarchical": {},
}


def on_a_line(method, *values, **keys):
    return Solved(method=method, points=[[value] for value in values], **keys)


def test_a_tie_in_complete_linkage_is_recorded():
    solved = on_a_line("hierarchical", 0, 2, 4, 7, linkage="complete", k=2)
    assert classes(solved.labels) == [[1, 2], [3, 4]]
    assert solved.decisions("nearest")[0]["tied"] == [[1, 2], [2, 3]]
    assert on_a_line("hierarchical", 0, 2, 4, 7, linkage="complete", k=2, ties="last").labels == [1, 1, 1, 2]


@pytest.mark.parametrize(("ties", "label"), [("first", 1), ("last", 2)])
def test_a_tie_that_floats_miss(ties, label):
    solved = on_a_line("kmeans", 0.1, 0.3, 0.2, k=2, ties=ties)
    assert solved.steps[1, "Pm"]["ties"] == [{"row": 1, "column": 3, "candidates": [1, 2]}]
    assert solved.labels[2] == label


def test_a_tie_that_floats_invent():
    solved = Solved(method="kmeans", points=[[10**8, 1], [-(10**8), 0], [0, 0]], k=2, rounds=1)
    assert solved[1, "Pm"] == [[-1, -2, 2]]
    assert solved.steps[1, "Pm"]["ties"] == []


def test_equal_objects_still_give_k_classes():
    assert on_a_line("hierarchical", 0, 0, 0, 5, k=3).labels == [1, 1, 2, 3]


def test_centroid_linkage_updates_squares():
    assert on_a_line("hierarchical", 0, 2, 7, linkage="centroid").merges[-1]["height"] == 6
    matrix = [[0, 2, 7], [2, 0, 5], [7, 5, 0]]
    assert Solved(method="hierarchical", distances=matrix, linkage="centroid").merges[-1]["height"] == 6


def test_wards_height_is_the_root_of_twice_the_rise_in_je():
    whole, before = (on_a_line("hierarchical", 0, 2, 7, linkage="ward", k=k) for k in (1, 2))
    assert whole.merges[-1]["height"] == near(sqrt(48))
    assert whole.criterion - before.criterion == 24
    assert on_a_line("hierarchical", 0, 2, 7, linkage="ward", metric="sqeuclidean").merges[-1]["height"] == 48


def test_an_empty_class_keeps_its_centre():
    solved = on_a_line("kmeans", 0, 1, 2, centers=[[1], [100]])
    assert (solved.labels, solved.centers) == ([1, 1, 1], [[1], [100]])


def test_unmoved_centres_have_converged_even_where_an_object_is_not_at_distance_0_from_itself():
    points = [[0, 0, 1, 1], [1, 1, 1, 0], [0, 0, 0, 1]]
    solved = Solved(method="kmeans", points=points, metric="common-features", k=1, epsilon=0.1)
    assert (solved.rounds, solved.stop) == (2, "converged")


def test_halves_round_away_from_zero_on_the_page():
    page = on_a_line("measures", 0, "17/8", 2.675, rounding="each-step").trace.render("text")
    assert "2.13" in page
    assert "2.68" in page


@pytest.mark.parametrize("method", KEYS)
@pytest.mark.parametrize("size", [1, 4])
def test_one_object_or_equal_objects_make_one_class(method, size):
    solved = Solved(method=method, points=[[2, 3]] * size, **KEYS[method])
    assert (solved.labels, solved.criterion) == ([1] * size, 0)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"k": 4}, "4 classes need at least 4 objects"),
        ({"metric": "cosine"}, "object 2 is the zero vector"),
        ({"scale": "zscore"}, "feature 2 is constant"),
        ({"scale": "minmax"}, "feature 2 is constant"),
        ({"scale": "whiten"}, "singular"),
        ({"metric": "mahalanobis"}, "singular"),
    ],
)
def test_no_answer_names_the_cause(keys, cause):
    with pytest.raises(TracerError, match=cause):
        Solved(method="kmeans", points=[[1, 0], [0, 0], [3, 0]], **{"k": 2} | keys)


@pytest.mark.parametrize(
    ("method", "labels"),
    [("threshold", [1, 1]), ("threshold-graph", [1, 2]), ("hierarchical", [1, 1])],
)
def test_a_distance_equal_to_the_threshold(method, labels):
    assert Solved(method=method, points=[[0.1, 0.7], [0.4, 1.1]], threshold=0.5).labels == labels


def test_parallel_vectors_tie_after_whitening():
    xs, ys = (2, 8, 3, 6, 5, 3, 3, 1, 8, 4, 8, 5), (6, 0, 7, 2, 0, 7, 8, 0, 9, 3, 4, 0)
    points = [[x / 10, y / 10] for x, y in zip(xs, ys, strict=True)]
    solved = Solved(method="hierarchical", points=points, metric="cosine", scale="whiten", divisor="n-1")
    assert solved.merges[:4] == [{"a": a, "b": b, "height": 0} for a, b in ((2, 5), (2, 8), (2, 12), (3, 6))]


@pytest.mark.filterwarnings("error")
def test_distances_beyond_machine_integers():
    solved = on_a_line("farthest", -1e30, 1, 1e30, 0, threshold=2, rounding="each-step")
    assert solved.marks == [-1, 3, -2, -3]  # 0 lies midway, and 1 is nearer to the second prototype
