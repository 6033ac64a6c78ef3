"""Real solutions through the typesetters and a browser, read back."""

import os
import re
import subprocess
import sys

import pytest

import tracer
from tests.formats.reading import chromium, pdf_text, squeezed, strays, typeset_text, word_text
from tests.formats.samples import NAMES
from tests.pages.problems import METHODS, PROBLEMS, solved
from tracer.api.traces import Handout

WORDS = {
    "en": ("The maximin algorithm", "becomes prototype 3", "an ellipse"),
    "ru": ("Алгоритм максимина", "Пороговый граф", "эллипс"),
    "zh": ("最大最小距离算法", "个类中心", "椭圆"),
}


def handout(names):
    return Handout(list(map(solved, names)))


def missing(words, text):
    return [each for each in words if squeezed(each) not in squeezed(text)]


@pytest.mark.parametrize("language", WORDS)
def test_pdf_holds_every_step_within_its_margins(program, language):
    content = handout(PROBLEMS).render("pdf", lang=language)
    assert missing(WORDS[language], pdf_text(program, content)) == []
    assert strays(program, content) == []


@pytest.mark.parametrize("language", WORDS)
def test_word_reads_back(language):
    assert missing(WORDS[language], word_text(handout(METHODS).render("docx", lang=language))) == []


@pytest.mark.parametrize(
    ("engine", "language", "format"),
    [
        ("pdflatex", "en", "tex"),
        ("pdflatex", "ru", "tex"),
        ("xelatex", "zh", "tex"),
        ("pdflatex", "ru", "beamer"),
        ("pdflatex", "en", "fragment"),
    ],
)
def test_latex_of_every_method_compiles(program, tmp_path, engine, language, format):
    source = handout(METHODS).render(format, lang=language)
    if format == "fragment":
        packages = "".join(re.findall(r"\\usepackage\S*?{.*?}", source))
        source = "\n".join([r"\documentclass{article}", packages, r"\begin{document}", source, r"\end{document}"])
    assert missing(WORDS[language], typeset_text(program, tmp_path, engine, source)) == []


@pytest.mark.parametrize(("language", "format"), [("en", "beamer"), ("ru", "tex")])
def test_xelatex_serves_every_language(program, tmp_path, language, format):
    text = typeset_text(program, tmp_path, "xelatex", solved("maximin").render(format, lang=language))
    assert missing(WORDS[language][:1], text) == []


def named(names):
    points = [[i, i * i % 7] for i in range(len(names))]
    return tracer.solve(method="hierarchical", points=points, names=list(names), k=len(names) - 2, title=names[0])


def test_names_are_literal_in_every_format(program, tmp_path):
    names = (*NAMES, "[1,2]", "(0, 0)", "张伟", "Эльвира")
    trace = named(names)
    assert missing(names, trace.render("text")) == []
    assert missing(names, pdf_text(program, trace.render("pdf"))) == []
    assert missing(names, word_text(trace.render("docx"))) == []
    assert missing(names, typeset_text(program, tmp_path, "xelatex", trace.render("tex"))) == []
    assert "<b>" not in trace.render("html")
    assert "<b>" not in re.sub(r"(?s)```.*?```", "", trace.render("md").split("The dendrogram")[0])


def test_wide_and_tall_tables_stay_on_the_page(program):
    matrix = [[abs(i * i - j * j) + 100 * (i != j) for j in range(20)] for i in range(20)]
    wide = tracer.solve(method="threshold-graph", distances=matrix, threshold=110)
    tall = tracer.solve(method="kmeans", points=[[i, 1000 + i] for i in range(80)], k=2, rounds=1)
    content = Handout([wide, tall]).render("pdf", detail="full")
    assert missing(("461", "1079"), pdf_text(program, content)) == []
    assert strays(program, content) == []


def test_the_stepper_shows_a_round_beside_its_figure(program):
    with chromium(program) as page:
        page.set_content(solved("maximin").render("html"))
        assert page.evaluate("[...document.querySelectorAll('div, p')].every(e => e.scrollWidth <= e.clientWidth + 2)")
        for _ in range(4):
            page.keyboard.press("ArrowRight")
        assert page.locator("h2:visible").all_inner_texts() == ["Round 2"]
        table, figure = page.locator("table:visible").last.bounding_box(), page.locator("figure:visible").bounding_box()
        assert table["x"] + table["width"] < figure["x"]


def test_the_same_input_gives_the_same_bytes():
    script = (
        "import hashlib; from tests.pages.problems import solved; from tracer.formats import EXTENSIONS\n"
        "for format in EXTENSIONS: print(hashlib.md5(repr(solved('kmeans').render(format)).encode()).hexdigest())"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed, "TZ": zone})
        for seed, zone in (("1", "UTC"), ("2", "Asia/Tokyo"))
    )
    assert first == second


def test_jupyter_gets_tables_formulas_and_figures():
    html = solved("maximin")._repr_html_()
    assert all(part in html for part in ("The maximin algorithm", "<table", "<math", "<svg"))
    assert "<script" not in html
