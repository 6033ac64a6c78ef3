import re

import pytest

from tests.formats.samples import NAMES, document, hostile, oversized, solution
from tracer.documents.blocks import Paragraph
from tracer.formats import render


def test_figures_are_side_files_with_quoted_links():
    rendered = render(solution(), "md", assets="my (1) figures")
    assert list(rendered.files) == [f"my (1) figures/figure-{number}.svg" for number in (1, 2, 3, 4)]
    assert "](my%20%281%29%20figures/figure-1.svg)" in rendered.content


def test_without_assets_only_a_dendrogram_is_shown():
    rendered = render(solution(), "md")
    assert not rendered.files
    assert "![" not in rendered.content
    assert rendered.content.count("```text") == 1


def test_a_table_to_fill_in_is_never_split():
    header, _, row = render(oversized(), "md").content.split("Form\n\n")[1].split("\n\n")[0].splitlines()
    assert [cell.strip() for cell in header.split("|")[2:-1]] == list(map(str, range(16)))
    assert [cell.strip() for cell in row.split("|")[1:-1]] == ["Pm", *[""] * 16]


def test_formulas_touch_no_letter():
    assert not re.search(r"\w\$`|`\$\w", render(solution("zh"), "md").content)


@pytest.mark.parametrize("name", [*NAMES, "# h", "+ x", "2) x", "---", "&amp;", "_a_", "www.a.b", "> q", "~~s~~"])
def test_a_name_is_literal(name):
    """A backslash before punctuation makes it literal in CommonMark; what is left bare must mean nothing."""
    line = render(document(Paragraph((name,)), title=""), "md").content.strip().replace("<span>$</span>", r"\$")
    assert re.sub(r"\\(\W|_)", r"\1", line) == name
    assert not re.search(r"^([-+=]|\d+[.)] )|[*`<>\[\]|$#~]|\b_|&\w+;|://|www\.", re.sub(r"\\.", "§", line))


def test_every_row_of_a_table_keeps_its_columns():
    rows = [line for line in render(hostile(), "md").content.splitlines() if line.startswith("| ")]
    assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows} == {3}
