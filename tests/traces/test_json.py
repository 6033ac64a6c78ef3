import json

import pytest

import tracer
from tests.methods.reading import EXAMPLES, Solved, near
from tracer import limits
from tracer.errors import TracerError

RESULTS = {
    "maximin": {"labels", "marks", "thresholds", "criterion"},
    "farthest": {"labels", "marks", "thresholds", "criterion"},
    "threshold": {"labels", "marks", "centers", "criterion"},
    "threshold-graph": {"labels", "criterion"},
    "kmeans": {"labels", "marks", "centers", "rounds", "stop", "criterion"},
    "isodata": {"labels", "centers", "rounds", "stop", "criterion"},
    "hierarchical": {"labels", "merges", "stop"},
    "measures": {"matrix"},
    "criterion": {"labels", "centers", "criterion"},
    "bayes": {"boundary"},
}


@pytest.mark.parametrize("name", sorted(path.stem for path in EXAMPLES.glob("*.toml")))
def test_schema(name):
    solved = Solved(name)
    data = solved.data
    assert data["schema"] == 1
    assert RESULTS[data["problem"]["method"]] <= data["result"].keys()
    assert len(solved.steps) == len(data["steps"]), "a round holds one table of a name"
    assert (rounds := [step["round"] for step in data["steps"]]) == sorted(rounds)
    for step in data["steps"]:
        assert all(isinstance(label, str) for label in step["rows"] + step["columns"])
        assert [len(row) for row in step["values"]] == [len(step["columns"])] * len(step["rows"])
        assert all(cell is None or type(cell) in (int, float) for row in step["values"] for cell in row)
    summary = json.loads(solved.trace.render("json", detail="summary"))
    assert summary["steps"] == []
    assert summary["result"] == data["result"]


def test_exact_forms_stand_beside_the_unrounded_values():
    solved = Solved(method="kmeans", points=[[0, 0], [2, 4], [5, 0]], k=1)
    assert solved[1, "d"] == [[None, 20**0.5, 5]]
    assert solved.steps[1, "d"]["exact"] == [[None, "2*sqrt(5)", "5"]]
    assert solved.steps[1, "N"]["exact"] == [["7/3", "4/3"]]


def test_a_large_trace_has_the_same_tables():
    solved = Solved(method="maximin", points=[[x] for x in range(41)])
    assert solved[1, "d"] == [[None, *range(1, 41)]]
    assert solved[2, "dmin"][:2] == [[20, 21, 1], [19, 20, 1]]
    assert all(type(mark) is int for mark in solved[2, "Pm"][0])
    assert solved[2, "T"] == near([[20]])


def test_too_many_cells_are_refused_but_the_summary_is_not(monkeypatch):
    monkeypatch.setattr(limits, "JSON_CELLS", 5)
    trace = tracer.solve(method="maximin", points=[[0], [1], [9]])
    with pytest.raises(TracerError, match="--detail summary"):
        trace.render("json")
    assert json.loads(trace.render("json", detail="summary"))["result"]["labels"] == [1, 1, 2]
