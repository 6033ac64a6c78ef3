import re

import pytest

from tests.formats.reading import chromium, pdf_text, squeezed
from tests.formats.samples import NAMES, hostile, oversized, solution, table
from tracer.documents.blocks import Cell, Gap
from tracer.formats import render
from tracer.formats.html import html_fragment


@pytest.fixture
def show(program):
    with chromium(program) as page:

        def load(document):
            page.set_content(render(document, "html").content)
            return page

        yield load


def test_the_keyboard_steps_with_table_and_figure_side_by_side(show):
    page = show(solution())
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert page.locator("h3:visible").all_inner_texts() == ["Round 2"]
    assert page.inner_text("#place") == "2 / 4"
    cells, figure = page.locator("table:visible").first.bounding_box(), page.locator("figure:visible").bounding_box()
    assert cells["x"] + cells["width"] < figure["x"]
    assert figure["y"] < cells["y"] < figure["y"] + figure["height"]
    page.keyboard.press("Escape")
    assert page.locator("h3:visible").count() == 3


def test_printing_shows_every_step(show, program):
    page = show(solution())
    page.click("#step")
    text = pdf_text(program, page.pdf())
    assert "Round 3" in text
    assert "previous" not in text


def test_nothing_is_wider_than_its_column(show):
    page = show(oversized())
    assert page.evaluate("[...document.querySelectorAll('div, p')].every(e => e.scrollWidth <= e.clientWidth + 2)")


def test_names_are_literal(show):
    text = squeezed(show(hostile()).inner_text("main"))
    assert [name for name in NAMES if text.count(squeezed(name)) < 5] == []


def test_a_fragment_for_jupyter_has_no_script_or_style_sheet():
    html = html_fragment(solution().blocks, "en")
    assert "<math" in html
    assert html.count("<svg") == 4
    assert not re.search("<script|<style|class=", html)


def test_in_a_quiz_only_gaps_and_formulas_are_live():
    gap = "{1:NUMERICAL:=2.33:0.01}"
    names = (*NAMES, gap, r"\[x\]", "$$x$$", "2:SA:=x")
    html = html_fragment((*hostile(names).blocks, table("t", ["a"], [[Cell((Gap(gap),), "input")]])), "en", maths="tex")
    assert re.findall(r"\{\d*:[A-Z].*?\}", html) == [gap]
    assert not re.search(r"\{#|\]\]>|\$|\\|<svg|<math", re.sub(r"\\\(.*?\\\)", "", html))


def test_a_quiz_gets_its_figures_as_png():
    images = []
    html = html_fragment(solution().blocks, "en", maths="tex", image=lambda png: images.append(png) or "@@F@@/a.png")
    assert html.count('<img src="@@F@@/a.png"') == sum(png.startswith(b"\x89PNG") for png in images) == 4
