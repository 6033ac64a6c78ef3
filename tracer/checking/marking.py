"""One problem, ready to mark any number of papers."""

from collections.abc import Collection
from fractions import Fraction
from typing import Any

from msgspec import Struct

from tracer.checking import worksheet
from tracer.checking.judging import Mark
from tracer.checking.mistakes import Mistake, find_mistakes
from tracer.checking.overrides import NO_RULINGS, Rulings
from tracer.checking.paper import TableKey
from tracer.checking.reading import Found, as_paper
from tracer.checking.replay import Course, Replayer
from tracer.checking.scoring import guesswork, key_cells, share_earned
from tracer.engine.steps import GOING_ON, Snapshot
from tracer.errors import TracerError
from tracer.maths.numbers import Rational, rounded
from tracer.problems.keys import suggestion
from tracer.problems.problem import Problem
from tracer.traces.export import decimal_text, plain
from tracer.traces.run import Run

SCORE_DIGITS = 2
_SPARE_ROUNDS = 30  # how far past the key's last round a student is followed


class Marking(Struct, frozen=True):
    """One question of one paper."""

    problem: Problem
    course: Course
    mistakes: list[Mistake]
    score: Rational
    overridden: bool
    withheld: bool  # some right work earns nothing, since it follows from guesses

    @property
    def max_score(self) -> Rational:
        return rounded(self.problem.score, SCORE_DIGITS)

    def cells(self, status: str) -> list[tuple[Snapshot, Mark]]:
        return [(table.step, mark) for table in self.course.tables for mark in table.marks if mark.status == status]

    def data(self) -> dict[str, Any]:
        return {
            "score": plain(self.score),
            "max_score": plain(self.max_score),
            "follows": len(self.cells("follows")),
            "blank": len(self.cells("blank")),
            "review": [self._cell(*cell) for cell in self.cells("review")],
            "mistakes": [self._mistake(mistake) for mistake in self.mistakes],
        }

    def _cell(self, step: Snapshot, mark: Mark) -> dict[str, Any]:
        return {
            "round": step.round,
            "table": step.table,
            "row": mark.place[0] + 1,
            "column": mark.place[1] + 1,
            "given": mark.entry.text if mark.entry else "",
            "expected": decimal_text(mark.expected.exact, self.problem.digits),
        }

    def _mistake(self, mistake: Mistake) -> dict[str, Any]:
        if mistake.cells:
            where = self._cell(*mistake.cells[0])
        else:
            decision = mistake.decision
            due = bool(decision and decision.outcome)
            words = ("stop", "go on") if decision is None or decision.causes == GOING_ON else ("no", "yes")
            where = {
                "round": mistake.round,
                "table": decision.name if decision else "go_on",
                "row": None,
                "column": None,
            }
            where |= {"given": words[not due], "expected": words[due]}
        return where | {"cause": mistake.cause, "possible_causes": list(mistake.causes), "cells": len(mistake.cells)}


class Marker:
    def __init__(self, problem: Problem, only: Collection[str] | None = None) -> None:
        worksheet.refuse_large(problem)
        self.problem, self.key = problem, Run(problem)
        self.fingerprint = worksheet.fingerprint(problem)
        self._last_round = self.key.kept[-1].number + _SPARE_ROUNDS
        self._blanks = {(blank.round, blank.table): blank for blank in worksheet.blanks(problem, self._last_round)}
        self._names = problem.names or [str(number) for number in range(1, problem.size + 1)]
        self._only = only
        self._key_cells = key_cells(self.key, only)

    def mark(self, tables: dict[TableKey, Found], rulings: Rulings = NO_RULINGS) -> Marking:
        within = {key: table for key, table in tables.items() if 0 <= key[0] <= self._last_round}
        paper = as_paper(within, self._blanks, self._names)
        if tables and not any(key in self._blanks for key in tables):
            raise TracerError(f"it holds none of the tables that {self.problem.method} asks for")
        course = Replayer(self.key, paper, self._only, rulings).best_course()
        mistakes = find_mistakes(course)
        guessed = guesswork(course.tables, mistakes)
        share = (
            share_earned(course, mistakes, guessed, self._key_cells, self.problem.weights)
            if self._key_cells
            else Fraction(1)
        )
        score = share * self.problem.score if rulings.score is None else rulings.score
        return Marking(
            self.problem, course, mistakes, rounded(score, SCORE_DIGITS), rulings.score is not None, bool(guessed)
        )


def tables_named(only: Collection[str] | None, problems: Collection[Problem]) -> frozenset[str] | None:
    """The tables of `--only`, each of which some problem must ask for."""
    known = {table for problem in problems for table in worksheet.asked_tables(problem)}
    for table in only or ():
        if table not in known:
            raise TracerError(f"`only`: no table {table} is asked for: {suggestion(table, known)}")
    return frozenset(only) if only else None
