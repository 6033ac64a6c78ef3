from fractions import Fraction

from tests.methods.reading import Solved
from tracer.engine.drivers import drive, finish
from tracer.engine.steps import SINGLE, Decision, Snapshot
from tracer.maths.grid import Written


def third_times_three(role="asked"):
    third = yield Snapshot(1, "third", SINGLE, SINGLE, Written([[Fraction(1, 3)]]), role)
    tripled = yield Decision(1, "triple", True)
    return third[0, 0] * (3 if tripled else 1)


def test_a_method_goes_on_from_what_it_is_sent():
    assert finish(drive(third_times_three())) == 1
    assert finish(drive(third_times_three(), digits=2)) == Fraction("0.99")
    assert finish(drive(third_times_three(), digits=0)) == 0


def test_given_tables_are_never_rounded():
    assert finish(drive(third_times_three("given"), digits=2)) == 1


def test_a_rounded_snapshot_keeps_its_unrounded_values():
    step = next(drive(third_times_three(), digits=1))
    assert (step.values, step.unrounded[0, 0]) == (((Fraction("0.3"),),), Fraction(1, 3))


def test_each_step_measures_from_the_rounded_centre():
    keys = {"method": "kmeans", "points": [[0], [0], [1], [10]], "partition": [1, 1, 1, 2], "metric": "sqeuclidean"}
    assert Solved(**keys, rounding="each-step")[1, "d"][0][3] == 93.51  # (10 − 0.33)²
    assert Solved(**keys)[1, "d"][0][3] == 841 / 9  # (10 − 1/3)² ≈ 93.44


def test_each_step_can_make_a_tie_and_so_change_the_classes():
    keys = {"method": "kmeans", "points": [[21, 1], [-21, 0], [0, 0]], "k": 2, "digits": 1}  # √442 against 21
    assert Solved(**keys).labels == [1, 2, 2]
    assert Solved(**keys, rounding="each-step").labels == [1, 2, 1]


def test_a_shift_that_rounds_to_0_does_not_stop_kmeans():
    solved = Solved(method="kmeans", points=[[0], [0.2]], k=1, metric="sqeuclidean", rounding="each-step", digits=1)
    assert (solved[1, "N"], solved[1, "shift"], solved.rounds) == ([[0.1]], [[0]], 2)
