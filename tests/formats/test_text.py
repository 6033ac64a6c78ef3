import pytest

from tests.formats.samples import NAMES, hostile, oversized, solution
from tracer.formats import render
from tracer.formats.characters import columns


@pytest.mark.parametrize("language", ["en", "ru", "zh"])
def test_no_line_is_wider_than_a_terminal(language):
    text = render(oversized(language), "text").content
    assert max(map(columns, text.splitlines())) <= 100
    assert text.count("r19") == 2
    assert "c19" in text
    assert "row79" in text


def test_cell_styles_differ():
    assert "5  [5]  5 ✗  5 †  5 ?" in render(solution(), "text").content


def test_names_are_literal_and_control_characters_are_dropped():
    text = render(hostile(), "text").content
    assert set(NAMES) <= set(text.splitlines())
    assert "line break tab" in text
