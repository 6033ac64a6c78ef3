"""What solutions say."""

import re

import pytest

import tracer
from tests.pages.problems import ISODATA, LINE, MANY, METHODS, PROBLEMS, SIX, SQUARE, solved, told
from tracer import formats, methods
from tracer.api.traces import Handout
from tracer.pages.page import Setting


@pytest.mark.parametrize("language", ["en", "ru", "zh"])
@pytest.mark.parametrize("name", PROBLEMS)
def test_every_step_is_told_in_every_markup(name, language):
    """Templates run with undefined names as errors. test_printing.py has the formats that need a typesetter."""
    document = solved(name).document(Setting(language=language))
    text, *_ = (formats.render(document, each).content for each in ("text", "md", "html", "tex", "fragment", "beamer"))
    assert not re.search(r"None|Undefined|nan\b|[#$]|\{[a-z]{2,}\}", text)
    if language != "en" and name != "maximin":
        assert not re.search(r"\b(the|of|and|is)\b", text)


@pytest.mark.parametrize("name", PROBLEMS)
def test_less_detail_is_shorter_and_ends_alike(name):
    tables, summary = (solved(name).render(detail=detail) for detail in ("tables", "summary"))
    full = solved(name).render()
    assert len(summary) < len(tables) <= len(full)
    assert "Round" not in summary
    assert re.findall("┃.*", summary) == re.findall("┃.*", full)


def test_the_samples_cover_every_method():
    assert {PROBLEMS[name]["method"] for name in METHODS} == set(methods.NAMES)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("maximin", "d(N₁, Y₄) = |3 − 9| + |6 − 2| = 10"),
        ("maximin", "6 > T = 5, so object 6 becomes prototype 3."),
        ("maximin-joining-tie", "1 ≤ T = 1, so no new class opens."),
        ("maximin-ties", "Objects 2 and 3 tie for this distance; the tie goes to object 3."),
        ("maximin-equal", "Every unmarked object coincides with a prototype"),
        ("threshold-tie", "Object 2 is equally near to centres 1 and 2; the tie goes to class 1."),
        ("graph", "For 1–5 the distance equals T"),
        ("kmeans-empty", "Class 2 is empty and keeps its centre."),
        ("kmeans-partition", "stopped after 1 round, before it had converged."),
        ("isodata", "Class 3 goes: n₃ = 1 < θ_N = 2."),
        ("isodata-few", "The only class has fewer than θ_N = 5 members, but it is kept."),
        ("isodata-many", "The pairs 1–2, 1–3, 2–4 and 3–4 are equally near; the tie goes to 1–2."),
        ("complete", "There is a tie between the pairs 1–2 and 2–3"),
        ("ward", "= 24."),
        ("parabola", "is a parabola: −0.75x₁² + 4.5x₁ + 4x₂ − 14.06 = 0. The coefficients are rounded."),
        ("line", "is a line: −4x₁ − 4x₂ + 24 = 0. Where"),
        ("hyperbola", "The prior probabilities are 0.3 and 0.7."),
        ("one-feature", "x₁ ≈ −2.79 and x₁ ≈ 2.79"),
        ("three-classes", "numbered in the order oak, elm, ash."),
    ],
)
def test_steps_are_spelled_out(name, sentence):
    assert sentence in told(**PROBLEMS[name])


def test_arithmetic_is_shown_in_the_first_round_only():
    first, later = told(**PROBLEMS["kmeans"]).split("Round 2")
    assert first.count("d(N") == 9
    assert "d(N" not in later


def test_a_long_trace_says_what_it_leaves_out():
    text = told(**PROBLEMS["long-threshold"])
    assert re.findall(r"Round (\d+):", text) == ["1", "2", "148", "149"]
    assert "Rounds 3 to 147 are worked in the same way" in text
    assert text.count("abridged") == 1
    assert text.index("abridged") < text.index("…")


def test_a_cropped_table_keeps_its_deciding_cell():
    assert "… [−2] …" in told(**PROBLEMS["long-maximin"])


def test_full_detail_leaves_nothing_out():
    text = told(method="threshold", points=MANY[:45], threshold=9, detail="full")
    assert len(re.findall(r"Round \d+:", text)) == 44
    assert not re.search("abridged|left out|…", text)


@pytest.mark.parametrize("name", [name for name in PROBLEMS if name.startswith("long")])
def test_long_traces_stay_readable(name):
    assert solved(name).render().count("\n") < 500


def test_statements_have_all_the_data_and_no_answer():
    text = Handout([solved("long-kmeans").problem, solved("maximin").problem]).render(course="Patterns", date="2031")
    assert all(words in text for words in ("Exercises", "Patterns · 2031", "Problem 2. The maximin algorithm", " 150 "))
    assert not re.search("Answer|Round|…", text)


@pytest.mark.parametrize("language", ["en", "ru", "zh"])
@pytest.mark.parametrize(
    ("keys", "vary"),
    [
        ({"method": "kmeans", "points": SIX}, {"k": [2, 3], "scale": ["zscore", "minmax"]}),
        ({"method": "threshold", "points": LINE, "threshold": 2}, {"order": [[1, 2, 3, 4], [2, 1, 3, 4]]}),
        ({"method": "hierarchical", "points": SIX, "k": 2}, {"linkage": ["single", "ward"], "ties": ["first", "last"]}),
        ({"method": "hierarchical", "distances": PROBLEMS["median"]["distances"]}, {"k": [1, 2]}),
        ({**ISODATA, "points": SQUARE}, {"max_spread": [0.5, 2]}),
        ({"method": "maximin", "points": MANY}, {"metric": ["euclidean", "manhattan"]}),
    ],
)
def test_comparisons_print(keys, vary, language):
    assert tracer.compare(vary=vary, **keys).render("pdf", lang=language).startswith(b"%PDF")


def test_a_comparison_names_the_best_run():
    text = tracer.compare(method="kmeans", points=SIX, vary={"k": [2, 3]}).render()
    assert "Jₑ = 4.5, comes with k = 3." in text
