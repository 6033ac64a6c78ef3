"""How the numbers of real solutions print."""

import math
import re

import pytest

from tests.pages.problems import PROBLEMS, solved, told
from tracer.documents.blocks import Equations
from tracer.formats.formula_text import plain
from tracer.pages.page import Setting


def distance(a, b, **keys):
    return told(method="measures", points=[a, b], **keys)


@pytest.mark.parametrize(
    ("a", "b", "printed"),
    [
        ([0], ["17/8"], "≈ 2.13"),
        ([0], [2.675], "|0 − 2.675| ≈ 2.68"),
        ([0], [1.125], "≈ 1.13"),
        ([0], ["7/3"], "= 7/3 ≈ 2.33"),
        ([0, 0], [2, 3], "= √13 ≈ 3.61"),
        ([0, 0], [2, 4], "= √20 = 2√5 ≈ 4.47"),
        ([0, 0], [3, 4], "= √25 = 5 "),
    ],
)
def test_short_forms_show_and_halves_round_away_from_zero(a, b, printed):
    assert printed in distance(a, b)


def test_digits_are_as_asked():
    assert "√13 ≈ 3.6056" in distance([0, 0], [2, 3], digits=4)
    assert "√13 ≈ 4 " in distance([0, 0], [2, 3], digits=0)


def test_a_close_call_gets_the_digits_that_settle_it():
    text = told(method="threshold", points=[[0, 0], [10**8, 1]], threshold=10**8)
    assert "100000000.00000000" in text
    assert "> T = 100000000," in text
    assert "1.414 > T = 1.41," in told(method="threshold", points=[[0, 0], [1, 1]], threshold=1.41)


def test_what_was_given_is_never_rounded():
    text = told(method="farthest", points=[[0.123456789], [5], ["1/3"]], threshold=2.675, digits=1)
    assert "threshold T = 2.675," in text
    assert " 0.123456789 " in text
    assert " 1/3 ≈ 0.3 " in text
    assert "(0.125, 1.0625)" in told(method="kmeans", points=[[0, 0], [1, 1]], centers=[[0.125, 1.0625]])


def test_no_equals_sign_touches_a_rounded_number():
    assert "y₁,₁ ≈ (3 − 5.833)/2.853 ≈ −0.99" in told(**PROBLEMS["kmeans-zscore"])
    assert "≈ √6.272 ≈ 2.50" in told(**PROBLEMS["kmeans-zscore"])


def test_hand_rounding_goes_on_from_the_rounded_values():
    text = told(**PROBLEMS["kmeans-by-hand"])
    assert "= 11/6 ≈ 1.83" in text
    assert "Δ₁ = √((1 − 2)² + (1.5 − 1.83)²) = √1.1089 ≈ 1.05" in text


def test_small_coefficients_do_not_vanish():
    points = [[1000 * x for x in point] for point in PROBLEMS["parabola"]["points"]]
    assert not re.search(r"\b0\.0+x", told(**{**PROBLEMS["parabola"], "points": points}))


def test_decimal_commas_leave_lists_unambiguous():
    text = told(method="kmeans", points=[[1.5, 2], [4, 0.5], [5, 1]], centers=[[1.5, 2], [4, 0.5]], lang="ru")
    assert "(1,5; 2) и (4; 0,5)" in text
    assert "N₁ = (1,5; 2); N₂ = (4,5; 0,75)" in text
    assert not re.search(r"\d\.\d", text)
    assert "0,5; 1,5; 2,5." in told(method="hierarchical", points=[[0], [0.5], [2], [4.5]], lang="ru")


def _value(link):
    """A link of plain arithmetic as a float; None if it has letters, matrices or dots."""
    source = link.translate(str.maketrans({"−": "-", "·": "*", "²": "**2", "³": "**3", "^": "**"}))
    source = re.sub(r"\|(.*?)\|", r"abs(\1)", re.sub(r"√([\d.]+)", r"√(\1)", source))
    source = re.sub(r"(?<=[\d)])(?=[(√])", "*", source).replace("√", "sqrt")
    if re.search(r"[^-+*/()., \d]", re.sub("sqrt|abs|min|max", "", source)):
        return None
    return eval(source, {"sqrt": math.sqrt})


@pytest.mark.parametrize("name", PROBLEMS)
def test_printed_arithmetic_is_true(name):
    sections = solved(name).document(Setting()).blocks
    lines = [line for each in sections for block in each.blocks if isinstance(block, Equations) for line in block.lines]
    for line in (plain((line,)) for line in lines):
        parts = re.split(" ([=≈]) ", line)
        for left, sign, right in zip(map(_value, parts[::2]), parts[1::2], map(_value, parts[2::2]), strict=False):
            if left is not None and right is not None:
                slack = 1e-9 if sign == "=" else 0.7 * 10.0 ** -solved(name).problem.digits + 0.002 * abs(left)
                assert abs(left - right) <= slack, line
