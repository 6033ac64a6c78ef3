"""Whatever is handed in gets a score within bounds and feedback, or a cause. TRACER_FUZZ=20 tries 20 times as much."""

import io
import os
import random
import zipfile

import pytest

import tracer
from tests.checking.papers import KMEANS
from tests.students import Student, fill_markdown, fill_workbook, random_problem
from tracer import methods

TIMES = int(os.environ.get("TRACER_FUZZ", "1"))
NUMBERS = [0, 1, -1, 2, 3, -2, 7, 99, 0.5, 1e30, -1e30, 1e-30, 1e15, 1e300, 10**40, "√2", "1/3", "1+√2+√3", "-√5"]
JUNK = [None, "", "x", "1/0", float("nan"), float("inf"), True, [], [[1]], {}, "\ud800", "9" * 500, 10**5000]


def survives(problem, submission):
    try:
        report = tracer.check(problem, submission)
    except tracer.TracerError as error:
        assert "a bug" not in str(error)
        return
    assert 0 <= report.score <= 10
    assert report.render("text").encode()


def spoiled(step, rng, share):
    def cell(value):
        return rng.choice(NUMBERS if rng.random() < 0.8 else JUNK) if rng.random() < share else value

    rows = [list(map(cell, row)) for row in step["values"]]
    shapes = [rows[:-1], rows * 2, rows[0], [row[1:] for row in rows], [[]], [*rows, [1] * 30], cell(1)]
    return step | {"values": rng.choice(shapes) if rng.random() < share / 3 else rows}


@pytest.mark.parametrize("method", methods.NAMES)
def test_garbage_in_the_tables(method):
    for seed in range(4 * TIMES):
        rng = random.Random(f"{method} {seed}")
        problem, share = random_problem(method, rng), (0.03, 0.15, 0.5, 1)[seed % 4]
        if method != "bayes" and problem.get("linkage") != "ward":
            problem |= rng.choice([{}, {}, {"metric": "cosine"}, {"metric": "mahalanobis"}, {"scale": "zscore"}])
        try:
            steps = Student(problem).paper["steps"]
        except tracer.TracerError:
            continue
        steps += [step | {"round": step["round"] + steps[-1]["round"]} for step in steps if step["round"] and seed % 3]
        survives(problem, {"steps": [spoiled(step, rng, share) for step in steps]})


@pytest.mark.parametrize("junk", JUNK[:-1] + NUMBERS[:4])
def test_garbage_around_the_tables(junk):
    step = {"round": 1, "table": "d", "values": [[1]]}
    for work in (
        {"steps": junk},
        {"steps": [junk]},
        {"questions": {"q1": junk}},
        *({"steps": [step | {key: junk}]} for key in step),
        *({"steps": [step], key: junk} for key in ("student", "id", "variant", "question")),
    ):
        survives(KMEANS, work)


def mangled(pieces, rng):
    pieces = list(pieces)
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice([0, 1, 1, 5])] = rng.sample(pieces, rng.randint(0, 2))
    return pieces


@pytest.mark.parametrize("method", ["maximin", "hierarchical", "isodata"])
def test_mangled_worksheets(method, tmp_path):
    rng = random.Random(method)
    problem = random_problem(method, rng)
    sheet, student = tracer.worksheet(problem), Student(problem)
    text = fill_markdown(sheet.render("md"), student)
    book = zipfile.ZipFile(fill_workbook(io.BytesIO(sheet.render("xlsx")), io.BytesIO(), student))
    for _ in range(6 * TIMES):
        between = rng.choice("\n|")
        (tmp_path / "a.md").write_text(between.join(mangled(text.split(between), rng)), "utf-8")
        survives(problem, tmp_path / "a.md")
        with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
            for name in book.namelist():
                between, part = rng.choice([b"<c ", b"<row ", b'"']), book.read(name)
                archive.writestr(name, between.join(mangled(part.split(between), rng)) if "sheet1" in name else part)
        survives(problem, tmp_path / "a.xlsx")
