"""Simulated students: they drive a method's generator as a hand would, and write what they get on a paper."""

import random
import re
from fractions import Fraction

import numpy as np
import openpyxl

import tracer
from tracer import methods
from tracer.checking.worksheet import TAG
from tracer.engine.steps import Choice, Snapshot
from tracer.errors import UnsolvableError
from tracer.maths.grid import Written
from tracer.maths.numbers import rounded

ISODATA = {"k": 3, "min_size": 2, "max_spread": 2, "min_distance": 4, "max_merges": 1, "rounds": 3}
LINKAGES = ["single", "complete", "average", "rms", "weighted", "centroid", "median", "ward"]


def random_problem(method, rng):
    """The keys of a problem of usual size, on a grid small enough for many ties."""
    size = rng.randint(7, 9)
    points = [list(divmod(cell, 10)) for cell in rng.sample(range(100), size)]
    metric = rng.choice(["euclidean", "euclidean", "manhattan", "sqeuclidean", "chebyshev"])
    reach = rng.randint(3, 5) ** (2 if metric == "sqeuclidean" else 1)
    linkage = rng.choice(LINKAGES)
    keys = {
        "maximin": {"rule": rng.choice(["mean", "first-pair"])},
        "farthest": {"threshold": reach},
        "threshold": {"threshold": reach},
        "threshold-graph": {"threshold": reach},
        "kmeans": rng.choice(
            [{"k": 2}, {"k": 3}, {"k": 2, "marks": False}, {"partition": [1 + j % 2 for j in range(size)]}]
        ),
        "isodata": ISODATA | {"start": rng.choice([[1], [1, 2], [1, 2, 3, 4]])},
        "hierarchical": {
            "linkage": linkage,
            "k": rng.choice([1, 2]),
            "metric": "euclidean" if linkage == "ward" else metric,
        },
        "measures": {"metric": rng.choice([metric, "mahalanobis", "tanimoto"])},
        "criterion": {"labels": [1 + j % 3 for j in range(size)]},
        "bayes": {"labels": [1 + j % 2 for j in range(size)], "metric": "euclidean"},
    }[method]
    return {"method": method, "points": points, "metric": metric, **keys}


class Student:
    """`by_hand` goes on from rounded values; `any_tie` breaks ties at random; `slip` is the nth cell to get wrong.

    `alter` may rewrite a table or a decision, to act out a misconception.
    """

    def __init__(self, problem, rng=None, *, by_hand=True, any_tie=False, slip=None, alter=None):
        self.problem = tracer.solve(problem).problem
        self.rng, self.by_hand, self.any_tie, self.slip, self.alter = (
            rng or random.Random(0),
            by_hand,
            any_tie,
            slip,
            alter,
        )
        self.tables, self.cells, self.planted = [], 0, None
        run, reply = methods.find(self.problem.method).start(self.problem), None
        try:
            while True:
                reply = self._answer(run.send(reply))
        except StopIteration:
            pass

    def _answer(self, step):
        altered = self.alter(step) if self.alter else None
        if not isinstance(step, Snapshot):
            if altered is not None:
                return altered
            return self.rng.choice(step.contest().tied) if isinstance(step, Choice) and self.any_tie else step.outcome
        if step.role in ("given", "shown"):
            return step.grid
        rows = [list(row) for row in (step.grid.rows() if altered is None else altered)]
        cells = np.argwhere(step.new_cells()).tolist()
        for i, j in cells:
            if self.any_tie and step.contest and (contest := step.contest(i, j)) and rows[i][j] in contest.tied:
                rows[i][j] = self.rng.choice(contest.tied)
            if step.role == "asked" and (step.is_measured(j) or self.slip is None or step.table == "Pm"):
                if self.cells == self.slip:
                    self._plant(step, rows, i, j)
                self.cells += 1
        written = [[rounded(value, self.problem.digits) for value in row] for row in rows]
        self.tables.append(
            (
                step,
                [[value if [i, j] in cells else None for j, value in enumerate(row)] for i, row in enumerate(written)],
            )
        )
        return Written(written if self.by_hand else rows)

    def _plant(self, step, rows, i, j):
        if step.is_measured(j):
            rows[i][j] = rounded(rows[i][j], self.problem.digits) + Fraction(self.rng.choice([37, 83, 121]), 100)
        else:
            contest = step.contest(i, j) if step.contest else None
            others = [c for c in range(1, 9) if c in step.allowed(j) and contest and c not in contest.tied]
            if not others:
                return
            rows[i][j] = self.rng.choice(others)
        if step.form == "pairs":
            rows[j][i] = rows[i][j]
        self.planted = {"round": step.round, "table": step.table, "row": i + 1, "column": j + 1}

    @property
    def paper(self):
        def number(value):
            return value if value is None or isinstance(value, int) else float(value)

        return {
            "steps": [
                {"round": step.round, "table": step.table, "values": [list(map(number, row)) for row in values]}
                for step, values in self.tables
            ]
        }

    def form_cells(self, round, table, height, width):
        """The filled cells of one table, at their places on a worksheet."""
        for step, values in self.tables:
            if (step.round, step.table) == (round, table):
                for i, j in np.argwhere(step.new_cells()).tolist():
                    column = step.columns.items[j] - 1 if step.columns.kind == "group" else j
                    yield min(i, height - 1), min(int(column), width - 1), f"{float(values[i][j]):.12g}"


def slipping(problem, rng, **manner):
    """A student who makes one slip at a random cell and follows it; the same seed picks the same ties before it."""
    cells = Student(problem, slip=-1).cells
    while True:
        try:
            student = Student(problem, rng, slip=rng.randrange(cells), **manner)
        except UnsolvableError:  # the slip made a matrix singular, which the student would have noticed
            continue
        if student.planted:
            return student


def fill_workbook(blank, path, students, name=None, number=None):
    """Type each question's work into a copy of a worksheet. `students` is one student, or one for each question."""
    book = openpyxl.load_workbook(blank)
    for sheet in book:
        for (cell,) in list(sheet.iter_rows(max_col=1)):
            text, top = str(cell.value or ""), cell.row
            for row, value in ((top + 1, name), (top + 2, number)) if "[student]" in text else ():
                if value is not None:
                    sheet.cell(row, 2).value = value
                    sheet.cell(row, 2).data_type = "s"
            found = TAG.search(text)
            if found and found["table"]:
                student = students.get(found["question"]) if isinstance(students, dict) else students
                height = next(i for i in range(999) if sheet.cell(top + 2 + i, 1).value is None)
                width = next(j for j in range(999) if sheet.cell(top + 1, 2 + j).value is None)
                for i, j, value in (
                    student.form_cells(int(found["round"]), found["table"], height, width) if student else ()
                ):
                    sheet.cell(top + 2 + i, 2 + j).value = value
    book.save(path)
    return path


def fill_markdown(blank, student):
    """Type the work into a Markdown worksheet."""
    lines = blank.split("\n")
    for top, line in enumerate(lines):
        found = TAG.search(line.replace("\\", ""))
        if found and found["table"]:
            height = next(i for i, row in enumerate([*lines[top + 4 :], ""]) if not row.startswith("|"))
            rows = [re.split(r"(?<!\\)\|", row[1:-1]) for row in lines[top + 4 : top + 4 + height]]
            stubs = int(bool(rows[0][0].strip()))
            for i, j, value in student.form_cells(int(found["round"]), found["table"], height, len(rows[0]) - stubs):
                rows[i][stubs + j] = f" {value} "
            lines[top + 4 : top + 4 + height] = ["|" + "|".join(row) + "|" for row in rows]
    return "\n".join(lines)
