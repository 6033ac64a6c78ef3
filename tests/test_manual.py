"""The commands, programs and links that the docs show all work."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import tracer
from tracer import limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "worked_examples" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.fixture
def run(tmp_path):
    shutil.copytree(ROOT / "worked_examples", tmp_path / "worked_examples", ignore=shutil.ignore_patterns("solutions"))
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert not done.returncode, f"{command[-1]}\n{done.stderr}"

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_the_commands_run(page, run, program):
    # Setting up is what CI does before it gets here, and the benchmark takes minutes.
    commands = [block for block in blocks(page, "sh") if "-m venv" not in block and "tests.benchmark" not in block]
    run(program("bash"), "-ec", "".join(commands))


def test_the_programs_run(run):
    programs = blocks(ROOT / "docs" / "python-and-json.md", "python")
    assert programs
    for text in programs:
        run(sys.executable, "-c", text)


def test_the_problems_solve():
    texts = [tomllib.loads(text) for page in PAGES for text in blocks(page, "toml")]
    problems = [keys for keys in texts if "method" in keys and "data" not in keys]
    assert problems
    for keys in problems:
        assert tracer.solve(keys).render("md")


@each_page
def test_the_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "name", ["OBJECTS", "MATRIX_OBJECTS", "FEATURES", "CELLS", "JSON_CELLS", "PAGE_CELLS", "VARIANTS", "SUBMISSIONS"]
)
def test_the_stated_limits_are_the_real_ones(name):
    assert f" {getattr(limits, name):,}" in (ROOT / "docs" / "performance.md").read_text("utf-8")
