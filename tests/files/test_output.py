import os
from pathlib import Path

import pytest

from tracer.errors import TracerError
from tracer.files.output import safe_name, write_files


def write_file(path, content, inputs=()):
    write_files({path: content}, inputs)


def test_a_new_file_gets_its_folders_and_usual_permissions(saved, tmp_path):
    write_file(path := tmp_path / "a" / "b.md", b"new")
    assert (path.read_bytes(), path.stat().st_mode) == (b"new", saved("").stat().st_mode)


def test_a_failed_write_leaves_the_old_file(saved, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    path = saved("old")
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(TracerError, match="No space"):
        write_file(path, b"new")
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_an_input_is_never_overwritten(saved, tmp_path):
    source = saved("data")
    (tmp_path / "soft").symlink_to(source)
    (tmp_path / "hard").hardlink_to(source)
    for name in (source.name, "soft", "hard", f"absent/../{source.name}"):
        with pytest.raises(TracerError, match="is an input"):
            write_file(tmp_path / name, b"new", [source])
    assert source.read_text() == "data"


@pytest.mark.skipif(os.name != "posix", reason="needs /dev")
def test_devices(capfd):
    write_file(Path("/dev/null"), b"gone")
    write_file(Path("/dev/stdout"), b"shown")
    assert capfd.readouterr().out == "shown"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ли Анна", "Ли_Анна"),
        ("../../a\\b:c", "a_b_c"),
        ("nul.txt", "_nul.txt"),
        ("..", "unnamed"),
        ("张" * 99, "张" * 40),
    ],
)
def test_safe_name(text, name):
    assert safe_name(text) == name
