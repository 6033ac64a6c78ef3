import subprocess
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.formats.reading import M, W, pdf_text, squeezed, strays, word_part, word_text
from tests.formats.samples import NAMES, WORDS, hostile, oversized, solution
from tracer.formats import render

# The schema's sequences, cut down to the elements in use.
ORDER = {
    "pPr": "pStyle keepNext keepLines pageBreakBefore numPr pBdr spacing ind jc outlineLvl",
    "rPr": "rFonts b sz lang",
    "tblPr": "tblW jc tblBorders tblLayout tblCellMar",
    "tblBorders": "top left bottom right insideH insideV",
    "tcPr": "tcW tcBorders shd vAlign",
    "tcBorders": "top left bottom right",
    "sectPr": "footerReference pgSz pgMar",
    "style": "name basedOn qFormat pPr rPr",
}


@pytest.mark.parametrize("language", WORDS)
def test_the_text_reads_back(language):
    text = word_text(render(solution(language), "docx").content)
    assert all(words in text for words in WORDS[language][:4])


def test_names_are_literal():
    text = word_text(render(hostile(), "docx").content)
    assert [name for name in NAMES if text.count(name) < 5] == []


def test_tables_equations_and_figures_are_words_own():
    content = render(solution(), "docx").content
    body = word_part(content)
    assert all(body.find(f".//{tag}") is not None for tag in (f"{W}tblHeader", f"{W}shd", f"{M}rad", f"{M}f", f"{M}m"))
    assert [node.get("descr") for node in body.findall(".//{*}docPr")] == ["Distances"] * 4
    assert ZipFile(BytesIO(content)).read("word/media/figure4.png").startswith(b"\x89PNG")


@pytest.mark.parametrize("source", [solution(), oversized()])
def test_elements_follow_the_schemas_order(source):
    content = render(source, "docx").content
    names = [name for name in ZipFile(BytesIO(content)).namelist() if not name.endswith(".png")]
    for node in (node for name in names for node in word_part(content, name).iter()):
        children = [child.tag.removeprefix(W) for child in node]
        if order := ORDER.get(node.tag.removeprefix(W)):
            assert children == [tag for tag in order.split() if tag in children]
        if node.tag == f"{W}tc":
            assert children[-1] == "p"


def test_libreoffice_keeps_it_on_the_page(program, tmp_path):
    for name, source in {"solution": solution("ru"), "oversized": oversized("ru")}.items():
        (tmp_path / f"{name}.docx").write_bytes(render(source, "docx").content)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "pdf", "solution.docx", "oversized.docx"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    for name in ("solution", "oversized"):
        content = (tmp_path / f"{name}.pdf").read_bytes()
        text = squeezed(pdf_text(program, content))
        assert "удалённый" in text
        assert "¿" not in text  # its sign for a formula that it cannot read
        assert strays(program, content) == []
