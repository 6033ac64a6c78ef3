import re
from functools import partial

import pytest
from msgspec.structs import replace

from tests.formats.reading import squeezed, tex_log, typeset_text
from tests.formats.samples import NAMES, WORDS, document, hostile, oversized, solution, table
from tracer.documents.blocks import Paragraph
from tracer.formats import render


@pytest.fixture
def run(program, tmp_path):
    return partial(tex_log, program, tmp_path)


@pytest.fixture
def typeset(program, tmp_path):
    return partial(typeset_text, program, tmp_path)


def _everything(language):
    tall = table("Tall", [f"column{index}" for index in range(7)], [list(range(7))] * 60)
    essay = table("Essay", ["no", "text"], [[1, WORDS[language][4] * 150]], prose=True)
    whole = solution(language)
    return replace(whole, blocks=(*whole.blocks, *oversized(language).blocks, tall, essay))


@pytest.mark.parametrize("format", ["tex", "beamer"])
@pytest.mark.parametrize(("engine", "language"), [("pdflatex", "en"), ("pdflatex", "ru"), ("xelatex", "zh")])
def test_everything_fits_and_reads_back(typeset, format, engine, language):
    text = typeset(engine, render(_everything(language), format).content)
    assert all(squeezed(words) in text for words in (*WORDS[language][:4], "c19", "r19", "row79"))
    assert ("(continued)" in text) == (format == "beamer")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_xelatex_serves_too(typeset, language):
    assert squeezed(WORDS[language][0]) in typeset("xelatex", render(solution(language), "tex").content)


@pytest.mark.parametrize(
    ("engine", "format", "names"),
    [
        ("pdflatex", "tex", NAMES),
        ("pdflatex", "tex", ("Эльвира", "«Ёж»")),
        ("xelatex", "beamer", (*NAMES, "张伟", "Эльвира", "Nguyễn")),
    ],
)
def test_names_are_literal(typeset, engine, format, names):
    text = typeset(engine, render(hostile(names), format).content)
    assert [name for name in names if text.count(squeezed(name)) < 4] == []


def test_signs_in_words_need_no_xelatex(typeset):
    typeset("pdflatex", render(document(Paragraph(("N₁ ≈ √13 − σ² ≤ ∞ × 5 … José Čech №1",))), "tex").content)


def test_pdflatex_stops_at_chinese(run, tmp_path):
    assert "Compile it with xelatex" in run("pdflatex", render(hostile(("张伟", "b")), "tex").content).replace("\n", "")
    assert not (tmp_path / "main.pdf").exists()


def test_a_lost_glyph_is_an_error(run):
    assert "! Missing character" in run("xelatex", render(document(Paragraph(("\U00013000",))), "tex").content)


def test_a_fragment_can_be_input_twice_and_leaks_nothing(typeset, tmp_path):
    fragment = render(_everything("en"), "fragment").content
    (tmp_path / "part.tex").write_text(fragment, encoding="utf-8")
    packages = "".join(re.findall(r"\\usepackage\S*?{.*?}", fragment))
    state = r"\the\parindent\the\parskip\the\tabcolsep\arraystretch\the\tracinglostchars\the\value{table}"
    body = rf"\edef\before{{{state}}}\input{{part}}\input{{part}}\edef\after{{{state}}}\ifx\before\after Unchanged\fi"
    text = typeset("pdflatex", rf"\documentclass{{article}}{packages}\begin{{document}}{body}\end{{document}}")
    assert text.count("Round3") == 2
    assert "Unchanged" in text
