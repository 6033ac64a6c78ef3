from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracer.errors import TracerError
from tracer.maths.parsing import parse_number, to_number
from tracer.maths.surds import exact_root as root

SPELLINGS = [
    (12, ["12", "+12", "12.0", "12.", "１２", " 12\u00a0", "1.2e1", "24/2", "√144", "0012"]),
    (-2, ["-2", "−2", "–2", "—2", "－２", "- 2", "4/-2"]),
    (F(1, 10), ["0.1", "0,1", ".1", "1e-1", "1E−1", "1×10^-1", "$0{,}1$", "０．１"]),
    (F(7, 3), ["7/3", "7 / 3", "2 1/3", "2⅓", "2 ⅓", r"$\frac{7}{3}$", r"\dfrac73", r"2\frac{1}{3}", "=7/3"]),
    (F(-5, 2), ["-2 1/2", "−2½", r"-\frac{5}{2}"]),
    (F(233, 100), ["7/3 ≈ 2.33", "≈2.33", "~2,33", "d = 7/3 = 2.33", r"$\frac{7}{3} \approx 2.33$"]),
    (F(2469, 2), ["1 234,5", "1\u202f234.5", "1,234.5", "1.234,5", "1'234.5"]),
    (F(617, 500), ["1,234", "1.234"]),
    (root(13), ["√13", "sqrt(13)", "SQRT(13)", r"\sqrt{13}", "√ 13", "√(4+9)"]),
    (root(20), ["2√5", "2*sqrt(5)", "2·√5", "2 √5", r"2\sqrt5", "√2√10", "10/√5"]),
    (root(F(13, 4)), ["√13/2", r"\frac{\sqrt{13}}{2}", "½√13", "1/2*√13"]),
    (root(F(5, 2)), ["√(5/2)", "√2,5", r"\sqrt{\frac{5}{2}}"]),
    (root(2) + 1, ["1 + √2", "√2+1", "(2+2√2)/2"]),
    (10**30, ["1e30"]),
]


@pytest.mark.parametrize(("text", "value"), [(text, value) for value, texts in SPELLINGS for text in texts])
def test_spellings(text, value):
    assert parse_number(text) == value
    assert type(parse_number(text)) is type(value)


@pytest.mark.parametrize(
    "text",
    [
        *["", "-", "abc", "nan", "inf", "1_000", "0x10", "2²", "1 2", "3-4", "2027-01-04", "1/2/27", "1.2.3", "50%"],
        *["(1,5)", "(3)", "1, 5", "1;2", "1/2√3", "2 4/3", "x=1, y=2", ">=3", "--2", "√", "(1", "$5", "2(3)", "5 ="],
    ],
)
def test_what_is_no_number_or_reads_in_two_ways_is_refused(text):
    with pytest.raises(TracerError, match="not a number"):
        parse_number(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/0", "division by zero"),
        ("1/(√2-√2)", "division by zero"),
        ("√(-1)", "negative"),
        ("1e999999999", "limits"),
        ("1e-31", "limits"),
        ("1e30*1e30", "limits"),
        ("0." + "1" * 41, "too many digits"),
        ("9" * 5000, "too long"),
        ("(" * 5000, "too long"),
        ("(" * 30 + "√2" + ")" * 30, "nested"),
        ("+".join(["√2"] * 9), "too many roots"),
    ],
    ids=lambda text: text[:20],
)
def test_the_message_gives_the_cause(text, cause):
    with pytest.raises(TracerError, match=cause):
        parse_number(text)


@pytest.mark.parametrize("value", [0.1, Decimal("0.10"), F(1, 10), np.float32(0.1), np.float64(0.1), "1/10"])
def test_a_float_means_its_shortest_decimal(value):
    assert to_number(value) == F(1, 10)


@pytest.mark.parametrize(
    "value", [True, np.True_, None, [1], 1j, float("nan"), np.inf, Decimal("1e999999999"), 10**5000], ids=type
)
def test_other_values_are_refused(value):
    with pytest.raises(TracerError):
        to_number(value)


PIECES = [*"0123456789.,/*+-()√ e=½{}$", "sqrt", r"\frac", "1e30", "1e-30", "√2"]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_ends_in_a_value_or_our_error(text):
    try:
        assert abs(float(parse_number(text))) < 1e99
    except TracerError as error:
        assert len(str(error)) < 600


@given(st.fractions(-1000, 1000, max_denominator=1000), st.decimals(-1000, 1000, places=20))
def test_rationals_come_back_exactly(fraction, decimal):
    assert parse_number(str(fraction)) == fraction
    assert parse_number(str(decimal).replace(".", ",")) == F(decimal)
