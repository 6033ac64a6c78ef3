"""A folder of the user's own templates and words."""

import pytest

from tests.pages.problems import solved
from tracer.errors import TracerError


@pytest.fixture
def overridden(tmp_path):
    def render(name, content):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return solved("maximin").render(templates=tmp_path)

    return render


def test_one_wording_changes_and_the_rest_stay(overridden):
    text = overridden("words/en/common.toml", 'round = "Pass {n}"')
    assert "Pass 2" in text
    assert "Answer" in text


def test_a_narrative_is_replaced(overridden):
    template = """
        {% import "narratives/growth.j2" as growth %}
        {% set round, answer, picture = growth.round, growth.answer, growth.picture %}
        {% macro task(p) %}Sort these {{ p.problem.size }} stones.{% endmacro %}
        {% macro rules(p) %}{% endmacro %}
    """
    assert "Sort these 6 stones." in overridden("narratives/maximin.j2", template)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("words/en/common.toml", 'round = "Pass {count}"', "wording of common.round"),
        ("words/en/common.toml", 'round = "$(x$"', "wording of common.round"),
        ("words/en/common.toml", 'round = "$x^$"', "wording of common.round"),
        ("words/en/common.toml", "round = ", "common.toml"),
        ("narratives/maximin.j2", "{% macro task(p) %}", "maximin.j2, line 1"),
        ("narratives/maximin.j2", "", "no attribute 'task'"),
        ("narratives/maximin.j2", "{% macro task(p) %}{{ 1 / 0 }}{% endmacro %}", "division by zero"),
        ("narratives/maximin.j2", "{% macro task(p) %}{{ p.say('no.such') }}{% endmacro %}", "no entry no.such"),
        ("narratives/maximin.j2", "{% macro task(p) %}{{ p.equation('(x') }}{% endmacro %}", "closing"),
        ("narratives/maximin.j2", b"\xff\xfe\xff", "template is broken"),
        ("formats/text.txt", "{{ nothing }}", "text.txt"),
    ],
)
def test_a_broken_override_gets_a_clear_message(overridden, name, content, message):
    with pytest.raises(TracerError, match=message):
        overridden(name, content)
