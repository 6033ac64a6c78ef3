"""Bad keys get one message that names the file, the key and the cause."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import tracer
from tracer import methods
from tracer.errors import TracerError

POINTS = [[1, 2], [2, 1], [4, 4], [7, 3], [8, 6], [9, 4]]
MATRIX = [[0, 1, 4], [1, 0, 2], [4, 2, 0]]
NEEDED = {
    "bayes": {"labels": [1, 1, 1, 2, 2, 2]},
    "criterion": {"labels": [1, 1, 1, 2, 2, 2]},
    "farthest": {"threshold": 2},
    "isodata": {"k": 2, "min_size": 1, "max_spread": 1, "min_distance": 2, "max_merges": 1, "rounds": 3},
    "kmeans": {"k": 2},
    "threshold": {"threshold": 2},
    "threshold-graph": {"threshold": 2},
}


def problem(method, /, **keys):
    return {"method": method, "points": POINTS, **NEEDED.get(method, {}), **keys}


@pytest.mark.parametrize(
    ("method", "keys", "message"),
    [
        ("kmeans", {"metrik": "manhattan"}, 'unknown key `metrik` for kmeans: did you mean "metric"?'),
        ("maximin", {"linkage": "single"}, "unknown key `linkage` for maximin"),
        ("maximin", {"method": "kmaens"}, '`method`: "kmaens" is not known: did you mean "kmeans"?'),
        ("maximin", {"method": None}, "`method` is missing"),
        ("maximin", {"points": None}, "give the data as one of `points`, `distances` and `data`"),
        ("maximin", {"distances": MATRIX}, "not points and distances"),
        ("maximin", {"points": None, "distances": MATRIX}, "maximin needs points"),
        ("maximin", {"metric": "manhatan"}, '`metric`: "manhatan" is not known: did you mean "manhattan"?'),
        ("maximin", {"start": 7}, "`start`: 7 is no object: they are numbered from 1 to 6"),
        ("maximin", {"start": 0}, "`start`: 0 is no object"),
        ("maximin", {"fraction": 0}, "`fraction`: must be above 0"),
        ("maximin", {"marks": "no"}, "`marks`: expected true or false"),
        ("maximin", {"digits": 13}, "`digits`: expected a whole number from 0 to 12"),
        ("maximin", {"names": ["a"]}, "`names`: expected 6 values, one for each object, but found 1"),
        ("maximin", {"scale": [1, 2, 3]}, "`scale`: expected 2 values, one for each feature"),
        ("maximin", {"scale": [1, 0]}, "`scale`: must be above 0"),
        ("maximin", {"metric": "minkowski"}, '`p` and `metric = "minkowski"` go together'),
        ("maximin", {"metric": "minkowski", "p": 0.5}, "`p`: must be at least 1"),
        ("maximin", {"covariance": [[1, 0], [0, 1]]}, "`covariance` applies only to"),
        ("maximin", {"metric": "mahalanobis", "covariance": [[1, 2], [0, 1]]}, "`covariance`: the matrix is not sym"),
        ("maximin", {"metric": "mahalanobis", "covariance": [[1, 2], [2, 1]]}, "not positive definite"),
        ("maximin", {"metric": "common-features"}, "feature 2 of object 1 is neither"),
        ("maximin", {"weights": {"dmn": 1}}, 'unknown key `dmn` in `weights`: did you mean "dmin"?'),
        ("farthest", {"threshold": None}, "farthest needs `threshold`"),
        ("farthest", {"threshold": -1}, "`threshold`: must be at least 0"),
        ("threshold", {"order": [1, 2, 3, 4, 5, 5]}, "`order`: object 5 is listed more than once"),
        ("kmeans", {"k": None}, "kmeans needs `k`"),
        ("kmeans", {"k": 7}, "`k`: 7 classes need at least 7 objects, but there are 6"),
        ("kmeans", {"k": 1.5}, "`k`: expected a whole number"),
        ("kmeans", {"start": [1, 2, 3]}, "`k` is 2, but the start has 3 classes"),
        ("kmeans", {"start": [1, 2], "centers": POINTS[:2]}, "`start` and `centers` each set the start"),
        ("kmeans", {"centers": [[1], [2]]}, "`centers`: expected 2 values, one for each feature"),
        ("isodata", {"min_size": None, "rounds": None}, "isodata needs `min_size`, `rounds`"),
        ("hierarchical", {"linkage": "ward", "metric": "manhattan"}, "`ward` is defined for"),
        ("hierarchical", {"points": None, "distances": MATRIX, "scale": "zscore"}, "`scale` applies to points"),
        ("criterion", {"labels": [1, 1, 1, 2, 2, ""]}, "`labels`: object 6 has no class"),
        ("bayes", {"priors": [0.5, 0.6]}, "`priors` add up to 1.1"),
        ("bayes", {"metric": "manhattan"}, "bayes takes no `metric`"),
        ("bayes", {"labels": ["a", "a", "a", "a", "b", "b"]}, "class b has a singular covariance matrix"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, method, keys, message):
    path = tmp_path / "task.toml"
    given = problem(method, **keys)
    path.write_text("".join(f"{k} = {json.dumps(v).replace(':', ' =')}\n" for k, v in given.items() if v is not None))
    with pytest.raises(TracerError) as refusal:
        tracer.solve(path)
    text = str(refusal.value)
    assert text.startswith(f"{path}: ")
    assert message in text
    assert text.count("task.toml") == 1
    assert "\n" not in text


@pytest.mark.parametrize(
    ("key", "written", "meant"),
    [
        ("method", "K-Means", "kmeans"),
        ("method", "k means", "kmeans"),
        ("metric", "CityBlock", "manhattan"),
        ("metric", "L2", "euclidean"),
        ("metric", "squared_euclidean", "sqeuclidean"),
        ("linkage", "UPGMA", "average"),
        ("linkage", "wpgma", "weighted"),
        ("linkage", "Ward's", "ward"),
        ("scale", "Z-score", "zscore"),
        ("scale", "min-max", "minmax"),
        ("rounding", "each step", "each-step"),
        ("divisor", "N − 1", "n-1"),
        ("language", "Russian", "ru"),
        ("threshold", "1/4", 0.25),
    ],
)
def test_usual_spellings(key, written, meant):
    trace = tracer.solve(**problem("hierarchical", k=2) | {key: written})
    assert json.loads(trace.render("json"))["problem"][key] == meant


@pytest.mark.parametrize(
    ("given", "labels"),
    [
        ([5, 5, 0, 0, 10, 10], [2, 2, 1, 1, 3, 3]),
        (["b", "b", "a", "a", "c", "b"], [1, 1, 2, 2, 3, 1]),
        ([2, 2.0, "02", 1, 1.0, Decimal("1.00")], [2, 2, 2, 1, 1, 1]),
        (np.array([1.0, 1, 1, 0, 0, 0]), [2, 2, 2, 1, 1, 1]),
    ],
)
def test_whole_labels_keep_their_order_and_others_count_from_the_first(given, labels):
    assert tracer.solve(**problem("criterion", labels=given)).result.labels.tolist() == labels


def test_an_object_may_be_given_by_name():
    trace = tracer.solve(**problem("kmeans", names=list("abcdef"), start=["f", "b"]))
    assert trace.problem.options["start"] == (6, 2)


ODD_VALUES = [
    *(True, 0, -1, 1, 2, 1.5, 1000, 10**30, 1e-30, 1e308, 10**5000, float("nan"), float("inf"), 1j, Fraction(1, 3)),
    *("", " ", "x", "1/0", "√2", "1+√2", "\0", "\ud800", b"1", np.array(2), np.float32(2), np.zeros((2, 0)), {1, 2}),
    *([], [[]], [None], [1, 2], [[1, 2]], [[1, 2], [3]], ["a", "b"], [[1e30, 1e-30], [1e-30, 1e30]], [1e30, 1e-30]),
    *([1] * 6, [None] * 6, [[1]] * 6, ["√2", "1/3"], np.eye(2), np.ones((2, 2, 2)), {}, {"d": -1}, {1: 2}),
]
SHARED_KEYS = (
    *("method", "points", "distances", "data", "names", "features", "metric", "p", "covariance", "scale", "divisor"),
    *("ties", "rounding", "digits", "language", "title", "source", "note", "score", "weights", "vary"),
    *("encoding", "sheet", "delimiter", "decimal", "header", "transpose", "matrix", "columns"),
)
COMPANIONS = {
    "p": {"metric": "minkowski"},
    "covariance": {"metric": "mahalanobis"},
    "distances": {"points": None},
    "data": {"points": None},
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("method", "key"),
    [("hierarchical", key) for key in SHARED_KEYS]
    + [(method, key) for method in methods.NAMES for key in methods.find(method).keys],
)
def test_any_value_is_solved_or_refused(method, key):
    for value in ODD_VALUES:
        if (method, key) == ("isodata", "rounds") and isinstance(value, int) and value == 1000:
            continue  # allowed, and slow
        try:
            text = tracer.solve(**problem(method, **COMPANIONS.get(key, {}), **{key: value})).render("json")
        except TracerError as error:
            assert 0 < len(str(error)) < 400
        else:
            assert "null" not in json.dumps(json.loads(text)["result"])  # which is how NaN would be written
