"""One problem, ready to mark any number of papers."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from tracer.checking import worksheet
from tracer.checking.course import Course
from tracer.checking.forms import Form
from tracer.checking.guesswork import guesswork
from tracer.checking.marking import SCORE_DIGITS, Marking, copy_of
from tracer.checking.mistakes import find_mistakes
from tracer.checking.overrides import Rulings, cell_key
from tracer.checking.paper import Paper, TableKey
from tracer.checking.replay import Case, best_course
from tracer.checking.scoring import cell_counts, key_cells, share_earned
from tracer.checking.submission import Found
from tracer.errors import TracerError
from tracer.maths.numbers import rounded
from tracer.problems.keys import suggestion
from tracer.problems.problem import Problem
from tracer.traces.run import Run

_SPARE_ROUNDS = 30  # how far past the key's last round a student is followed


class Marker:
    def __init__(self, problem: Problem, only: Collection[str] | None = None) -> None:
        worksheet.refuse_large(problem)
        key = Run(problem)
        self.fingerprint = worksheet.fingerprint(problem)
        self._problem, self._only = problem, only
        self._rounds = {round.number: round for round in key.rounds()}
        self._form = Form(problem, max(self._rounds) + _SPARE_ROUNDS)
        self._key_cells = key_cells(key, only)
        # Right papers, and those that share a misconception, are often alike to the last cell.
        self._alike = lru_cache(64)(lambda tables: self._marking(dict(tables), Rulings()))

    def mark(self, tables: Mapping[TableKey, Found], rulings: Rulings | None = None) -> Marking:
        paper = self._form.paper(tables)
        return self._marking(paper, rulings) if rulings else self._alike(tuple(paper.items()))

    def _marking(self, paper: Paper, rulings: Rulings) -> Marking:
        problem = self._problem
        course = best_course(Case(problem, self._rounds, self._only, paper, rulings))
        _refuse_stray_rulings(rulings, course)
        mistakes = find_mistakes(course)
        guessed = guesswork(course.tables, mistakes)
        earned = share_earned(course, mistakes, guessed, self._key_cells, problem.weights) * problem.score
        return Marking(
            problem=problem,
            score=rounded(earned if rulings.score is None else rulings.score, SCORE_DIGITS),
            mistakes=mistakes,
            review=[(table.step, mark) for table in course.tables for mark in table.having("review")],
            follows=sum(len(table.having("follows")) for table in course.tables),
            blank=sum(len(table.having("blank")) for table in course.tables),
            undone=(cell_counts(course.due or ()) - cell_counts(course.tables)).total(),
            tables=[(table.step.round, copy_of(table)) for table in course.tables if table.written],
            overridden=rulings.score is not None,
            withheld=any(mark.earns for mark in guessed),
        )


def _refuse_stray_rulings(rulings: Rulings, course: Course) -> None:
    """A mistyped override must not pass for one that was applied."""
    for key, cells in rulings.cells.items():
        marks = [mark for table in course.tables if table.key == key for mark in table.marks]
        for place in cells.keys() - {mark.place for mark in marks} - {mark.cell for mark in marks}:
            raise TracerError(f"the override {cell_key('', *key, place)} names no cell that is marked in it")


def tables_named(only: Collection[str] | None, problems: Collection[Problem]) -> frozenset[str] | None:
    """The tables of `--only`, each of which some problem must ask for."""
    known = {table for problem in problems for table in worksheet.asked_tables(problem)}
    for table in only or ():
        if table not in known:
            raise TracerError(f"`only`: no table {table} is asked for: {suggestion(table, known)}")
    return frozenset(only) if only else None
