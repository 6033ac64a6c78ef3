"""The gaps are read by a grammar that is narrower than Moodle's, and answered from `reference`."""

import html
import re
from base64 import b64decode
from decimal import localcontext
from xml.etree import ElementTree

import pytest

from tests.exams.setting import EVERY_METHOD, KMEANS, Course
from tests.methods import reference

NUMBER = r"-?\d+(?:\.\d+)?(?:e-\d+)?"
GAP = re.compile(rf"\{{([1-9]\d*):NUMERICAL:((?:={NUMBER}:{NUMBER}~)+)%0%({NUMBER}):0\}}")
ANY_GAP = re.compile(r"\{\d*:[A-Z_]+:|\{#\d")


def quiz(course):
    return ElementTree.parse(course.folder / "key" / "moodle.xml").getroot()


def clozes(course):
    return quiz(course).findall("question[@type='cloze']")


def gaps(question):
    """Each as its weight, its right answers with their tolerances, and its wrong one."""
    text = question.findtext("questiontext/text")
    found = [
        (int(w), [a[1:].split(":") for a in right.split("~")[:-1]], wrong) for w, right, wrong in GAP.findall(text)
    ]
    assert len(found) == len(ANY_GAP.findall(text))
    return found


def accepts(gap, value):
    return any(abs(float(value) - float(answer)) <= float(slack) for answer, slack in gap[1])


def kmeans_answers(problem):
    """In the order of the gaps, with d in full."""
    tables, result = reference.solve(problem)
    work, values = reference.Work(problem), []
    for round in range(1, result["rounds"] + 1):
        with localcontext(prec=150):
            d = work.to_centers(round, tables[round - 1, "N"])
        values += [x for rows in (d, *(tables[round, t] for t in ("Pm", "N", "shift"))) for row in rows for x in row]
    return values


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("moodle"))
    course.write(*EVERY_METHOD, title="A/B", variants=2).make("moodle")
    return course


def test_a_category_for_each_question_and_the_solution_as_feedback(everything):
    assert [each.get("type") for each in quiz(everything)] == ["category", "cloze", "cloze"] * len(EVERY_METHOD)
    assert quiz(everything).findtext("question/category/text") == "$course$/top/A//B/q1"
    for question in clozes(everything):
        feedback = question.findtext("generalfeedback/text")
        files = {file.get("name"): b64decode(file.text) for file in question.findall("generalfeedback/file")}
        assert "Answer" in feedback
        assert set(re.findall(r'@@PLUGINFILE@@/([^"]+)', feedback)) == set(files)
        assert all(png.startswith(b"\x89PNG") for png in files.values())
    assert not everything.files("handout")


def test_gaps_are_well_formed_equally_wide_and_outside_formulas(everything):
    for question in clozes(everything):
        found = gaps(question)
        assert len({max(len(text) for text in (wrong, *(a for a, _ in right))) for _, right, wrong in found}) == 1
        assert not any(accepts(gap, gap[2]) for gap in found)
        assert not any(map(ANY_GAP.search, re.findall(r"\\\(.*?\\\)", question.findtext("questiontext/text"))))


@pytest.mark.parametrize("rounding", ["exact", "each-step"])
def test_gaps_take_exact_and_hand_rounded_values_and_no_others(course, rounding):
    course.write(KMEANS | {"metric": "sqeuclidean"}).make("moodle")
    for variant, question in enumerate(clozes(course), 1):
        values = kmeans_answers(course.problem(variant) | {"rounding": rounding})
        for gap, value in zip(gaps(question), values, strict=True):
            assert accepts(gap, round(value, 2))
            assert not accepts(gap, float(value) + 0.5)


def test_weights_and_a_fixed_question(course):
    """Single linkage on 0, 1, 5: D has 3 cells, the two merges 6, and the one new row is not asked."""
    weights = {"D": 3, "merge": 2, "new_row": 0}
    course.write({"method": "hierarchical", "points": [0, 1, 5], "weights": weights}).make("moodle")
    [question] = clozes(course)
    assert [(weight, float(right[0][0])) for weight, right, _ in gaps(question)] == [
        *((30, value) for value in (1, 5, 4)),
        *((10, value) for value in (1, 2, 1, 1, 3, 4)),
    ]


def test_the_form_of_the_tables_gives_no_choice_away(everything):
    """Prototypes and merges differ between the variants, and nothing around the gaps does."""

    def form(question):
        text = question.findtext("questiontext/text")
        return GAP.sub("", text[text.index("Fill in every box") :])

    questions = clozes(everything)
    for number in (0, 1, 2, 5):
        assert form(questions[2 * number]) == form(questions[2 * number + 1])


def test_no_gap_forms_from_the_teachers_text(course):
    names = ["{1:SA:=x}", "{#1}", "]]>", "<b>", r"\(x\)", "{:NM:=1}"]
    question = KMEANS | {"names": names, "features": names[:2], "title": names[0]}
    course.write(question, title="]]></text>{#1}", variants=1).make("moodle")
    [cloze] = clozes(course)
    assert len(gaps(cloze)) == len(kmeans_answers(course.problem(1)))
    shown = html.unescape(re.sub("<[^>]*>", "", cloze.findtext("questiontext/text")))
    assert all(name in shown for name in names)
