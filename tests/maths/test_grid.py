"""A grid's floats lie within its error bound of its exact values; every quick decision rests on that."""

from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest

import tracer
from tests.methods.drawing import AWKWARD, DATA, LINKAGES, METHODS, METRICS, draw
from tests.methods.reading import assert_floats_keep_their_promise
from tracer.errors import UnsolvableError
from tracer.maths.grid import Inexact, Written, rounded_grid

pytestmark = pytest.mark.filterwarnings("error")


def count_kept(problems):
    kept = 0
    for problem in problems:
        with suppress(UnsolvableError):
            assert_floats_keep_their_promise(tracer.solve(**problem))
            kept += 1
    return kept


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [None, "minmax", "zscore", "whiten"])
def test_the_promise_under_every_metric_and_scale(method, scale):
    assert count_kept(draw(method, f"{m} {scale}", tuple(DATA), (4, 7), metric=m, scale=scale) for m in METRICS) > 3


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_promise_down_a_long_chain_of_merges(linkage):
    keys = {"linkage": linkage, "k": None, "threshold": None}
    assert count_kept(draw("hierarchical", linkage + kind, (kind,), (14, 14), **keys) for kind in AWKWARD) > 1


@pytest.mark.parametrize("kind", DATA)
def test_the_promise_in_bayes(kind):
    keys = {"labels": [1, 2] * 6, "metric": "euclidean"}
    assert count_kept(draw("bayes", seed, (kind,), (12, 12), **keys) for seed in range(3))


def test_the_scatter_of_floats_does_not_cancel():
    assert Inexact(np.array([[1e9], [1e9 + 1], [1e9 + 2]])).scatter(np.arange(3)) == [(2,)]


def test_a_grid_is_rounded_from_its_exact_values():
    below = Fraction("2.675") - Fraction(1, 10**20)
    source = Written([[Fraction("2.675"), below, Fraction("-1.005"), Fraction("-0.001")]])
    expected = tuple(map(Fraction, ("2.68", "2.67", "-1.01", "0")))
    grid = rounded_grid(source, 2)
    assert grid.row(0) == tuple(source.rounded(0, j, 2) for j in range(4)) == expected
    assert str(grid.approx.tolist()) == "[[2.68, 2.67, -1.01, 0.0]]"
