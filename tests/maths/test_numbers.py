"""Exact arithmetic against 150-digit decimals."""

from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.methods.reading import decimal, near
from tracer.maths.linear import dot, invert, is_positive_definite
from tracer.maths.numbers import compare, divide, root, rounded, total

RADICANDS = st.integers(0, 50) | st.sampled_from([2 * 127**2, 3 * 1009**2, 10**16 + 1, 10**16 - 1])
TERMS = st.lists(st.tuples(st.integers(-9, 9), st.integers(1, 6), RADICANDS), max_size=4)


def both(terms):
    """A sum of roots as ours, and as a decimal."""
    ours = total(root(radicand) * Fraction(top, bottom) for top, bottom, radicand in terms)
    return ours, sum((Decimal(radicand).sqrt() * top / bottom for top, bottom, radicand in terms), Decimal(0))


@given(TERMS, TERMS)
def test_sums_products_and_signs(first, second):
    with localcontext(prec=150):
        (a, x), (b, y) = both(first), both(second)
        assert compare(a, b) == round(x - y, 100).compare(0)
        assert round(decimal(a * b) - x * y, 100) == round(decimal(a - b) - (x - y), 100) == 0
        assert float(a - b) == pytest.approx(float(x - y), rel=1e-14, abs=1e-100)


@given(TERMS, st.integers(10, 90))
def test_a_sum_is_told_from_its_own_decimals(terms, places):
    with localcontext(prec=150):
        a, x = both(terms)
        cut = round(x, places)
        assert compare(a, Fraction(cut)) == round(x - cut, 120).compare(0)


@given(TERMS, st.integers(0, 12))
def test_rounding_a_sum(terms, digits):
    with localcontext(prec=150):
        a, x = both(terms)
        assert rounded(a, digits) == Fraction(round(x, 100).quantize(Decimal(10) ** -digits, ROUND_HALF_UP))


@pytest.mark.parametrize(
    ("a", "b", "sign"),
    [
        (root(2) + root(8), root(18), 0),
        (root(2 * 1009**2), 1009 * root(2), 0),
        (divide(1, root(2)), root(Fraction(1, 2)), 0),
        (root(10**16 + 1), 10**8, 1),
        (root(10**30 + 1) + root(10**30 - 1), 2 * 10**15, -1),  # the root is concave
        (0.1 + 0.2, 0.3, 0),  # floats are equal within the tolerance
        (1.0, 1 + 1e-10, -1),
    ],
)
def test_close_calls(a, b, sign):
    assert (compare(a, b), compare(b, a)) == (sign, -sign)
    if not isinstance(a, float):
        assert (len({a, b}) == 1) == (sign == 0)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Fraction(17, 8), "2.13"),
        (Fraction("2.675"), "2.68"),
        (Fraction("-1.125"), "-1.13"),
        (2.675, "2.68"),
        (root(Fraction("1.125") ** 2 - Fraction(1, 10**30)), "1.12"),
        (-root(Fraction("1.125") ** 2 + Fraction(1, 10**30)), "-1.13"),
    ],
)
def test_halves_round_away_from_zero(value, expected):
    assert rounded(value, 2) == Fraction(expected)


@given(st.integers(1, 4).flatmap(lambda n: st.tuples(*[st.tuples(*[st.integers(-3, 3)] * n)] * n)))
def test_inverses_and_definiteness(matrix):
    determinant, inverse = invert(matrix)
    assert determinant == near(np.linalg.det(matrix))
    assert (inverse is None) == (determinant == 0)
    if inverse:
        assert [[dot(row, column) for column in zip(*inverse, strict=True)] for row in matrix] == np.eye(
            len(matrix)
        ).tolist()
    symmetric = np.add(matrix, np.transpose(matrix)) + 3 * np.eye(len(matrix), dtype=int)
    assert is_positive_definite(symmetric.tolist()) == (np.linalg.eigvalsh(symmetric)[0] > 1e-9)
