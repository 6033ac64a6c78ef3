import json

import pytest

import tracer
from tracer.errors import TracerError

POINTS = [[0, 0], [1, 0], [5, 0], [6, 0]]


def labels(comparison):
    return [trace.result.labels.tolist() for trace in comparison.traces]


def test_every_combination_is_run():
    vary = {"threshold": [1, 5], "order": [[1, 2, 3, 4], [4, 3, 2, 1]]}
    data = json.loads(tracer.compare(method="threshold", points=POINTS, vary=vary).render("json"))
    assert data["vary"] == ["threshold", "order"]
    assert [run["values"]["threshold"] for run in data["runs"]] == [1, 1, 5, 5]
    assert [run["result"]["labels"] for run in data["runs"]] == [[1, 1, 2, 2], [2, 2, 1, 1], [1, 1, 1, 2], [2, 1, 1, 1]]
    assert [run["result"]["criterion"] for run in data["runs"]] == [1, 1, 14, 14]


def test_a_varied_key_displaces_those_tied_to_its_old_value():
    by_k = tracer.compare(method="kmeans", points=POINTS, start=[4, 1], vary={"k": [1, 3]})
    assert labels(by_k) == [[1, 1, 1, 1], [1, 2, 3, 3]]
    vary = {"metric": ["minkowski", "manhattan"]}
    by_metric = tracer.compare(method="maximin", points=POINTS, metric="minkowski", p=3, vary=vary)
    assert [trace.problem.p for trace in by_metric.traces] == [3, None]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("x,first,second\n0,1,1\n1,1,2\n5,2,2\n6,2,2\n")
    return path


def test_each_run_reads_its_own_column_of_labels(table):
    comparison = tracer.compare(table, method="criterion", columns="x", vary={"labels": ["first", "second"]})
    assert labels(comparison) == [[1, 1, 2, 2], [1, 2, 2, 2]]


def test_one_runs_labels_are_never_anothers_feature(table):
    with pytest.raises(TracerError, match="`columns`"):
        tracer.compare(table, method="criterion", vary={"labels": ["first", "second"]})


def test_a_displaced_column_of_labels_does_not_become_a_feature(table):
    comparison = tracer.compare(table, method="kmeans", partition="first", vary={"k": [2, 3]})
    assert [trace.problem.features for trace in comparison.traces] == [("x", "second")] * 2
    assert [max(each) for each in labels(comparison)] == [2, 3]


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        (None, "name a key and its values"),
        ({"k": 2}, "`k`: expected a list"),
        ({"k": [2, 9]}, "9 classes need at least 9 objects"),
        ({"linkge": ["single"]}, 'did you mean "linkage"'),
        ({"points": [POINTS]}, "`points` cannot be varied"),
        ({"vary": [1, 2]}, "`vary` cannot be varied"),
        ({"threshold": list(range(101))}, "at most 100 runs"),
    ],
)
def test_refusals(vary, message):
    with pytest.raises(TracerError, match=message):
        tracer.compare(method="hierarchical", points=POINTS, vary=vary)
