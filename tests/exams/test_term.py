"""The worked example from roster to gradebook, through the command line."""

import csv
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

from tests.methods import reference
from tests.students import Student, fill_workbook

EXAMPLE = Path(__file__).parents[2] / "worked_examples" / "exam"
SCORES = {"kmeans": 10, "maximin": 8, "linkage": 6}
COPIER, ABSENT, HURRIED = 11, 17, 23


def slip(round, table, cell):
    """Write one cell 0.37 too high, and go on from there."""

    def alter(step):
        if (step.round, getattr(step, "table", None)) == (round, table):
            rows = [list(row) for row in step.grid.rows()]
            rows[cell[0]][cell[1]] += Fraction(37, 100)
            return rows
        return None

    return alter


def known_slip(question, problem):
    """A slip that changes no decision, and its cost: one cell's share, however far it is carried."""
    if question == "kmeans":  # the farther centre's distance to the last object; d weighs 4 of 10
        tables, _ = reference.solve(problem)
        cells = sum(x is not None for (_, name), rows in tables.items() if name == "d" for row in rows for x in row)
        return slip(1, "d", (2 - tables[1, "Pm"][0][-1], 7)), Fraction(4, cells)
    if question == "maximin":  # the last T; the cells are Pm 4·7, T 2, d 6 + 5 + 4 and dmin 3·(5 + 4)
        return slip(3, "T", (0, 0)), Fraction(8, 28 + 2 + 15 + 27)
    return slip(3, "new_row", (0, 0)), Fraction(6, 4 * 3 + 3 + 2 + 1)  # carried into the last merge


def test_a_whole_term(course):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", "tracer", *arguments], cwd=course.home, check=True, capture_output=True)

    shutil.copytree(EXAMPLE, course.home, dirs_exist_ok=True)
    run("exam", "exam.toml", "-o", "exam", "--format", "xlsx")
    (course.home / "submissions").mkdir()
    expected = {}
    for number in sorted({*range(1, 31)} - {ABSENT}):
        variant = number + (number == COPIER)
        students, scores = {}, dict(SCORES)
        for bit, question in enumerate(SCORES):  # every combination of slips, by hand and exactly
            alter, cost = known_slip(question, course.problem(variant, question)) if number >> bit & 1 else (None, 0)
            students[question] = Student(course.path(variant, question), by_hand=number < 16, alter=alter)
            scores[question] = round(float(SCORES[question] - cost) + 1e-9, 2)
        if number == HURRIED:
            del students["maximin"]
            scores["maximin"] = 0
        [blank] = (course.folder / "handout").glob(f"{variant}-*.xlsx")
        name, path = f"Sample Student {number:02}", course.home / "submissions" / f"paper{31 - number}.xlsx"
        fill_workbook(blank, path, students, name, f"{number:03}")
        expected[number] = list(scores.values())

    run("check", "exam", "submissions", "-o", "results")
    with (course.home / "results" / "gradebook.csv").open(encoding="utf-8-sig") as file:
        book = list(csv.DictReader(file))
    assert [row["ID"] for row in book] == [f"{number:03}" for number in range(1, 31)]
    for number, row in enumerate(book, 1):
        if number == ABSENT:
            assert (row["Score"], bool(row["Notes"])) == ("", True)
        elif number == COPIER:
            assert row["Variant"] == str(COPIER)
            assert f"variant {COPIER + 1}" in row["Notes"]
            assert float(row["Score"]) < 24 / 3
        else:
            assert [float(row[question]) for question in SCORES] == expected[number], number
            assert (float(row["Score"]), row["Variant"]) == (round(sum(expected[number]), 2), str(number))
            assert not row["Notes"]
