from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.formats.reading import pdf_text, squeezed, strays
from tests.formats.samples import NAMES, WORDS, document, hostile, oversized, papers, plot, solution, table
from tracer.documents.blocks import Figure, Paragraph
from tracer.errors import TracerError
from tracer.formats import render


@pytest.mark.parametrize("language", WORDS)
def test_the_text_reads_back(program, language):
    text = squeezed(pdf_text(program, render(solution(language), "pdf").content))
    assert all(squeezed(words) in text for words in WORDS[language][:4])
    assert "|3−9|+|−6−2|=10" in text


@pytest.mark.parametrize("language", WORDS)
def test_nothing_leaves_the_page(program, language):
    content = render(oversized(language), "pdf").content
    assert strays(program, content) == []
    assert all(word in pdf_text(program, content) for word in ("c19", "r19", "row79"))


@pytest.mark.parametrize("names", [NAMES, ("张伟", "Эльвира", "José")])
def test_names_are_literal(program, names):
    text = squeezed(pdf_text(program, render(hostile(names), "pdf").content))
    assert [name for name in names if text.count(squeezed(name)) < 5] == []


def test_the_file_carries_its_title():
    assert PdfReader(BytesIO(render(solution("ru"), "pdf").content)).metadata.title == WORDS["ru"][0]


def test_a_long_table_repeats_its_header(program):
    rows = table("Rows", [f"column{index}" for index in range(7)], [list(range(7))] * 80)
    pages = pdf_text(program, render(document(rows), "pdf").content).split("\f")[:-1]
    assert len(pages) > 1
    assert all("column6" in page for page in pages)


def test_each_paper_has_a_page_of_its_own(program):
    pages = pdf_text(program, render(papers(3), "pdf").content).split("\f")[:-1]
    assert [page.splitlines()[0] for page in pages] == ["Variant 0", "Variant 1", "Variant 2"]
    lines = [page.strip().split("\n") for page in pages]
    assert all(page[-1] == page[0] for page in lines)  # the foot repeats the heading
    assert len({tuple(page[1:-1]) for page in lines}) == 1  # so none has a page number


@pytest.mark.parametrize("block", [Paragraph(("\U00013000",)), Figure(plot(["\U00013000"]), ())])
def test_a_missing_font_says_what_to_install(block, monkeypatch):
    from tracer.formats import typesetter

    built_in = typesetter._compiler("built-in")
    monkeypatch.setattr(typesetter, "_compiler", lambda fonts: built_in)
    with pytest.raises(TracerError, match="no installed font can print “\U00013000”"):
        render(document(block), "pdf")
