import subprocess
import sys
from importlib.resources import files

import pytest

from tests.formats.samples import document, solution, table
from tracer.documents.blocks import Bullets, Equations, Paragraph, Section, Table
from tracer.errors import TracerError
from tracer.formats import EXTENSIONS, render


@pytest.mark.parametrize("format", EXTENSIONS)
def test_empty_blocks_print(format):
    empty = (Paragraph(()), Bullets(()), Equations(()), Table((), (), ()), table("t", ["a"], []), Section(("s",), ()))
    assert render(document(*empty, table("no header", [], [[1, 2], [3]])), format).content
    render(document(title=""), format)


def test_another_process_gives_the_same_bytes(pytestconfig):
    script = (
        "from hashlib import md5; from tests.formats.samples import solution; from tracer.formats import *\n"
        "for format in EXTENSIONS: print(md5(repr(render(solution('ru'), format, assets='a')).encode()).hexdigest())"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", script], cwd=pytestconfig.rootpath) for _ in "12")
    assert first == second


def test_markdown_imports_no_slow_library(pytestconfig):
    script = (
        "import sys; from tests.formats.samples import solution; from tracer.formats import render\n"
        "render(solution(), 'md'); assert not {'tabulate', 'typst'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, check=True)


def _override(folder, old, new):
    (folder / "formats").mkdir()
    source = (files("tracer.templates") / "formats/md.md").read_text(encoding="utf-8")
    (folder / "formats/md.md").write_text(source.replace(old, new), encoding="utf-8")


def test_a_users_template_replaces_the_products(tmp_path):
    _override(tmp_path, "{{ body }}", "Our university\n{{ body }}")
    assert "Our university" in render(solution(), "md", templates=tmp_path).content
    assert "Our university" not in render(solution(), "md").content


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{{ body }}", "{{ bodyy }}", "'bodyy' is undefined"),
        ("{{ body }}", "{{ body", r"md\.md, line \d+"),
        ("heading(item)", "heading()", "md.md: macro 'heading' takes"),
        ("macro heading", "macro title", "the macro heading is missing"),
    ],
)
def test_a_faulty_template_is_named(tmp_path, old, new, message):
    _override(tmp_path, old, new)
    with pytest.raises(TracerError, match=message):
        render(solution(), "md", templates=tmp_path)


def test_an_unknown_format_is_refused():
    with pytest.raises(TracerError, match="the formats are text, md"):
        render(solution(), "rtf")
