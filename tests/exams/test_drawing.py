"""Drawn problems are held against `reference`, which shares no code with the screening."""

import os
import subprocess
import sys
from decimal import Decimal
from hashlib import shake_256
from itertools import combinations, pairwise

import pytest

import tracer
from tests.exams.setting import EVERY_METHOD, ISODATA, KMEANS, MAXIMIN
from tests.methods import reference
from tests.students import Student
from tracer.errors import TracerError
from tracer.exams import drawing, screening
from tracer.exams.dice import Dice
from tracer.exams.trials import Trial, content
from tracer.traces.loading import build

QUESTIONS = [
    *EVERY_METHOD,
    {"method": "kmeans", "metric": "manhattan", "random": {"objects": 8, "classes": 3, "rounds": 3}},
    KMEANS | {"random": {"objects": 6, "dimensions": 1, "range": [-10, 10]}},
    KMEANS | {"digits": 1, "rounding": "each-step", "random": {"objects": 6, "dimensions": 3, "decimals": 1}},
    {"method": "maximin", "metric": "manhattan", "random": {"objects": 8, "classes": 4}},
    {"method": "hierarchical", "linkage": "average", "random": {"objects": 6, "matrix": True, "range": [1, 30]}},
    {"method": "hierarchical", "linkage": "ward", "random": {"objects": 6, "classes": 2}},
    {"method": "threshold-graph", "threshold": 6, "random": {"objects": 5, "matrix": True, "range": [1, 20]}},
    {"method": "criterion", "random": {"objects": 6, "matrix": True, "classes": 3}},
    {"method": "measures", "metric": "tanimoto", "random": {"objects": 4, "dimensions": 6, "range": [0, 1]}},
]


def solved(problem, **keys):
    """Where the classes are given nothing is decided, and their means or distances are all there is to look at."""
    if "labels" in problem:
        if "distances" in problem:
            return {(1, "D"): problem["distances"]}, {}
        keys["method"] = "criterion"
    return reference.solve(problem | keys)


def deciding_pairs(problem, tables):
    """The winner and the runner-up of each search, and each value that is held against a threshold."""
    for (round, name), rows in tables.items():
        limit = tables.get((round, "T"), [[problem.get("threshold")]])[0][0]
        if name == "d":
            columns = [sorted(column) for column in zip(*rows, strict=True) if None not in column]
            if problem["method"] == "threshold":
                yield columns[0][0], Decimal(limit)
            elif (round + 1, "d") not in tables or problem["method"] in ("kmeans", "isodata"):
                yield from (column[:2] for column in columns if len(column) > 1)
        elif name == "dmin":
            yield rows[0][0], limit
            if (round + 1, "d") in tables and len(rows) > 1:
                yield rows[0][0], rows[1][0]
        elif name == "D":
            pairs = sorted(rows[i][j] for i, j in combinations(range(len(rows)), 2))
            if problem["method"] == "threshold-graph":
                yield from ((value, Decimal(limit)) for value in pairs)
            elif (round, "merge") in tables and len(pairs) > 1:
                yield pairs[:2]


def decided(tables):
    return [rows[0][:2] if name == "merge" else rows for (_, name), rows in tables.items() if name in ("Pm", "merge")]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question["method"])
def test_variants_are_fair_different_and_of_equal_work(course, question):
    course.write(question, variants=6).make()
    random, works, contents = question["random"], set(), set()
    low, high = random.get("range", (0, 9))
    for variant in range(1, 7):
        problem = course.problem(variant)
        digits = problem.get("digits", 2)
        tables, result = solved(problem, rounding="exact")
        for a, b in deciding_pairs(problem, tables):
            unrounded = all(round(x, 12) == round(x, digits) for x in (a, b))
            assert round(abs(a - b), 12) >= Decimal(1 if unrounded else 2).scaleb(-digits)
        assert decided(tables) == decided(solved(problem, rounding="each-step")[0])

        rows = reference.numbers(problem.get("points") or problem["distances"])
        assert len({tuple(row) for row in rows}) == len(rows) == random["objects"]
        if "points" in problem:
            assert all(low <= x <= high and x == round(x, random.get("decimals", 0)) for row in rows for x in row)
            assert len(rows[0]) == random.get("dimensions", 2)
            contents.add(tuple(sorted(reference.square(x, y) for x, y in combinations(rows, 2))))
        else:
            contents.add(tuple(sorted(x for row in rows for x in row)))
        classes, rounds = len(set(result.get("labels", problem.get("labels", ())))), max(r for r, _ in tables)
        assert (classes, rounds) == (random.get("classes", classes), random.get("rounds", rounds))
        works.add((classes, rounds))
    assert len(works) == 1
    assert len(contents) >= 5  # these lists of distances are coarser than content


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        (KMEANS | {"random": {"objects": 8, "centers": "whole"}}, 1),
        (KMEANS | {"random": {"objects": 8, "rounds": 3, "centers": "halves"}}, 2),
        (KMEANS | {"random": {"objects": 6, "decimals": 1, "centers": "whole"}}, 10),
        (ISODATA | {"k": 2, "rounds": 2, "random": {"objects": 8, "centers": "halves"}}, 2),
        ({"method": "criterion", "random": {"objects": 9, "classes": 3, "centers": "whole"}}, 1),
        ({"method": "bayes", "random": {"objects": 8, "centers": "whole"}}, 1),
    ],
)
def test_round_centers(course, question, parts):
    course.write(question).make()
    for variant in (1, 2, 3):
        tables, _ = solved(course.problem(variant))
        means = [x for (_, name), rows in tables.items() if name == "N" for row in rows for x in row]
        assert means
        assert all(round(x * parts, 12) % 1 == 0 for x in means)


@pytest.mark.parametrize(
    ("problem", "fault"),
    [
        ({"method": "hierarchical", "linkage": "complete", "points": [0, 2, 4, 7], "k": 2}, screening.TIE),
        ({"method": "threshold", "threshold": 5, "points": [[0, 0], [3, 4]]}, screening.TIE),
        ({"method": "threshold-graph", "threshold": 5, "points": [[0, 0], [3, 4]]}, screening.TIE),
        ({"method": "kmeans", "points": [0, 1, 2], "centers": [[1], [100]]}, screening.EMPTY_CLASS),
        (ISODATA | {"k": 2, "rounds": 1, "points": [0, 1, 3], "centers": [[1], [100]]}, screening.EMPTY_CLASS),
        # From the first point, the others lie at √442 and √443.
        ({"method": "maximin", "digits": 1, "points": [[0, 0, 0], [21, 1, 0], [-21, 1, 1]]}, screening.CLOSE_CALL),
        # The first centre moves by 1/3, which a hand with no decimals does not see, and so it stops a round early.
        ({"method": "kmeans", "digits": 0, "points": [0, 20, -1, 2], "k": 2}, screening.HAND_ROUNDING),
        ({"method": "threshold", "digits": 0, "threshold": 5, "points": [0, 4, 20]}, None),
    ],
)
def test_screening(problem, fault):
    assert next(screening.unfairness(Trial(build(problem))), None) == fault


def test_reordered_shifted_or_mirrored_points_are_the_same_content():
    def of(points):
        return content(build({"method": "measures", "points": points}))

    assert of([[0, 0], [1, 0], [0, 3]]) == of([[8, 5], [5, 5], [5, 4]]) != of([[0, 0], [2, 0], [0, 3]])


@pytest.mark.parametrize("question", [KMEANS, MAXIMIN, EVERY_METHOD[5]], ids=lambda question: question["method"])
def test_copying_a_neighbour_does_not_pay(course, question):
    course.write(question | {"random": {"objects": 7}}, variants=8).make()
    scores = []
    for own, other in pairwise(range(1, 9)):
        answers = [solved(course.problem(variant)) for variant in (own, other)]
        assert decided(answers[0][0]) != decided(answers[1][0])
        scores.append(tracer.check(course.path(own), Student(course.path(other)).paper).score)
    assert max(scores) < 5
    assert sum(scores) / len(scores) < 3


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ({"method": "measures", "random": {"objects": 3, "dimensions": 1, "range": [0, 3]}}, "variants that differ"),
        (KMEANS | {"random": {"objects": 3, "dimensions": 1, "range": [0, 3]}}, "variants that differ"),
        (KMEANS | {"random": {"objects": 5, "rounds": 12, "centers": "whole"}}, "`random.rounds = 12`"),
        (KMEANS | {"random": {"objects": 5, "classes": 3}}, "`random.classes = 3`"),
        ({"method": "hierarchical", "random": {"objects": 20}}, "no ties"),
        ({"method": "bayes", "random": {"objects": 4}}, "a problem that can be solved .*singular"),
        # Many draws fail on their classes first, but it is the digits that none can meet.
        ({"method": "maximin", "digits": 0, "random": {"objects": 9, "range": [0, 4], "classes": 4}}, "no (dec|ties)"),
    ],
)
def test_impossible_constraints_are_named(course, monkeypatch, question, named):
    monkeypatch.setattr(drawing, "_PATIENCE", 6000)
    with pytest.raises(TracerError, match=f"question q1, variant .*cannot meet the constraint: {named}"):
        course.write(question, variants=30).make()
    assert not course.folder.exists()


def test_the_dice_are_shake_256():
    dice = Dice("2027/q1/1")
    for throw in (1, 2):
        stream = shake_256(f"2027/q1/1/{throw}".encode()).digest(48)
        expected = [int.from_bytes(stream[at : at + 8], "little") % 13 - 3 for at in range(0, 48, 8)]
        assert dice.throw(-3, 9, 3, 2).ravel().tolist() == expected


def test_the_variants_depend_on_neither_hash_seed_nor_language_nor_format(course):
    course.write(KMEANS | {"random": {"objects": 6, "centers": "halves"}}, MAXIMIN, EVERY_METHOD[8]).make()
    other = course.home / "other"
    command = [sys.executable, "-m", "tracer", "exam", course.file, "-o", other, "--lang", "ru", "--format", "md"]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "1"}, check=True, capture_output=True)
    assert {path.name: path.read_bytes() for path in (other / "problems").iterdir()} == course.files("problems")
