from decimal import Decimal

import pytest

from tracer.errors import TracerError
from tracer.files.settings import read_json, read_toml


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Задача", "utf-8-sig"), ("Задача", "utf-16"), ("聚类分析", "utf-8")],
)
def test_toml_from_notepad(saved, title, encoding):
    path = saved(f'title = "{title}"\r\nt = 0.1\r\n', encoding=encoding)
    assert read_toml(path) == {"title": title, "t": Decimal("0.1")}


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("method = “kmeans”", "straight quotes"),
        ("method = kmeans", "text in quotes"),
        ("method: kmeans", "not a colon"),
        ("t = 1,5", "with a point"),
        ("t = [1/3]", "fraction"),
        ("t = [1，2]", "full-width"),
        ("t = True", "lower case"),
        (r'data = "C:\Users\a.csv"', "path"),
        ("k = 3", "twice"),
    ],
)
def test_slips_are_explained(saved, line, advice):
    with pytest.raises(TracerError, match=f"a.toml, line 2: .*{advice}"):
        read_toml(saved(f"k = 2\n{line}\n", "a.toml"))


@pytest.mark.parametrize(
    "value", ["[" * 5000 + "]" * 5000, "[" * 30 + "]" * 30, "9" * 5000, "1e" + "9" * 30], ids=lambda text: text[:3]
)
def test_limits(saved, value):
    with pytest.raises(TracerError, match="limit"):
        read_toml(saved(f"a = {value}"))
    with pytest.raises(TracerError, match="limit"):
        read_json(value.encode(), "a.json")


def test_a_long_dotted_key_is_refused(saved):
    with pytest.raises(TracerError, match="nested"):
        read_toml(saved("a." * 100_000 + "a = 1"))


def test_json():
    assert read_json('{"a": [0.1, null]}'.encode("utf-16"), "a.json") == {"a": [Decimal("0.1"), None]}
    with pytest.raises(TracerError, match="line 2, column 1"):
        read_json(b"[1,\n?]", "a.json")


@pytest.mark.parametrize(("title", "encoding"), [("Задача", "cp1251"), ("聚类分析", "gbk")])
def test_toml_in_a_legacy_encoding_needs_it_named(saved, title, encoding):
    path = saved(f'title = "{title}"\r\n', encoding=encoding)
    with pytest.raises(TracerError, match="save it as UTF-8, or give its `encoding`"):
        read_toml(path)
    assert read_toml(path, encoding) == {"title": title}
