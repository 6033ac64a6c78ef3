"""Setting an exam in a test's folder, and reading back what it stored."""

import tomllib
from pathlib import Path

import tomli_w

import tracer

KMEANS = {"method": "kmeans", "k": 2, "random": {"objects": 6}}
MAXIMIN = {"method": "maximin", "random": {"objects": 6}}
ISODATA = {"method": "isodata", "min_size": 1, "max_spread": 1.5, "min_distance": 2, "max_merges": 1}
EVERY_METHOD = [
    KMEANS,
    MAXIMIN,
    {"method": "farthest", "threshold": 4, "random": {"objects": 6}},
    {"method": "threshold", "threshold": 4, "random": {"objects": 6}},
    {"method": "threshold-graph", "threshold": 3.5, "random": {"objects": 5}},
    {"method": "hierarchical", "random": {"objects": 5}},
    ISODATA | {"random": {"objects": 7, "classes": 2, "rounds": 3}},
    {"method": "measures", "random": {"objects": 4}},
    {"method": "criterion", "random": {"objects": 6}},
    {"method": "bayes", "random": {"objects": 8}},
]


class Course:
    def __init__(self, home: Path) -> None:
        self.home, self.file, self.folder = home, home / "exam.toml", home / "exam"

    def write(self, *questions, roster=None, **keys):
        """A key given as None is left out."""
        if roster is not None:
            (self.home / "roster.csv").write_text(roster, encoding="utf-8")
        size = {"variants": 3} if roster is None else {"roster": "roster.csv"}
        keys = {"seed": 2027, **size, **keys, "question": list(questions or [KMEANS])}
        self.file.write_text(tomli_w.dumps({k: v for k, v in keys.items() if v is not None}), encoding="utf-8")
        return self

    def make(self, formats="text", **options):
        return tracer.exam(self.file, self.folder, formats, **options)

    def files(self, under=""):
        top = self.folder / under
        return {path.relative_to(top).as_posix(): path.read_bytes() for path in top.rglob("*") if path.is_file()}

    def text(self, name):
        return (self.folder / name).read_text("utf-8")

    def path(self, variant, question="q1"):
        return self.folder / "problems" / f"{variant}-{question}.toml"

    def problem(self, variant, question="q1"):
        return tomllib.loads(self.path(variant, question).read_text("utf-8"))
