"""The marking scheme, from the checker's own weights and charges."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from tracer.checking import scoring
from tracer.documents.blocks import Document
from tracer.pages.exams import ExamPages
from tracer.pages.tables import Tables


def scheme(pages: ExamPages) -> Document:
    questions = [
        {"title": pages.question_title(q), "problem": pages.first_run(q).problem, "rows": _rows(pages, q)}
        for q in pages.runs
    ]
    charges = {"cap": int(100 * scoring.MISCONCEPTION_CAP), "turn": int(100 * scoring.WRONG_TURN)}
    return pages.document("exam.scheme", pages.page.tell("exam", "scheme", questions, charges))


def _rows(pages: ExamPages, question: str) -> list[list[Any]]:
    """For each table: its cells, its points, and the points of one cell."""
    problem = pages.first_run(question).problem
    figures: dict[str, list[tuple[Fraction, ...]]] = {}
    for cells in map(scoring.key_cells, pages.distinct_runs(question).values()):
        for table, points in scoring.shares(cells, problem.weights, problem.score).items():
            figures.setdefault(table, []).append((Fraction(cells[table]), points, points / cells[table]))

    def span(values: Iterable[Fraction], digits: int) -> str:
        """One figure, or the range over the variants."""
        return "–".join(dict.fromkeys(pages.voice.speller.text(end(values), digits) for end in (min, max)))

    caption = Tables(problem, pages.voice).caption
    return [[caption(table), *map(span, zip(*rows, strict=True), (0, 2, 3))] for table, rows in figures.items()]
