"""The command works outside the repository, installed from a wheel and from a git URL."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", **options)
    assert not done.returncode, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy, so that building leaves nothing in the repository."""
    copy = tmp_path / "source"
    for folder in ("tracer", "templates", "worked_examples"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, copy)
    return copy


def pip(*arguments):
    run(
        sys.executable,
        "-m",
        "pip",
        *arguments,
        "--no-deps",
        "--no-build-isolation",
        "--no-compile" if arguments[0] == "install" else "-q",
    )


def as_wheel(source, program):
    pip("wheel", source, "-w", source.parent)
    return next(source.parent.glob("cluster_tracer-*.whl"))


def as_git_url(source, program):
    git = [program("git"), "-c", "user.name=Sample", "-c", "user.email=sample@example.com"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Sample"]):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packed", [as_wheel, as_git_url])
def test_an_installed_copy_stands_alone(packed, source, tmp_path, program):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    pip("install", packed(source, program), "--target", site)
    elsewhere.mkdir()
    # With -S the libraries are still found, but not this checkout, which only a .pth file points to.
    path = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    options = {"cwd": elsewhere, "env": {**os.environ, "PYTHONPATH": path}}
    tracer = [sys.executable, "-S", site / "bin" / "tracer"]
    (elsewhere / "p.toml").write_text(run(*tracer, "example", "maximin-six-objects", **options), "utf-8")
    assert "6 > T = 5, so object 6 becomes prototype 3" in run(*tracer, "solve", "p.toml", **options)

    def shipped(folder):
        return {file.relative_to(folder) for file in folder.rglob("*.*") if "__pycache__" not in file.parts}

    assert shipped(site / "tracer" / "templates") == shipped(ROOT / "templates")
    assert shipped(ROOT / "tracer") <= shipped(site / "tracer")
