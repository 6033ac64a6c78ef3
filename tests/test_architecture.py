"""Imports run one way, and the documented recipe for a new method works."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from sklearn.cluster import DBSCAN

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
FOLDERS = PAGE[PAGE.index("| Package |") :].split("\n\n")[0]
ORDER = [
    "errors",
    "limits",
    *(name for row in FOLDERS.splitlines() for name in re.findall(r"`(\w+)`", row.split("|")[1])),
]


def imports(package):
    """The modules that a package imports, within functions too."""
    for file in (ROOT / "tracer" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{file} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_manual_lists_every_package():
    assert {path.parent.name for path in (ROOT / "tracer").glob("*/__init__.py")} == set(ORDER[2:])


@pytest.mark.parametrize("package", ORDER[2:])
def test_a_package_imports_only_those_above_it(package):
    used = {name.split(".")[1] for name in imports(package) if name.startswith("tracer.")}
    assert used <= set(ORDER[: ORDER.index(package) + 1])


@pytest.mark.parametrize("package", ["maths", "problems", "engine", "methods"])
def test_the_core_knows_no_files_or_templates(package):
    assert not [name for name in imports(package) if re.match(r"tracer\.files|jinja2|click|tabulate|os\b|io\b", name)]


def test_three_files_add_a_method(tmp_path):
    for folder, place in (("tracer", "tracer"), ("templates", "tracer/templates")):
        shutil.copytree(ROOT / folder, tmp_path / place)
    recipe = re.findall(r"`([\w/]+\.\w+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL)
    assert len(recipe) == 3
    for path, text in recipe:
        (tmp_path / re.sub("^templates", "tracer/templates", path)).write_text(text, "utf-8")
    points = [[0, 0], [0, 1], [1, 0], [5, 5], [5, 6], [6, 5], [6, 7], [9, 0]]
    (tmp_path / "p.toml").write_text(f'method = "dbscan"\nradius = 1.5\npoints = {points}')
    question = 'method = "dbscan"\nradius = 2.5\nrandom = { objects = 7, classes = 2 }'
    (tmp_path / "e.toml").write_text(f"seed = 1\nvariants = 2\n[[question]]\n{question}")

    def run(arguments):
        done = subprocess.run([sys.executable, "-m", "tracer", *arguments.split()], cwd=tmp_path, capture_output=True)
        assert not done.returncode, done.stderr.decode()
        return done.stdout.decode()

    run("solve p.toml -o key.json")
    labels = json.loads((tmp_path / "key.json").read_text())["result"]["labels"]
    assert labels == (DBSCAN(1.5, min_samples=3).fit(points).labels_ + 1).tolist()
    assert "Objects within" in run("solve p.toml --format html")
    assert "Objects within" in run("worksheet p.toml --format md")
    assert json.loads(run("check p.toml key.json --format json"))["score"] == 10
    run("exam e.toml -o exam --format md")
    assert (tmp_path / "exam" / "problems" / "2-q1.toml").is_file()
