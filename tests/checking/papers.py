"""Small problems whose working is short enough to derive by hand, and ways to write and spoil papers."""

import copy

import tracer
from tracer.engine.steps import Snapshot

# Round 1: d = [–, –, 10, 11], [–, –, 9, 10]; Pm = −1 −2 2 2; N = 0, 22/3; shift = 0, 19/3: 12 cells.
# Round 2: d = [–, 1, 10, 11], [–, 19/3, 8/3, 11/3]; Pm = −1 1 2 2; N = 1/2, 21/2; shift = 1/2, 19/6: 14 cells.
# Round 3: all 8 of d; Pm = 1 1 2 2; N as before; shift = 0, 0: 16 cells. In all, 42.
LINE = {"method": "kmeans", "points": [[0], [1], [10], [11]], "k": 2}
EIGHT = [[1, 2], [2, 1], [3, 5], [5, 4], [8, 7], [9, 5], [7, 9], [4, 8]]
KMEANS = {"method": "kmeans", "points": EIGHT, "k": 2}
HOSTILE = ["a_1", "R&D", "50%", "a|b", "<b>", "$x$", r"\input{x}", "=1+1"]


def paper(*tables):
    return {"steps": [{"round": round, "table": table, "values": values} for round, table, values in tables]}


def values(work, round, table):
    return next(step["values"] for step in work["steps"] if (step["round"], step["table"]) == (round, table))


def changed(work, round, table, row, column, value):
    """A copy with one cell, counted from 1, rewritten."""
    work = copy.deepcopy(work)
    values(work, round, table)[row - 1][column - 1] = value
    return work


def filled_cells(work):
    return [
        (step["round"], step["table"], i, j)
        for step in work["steps"]
        for i, row in enumerate(step["values"], 1)
        for j, value in enumerate(row, 1)
        if value is not None
    ]


def places(report):
    return [(each["round"], each["table"], each["row"], each["column"]) for each in report.mistakes]


def causes(report):
    return [mistake["cause"] for mistake in report.mistakes]


def is_perfect(problem, work, **options):
    report = tracer.check(problem, work, **options)
    return (report.score, report.mistakes, report.review) == (report.max_score, [], [])


def in_table(table, rewrite):
    """For a `Student`'s `alter`: what the student writes in every table of this name."""
    return lambda step: rewrite(step) if isinstance(step, Snapshot) and step.table == table else None


def deciding(name, outcome, round=None):
    """For a `Student`'s `alter`: how the student takes a branch, in one round or in all."""
    return lambda step: outcome if getattr(step, "name", "") == name and round in (None, step.round) else None
