"""Each object joins its nearest centre."""

import numpy as np

from tracer.engine.steps import SINGLE, Role, Snapshot, numbered
from tracer.maths.decisions import Contest, column_contest, least_rows
from tracer.maths.grid import Grid, Ints, Mask, Whole
from tracer.methods.pieces.leads import Leads


def marks_table(round: int, marks: Ints, table: str = "Pm", role: Role = "shown") -> Snapshot:
    return Snapshot(round, table, SINGLE, numbered("object", len(marks)), Whole(marks), role, allowed=lambda _: ())


def assign(
    round: int, d: Grid, last: bool, kept: Ints | None = None, table: str = "Pm", leads: Leads | None = None
) -> Snapshot:
    """The mark table from d. An object whose mark in `kept` is not 0 keeps that mark."""
    nearest = least_rows(d, last) if leads is None else leads.nearest(d)
    marks = nearest if kept is None else np.where(kept, kept, nearest)
    classes = range(1, len(d) + 1)

    def contest(_: int, j: int) -> Contest | None:
        return None if kept is not None and kept[j] else column_contest(d, j, last)

    return Snapshot(
        *(round, table, SINGLE, numbered("object", len(marks)), Whole(marks)),
        allowed=lambda _: classes,
        contest=contest,
    )


def signed(count: int) -> frozenset[int]:
    """The marks of `count` classes, negative ones too."""
    return frozenset(range(-count, count + 1)) - {0}


def members(labels: Ints, number: int) -> Ints:
    return np.flatnonzero(labels == number)


def by_first_appearance(labels: Ints) -> Ints:
    """The same classes, numbered 1, 2, 3, … in the order of their lowest objects."""
    _, first, places = np.unique(labels, return_index=True, return_inverse=True)
    return first.argsort().argsort()[places] + 1


def components(joined: Mask) -> Ints:
    """The classes that a graph's edges connect, numbered in the order of their lowest objects."""
    labels = np.zeros(len(joined), dtype=np.intp)
    count = 0
    for first in range(len(joined)):
        if labels[first]:
            continue
        count += 1
        reached = np.array([first])
        while len(reached):
            labels[reached] = count
            reached = np.flatnonzero(joined[reached].any(axis=0) & (labels == 0))
    return labels
