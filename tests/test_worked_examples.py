"""The worked examples: their solutions are current, and each demonstration shows what it claims.

TRACER_UPDATE_EXAMPLES=1 rewrites worked_examples/solutions/.
"""

import os
import shutil
import tomllib

import pytest

import tracer
from tests.methods.reading import EXAMPLES, Solved, classes

PROBLEMS = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in sorted(EXAMPLES.glob("*.toml"))}
SOLUTIONS = EXAMPLES / "solutions"


def texts(folder):
    return {path.relative_to(folder): path.read_text("utf-8") for path in folder.rglob("[!.]*") if path.is_file()}


def test_the_solutions_are_current(tmp_path):
    for name, problem in PROBLEMS.items():
        (tracer.compare if "vary" in problem else tracer.solve)(EXAMPLES / f"{name}.toml").save(tmp_path / f"{name}.md")
    if os.environ.get("TRACER_UPDATE_EXAMPLES") == "1":
        shutil.rmtree(SOLUTIONS, ignore_errors=True)
        shutil.copytree(tmp_path, SOLUTIONS)
    fresh, kept = texts(tmp_path), texts(SOLUTIONS)
    stale = sorted(str(path) for path in fresh.keys() | kept.keys() if fresh.get(path) != kept.get(path))
    assert not stale, "to rewrite them: TRACER_UPDATE_EXAMPLES=1 pytest tests/test_worked_examples.py"


@pytest.mark.parametrize("name", PROBLEMS)
def test_an_example_stands_alone_and_is_in_the_index(name):
    assert PROBLEMS[name]["title"]
    assert "data" not in PROBLEMS[name]
    index = (EXAMPLES / "README.md").read_text("utf-8")
    assert f"({name}.toml)" in index
    assert f"(solutions/{name}.md)" in index


def demonstration(name):
    """Each run's classes, and each run's Je."""
    results = [trace.result for trace in tracer.compare(EXAMPLES / f"compare-{name}.toml").traces]
    return [sorted(classes(each.labels.tolist())) for each in results], [each.criterion.exact for each in results]


def test_stretching_an_axis_turns_left_and_right_into_bottom_and_top():
    assert demonstration("axis-scale")[0] == [[[1, 2, 3, 4], [5, 6, 7, 8]], [[1, 2, 5, 6], [3, 4, 7, 8]]]


def test_whitening_finds_the_two_strips():
    plain, whitened = demonstration("whitening")[0]
    assert plain == [[1, 2, 3, 7, 8, 9], [4, 5, 6, 10, 11, 12]]
    above = [j for j, (x, y) in enumerate(PROBLEMS["compare-whitening"]["points"], 1) if y > x]
    assert whitened == [above, [j for j in range(1, 13) if j not in above]]


def test_a_smaller_threshold_gives_more_classes_and_a_smaller_je():
    partitions, je = demonstration("threshold")
    assert PROBLEMS["compare-threshold"]["vary"]["threshold"] == [9, 5, 2]
    assert list(map(len, partitions)) == [2, 3, 5]
    assert je[0] > je[1] > je[2]


def test_each_order_gives_other_classes():
    assert demonstration("order")[0] == [[[1, 2], [3, 4], [5, 6]], [[1, 2, 3], [4, 5, 6]], [[1], [2, 3, 4], [5, 6]]]


def test_complete_linkage_finds_the_samples_and_single_linkage_one_stray_object():
    (single, complete), _ = demonstration("linkage")
    assert sorted(map(len, single)) == [1, 23]
    assert complete == [[*range(1, 13)], [*range(13, 25)]]


def test_je_prefers_cutting_the_large_group_to_following_the_gap():
    (natural, cut), je = demonstration("je-sizes")
    points = PROBLEMS["compare-je-sizes"]["points"]
    assert natural == classes(
        Solved(method="hierarchical", points=points, k=2).labels
    )  # single linkage: the widest gap
    assert set(cut[0]) < set(natural[0])
    assert je[1] < je[0]


def test_je_prefers_isolating_an_outlier_to_separating_the_groups():
    (natural, isolated), je = demonstration("je-outlier")
    points = PROBLEMS["compare-je-outlier"]["points"]
    assert natural[0] == classes(Solved(method="hierarchical", points=points[:-1], k=2).labels)[0]
    assert isolated[1] == [len(points)]
    assert je[1] < je[0]


def test_a_chain_joins_far_objects_and_a_pair_at_the_threshold_stays_apart():
    solved = Solved("threshold-graph-eight")
    assert (solved[1, "D"][0][3] > 6, solved[1, "D"][5][6]) == (True, 3)
    assert classes(solved.labels) == [[1, 2, 3, 4], [5, 6], [7, 8]]
