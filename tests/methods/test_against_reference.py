"""Every table of every method against `reference`, on seeded problems full of ties."""

from fractions import Fraction
from itertools import combinations

import pytest

import tracer
from tests.methods.drawing import AWKWARD, DISTANCES, LINKAGES, METHODS, draw
from tests.methods.reading import assert_agrees_with_reference, decimal

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("method", METHODS)
def test_small_problems_with_every_option(method):
    for seed in range(80):
        assert_agrees_with_reference(draw(method, seed))


@pytest.mark.parametrize("method", [method for method in METHODS if method != "isodata"])  # a split may be inexact
@pytest.mark.parametrize("metric", ["euclidean", "sqeuclidean", "manhattan", "chebyshev"])
def test_data_that_floats_cannot_hold(method, metric):
    for seed in range(8):
        assert_agrees_with_reference(draw(method, f"{metric} {seed}", AWKWARD, (3, 8), metric=metric, scale=None))


@pytest.mark.parametrize("linkage", LINKAGES)
def test_classes_large_enough_to_be_measured_by_definition(linkage):
    for seed in range(3):
        problem = draw("hierarchical", f"{linkage} {seed}", sizes=(14, 22), linkage=linkage, k=None, threshold=None)
        assert_agrees_with_reference(problem)


@pytest.mark.parametrize("method", METHODS)
def test_problems_too_large_to_keep_every_round(method):
    assert_agrees_with_reference(draw(method, 1, sizes=(41, 45), metric="euclidean", scale=None))


def least(values, choose=min):
    """The keys of the best value."""
    return [key for key, value in values.items() if value == choose(values.values())]


def settled(value):
    return round(Fraction(decimal(value)), 50)


@pytest.mark.parametrize("method", ["kmeans", "maximin", "hierarchical"])
def test_every_tied_candidate_is_recorded(method):
    ties = 0
    for seed in range(30):
        trace = tracer.solve(**draw(method, seed, sizes=(5, 9), metric=DISTANCES[seed % 4], scale=None))
        for round in trace.rounds():
            for recorded, expected in _searches(round):
                assert recorded == expected, (seed, round.number)
                ties += len(expected) > 1
    assert ties >= 5


def _searches(round):
    if "d" in round and "Pm" in round:
        for (_, j), contest in round["Pm"].contests():
            yield contest.tied, least({i: settled(row[j]) for i, row in enumerate(round["d"].values, 1)})
    if "dmin" in round and (choice := round.branch("farthest")):
        yield choice.contest().tied, least({j: settled(value) for value, j, _ in round["dmin"].values}, max)
    if "merge" in round:
        D, pairs = round["D"].values, combinations(enumerate(round["D"].rows.items), 2)
        yield round.branch("nearest").contest().tied, least({(a, b): settled(D[i][j]) for (i, a), (j, b) in pairs})
