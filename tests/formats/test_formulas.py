import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.samples import maths, number
from tracer.formats.atoms import shaped, symbols
from tracer.formats.breaking import broken
from tracer.formats.formula_latex import mathjax
from tracer.formats.formula_text import plain
from tracer.formats.measure import width
from tracer.maths.formula import Fence, Ratio, Root, Script, joined


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"d(N_1, Y_4) = \abs{3 - 9} + \abs{6 - 2} = 10", "d(N₁, Y₄) = |3 − 9| + |6 − 2| = 10"),
        (r"2\sqrt{13} + \sqrt{a + b}", "2√13 + √(a + b)"),
        (r"\frac{7}{3} - \frac{a + b}{2}", "7/3 − (a + b)/2"),
        (r"\frac{1}{2n}", "1/(2n)"),
        (r"\frac{1}{2} x", "(1/2)x"),
        (r"\frac{7}{3}^2", "(7/3)²"),
        (r"\frac{\frac{1}{2}}{\frac{3}{4}}", "(1/2)/(3/4)"),
        (r"1 / \frac{2}{3}", "1/(2/3)"),
        (r"-1 - -2 = (-3, -4)", "−1 − −2 = (−3, −4)"),
        (r"X^⊤ Σ^{-1} N_j′", "XᵀΣ⁻¹Nⱼ′"),
        (r"\op{min}(a, b) + \op{ln} P", "min(a, b) + ln P"),
    ],
)
def test_text_has_brackets_and_spaces_only_where_needed(source, text):
    assert plain((maths(source),)) == text


def test_latex_keeps_a_decimal_comma_tight_and_holds_no_pipe():
    formula = maths(r"\abs{#x} < \norm{σ x}", x="2,5")
    assert mathjax(shaped(formula)) == r"\lvert 2{,}5 \rvert \lt \lVert \sigma x \rVert"


@pytest.mark.parametrize(("sign", "end", "start"), [("before", "3", "="), ("after", "=", "4"), ("both", "=", "=")])
def test_a_relation_is_the_first_place_to_break(sign, end, start):
    first, second = (
        plain((line,)).strip() for line in broken(maths("111 + 222 + 333 = 444 + 555 + 666"), 12, width, sign)
    )
    assert (first[-1], second[0]) == (end, start)


def _compounds(parts):
    return st.one_of(
        st.builds(joined, st.sampled_from("+−·=,"), st.lists(parts, min_size=2, max_size=8)),
        st.builds(Ratio, parts, parts),
        st.builds(Root, parts),
        st.builds(lambda body: Script(Fence("|", body, "|"), above=number(2)), parts),
    )


@given(st.recursive(st.integers(100, 10**6).map(number), _compounds, max_leaves=40), st.integers(15, 40))
def test_broken_lines_fit_and_keep_every_number(formula, limit):
    def numbers(*formulas):
        return [each.text for part in formulas for each in symbols(part) if len(each.text) > 2]

    lines = broken(shaped(formula, stacked=True), limit, width, "both")
    assert max(map(width, lines)) <= limit
    assert numbers(*lines) == numbers(formula)
