"""The class's scores as rows: the roster's own, in its order, and then any paper that belongs to none of them."""

import csv
import io
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from tracer.checking.batch import Examiner, Graded
from tracer.files.rosters import Student
from tracer.maths.numbers import Rational

Note = Literal["missing", "failed", "not_listed", "several", "claimed", "review", "late", "overridden"]
Value = str | Rational | None


class Row(Struct, frozen=True):
    student: Student | None
    paper: Graded | None
    score: Rational | None
    notes: tuple[Note, ...]

    @property
    def name(self) -> str:
        return self.student.name if self.student else self.paper.name if self.paper else ""


def gradebook_rows(papers: Sequence[Graded], examiner: Examiner) -> list[Row]:
    roster = examiner.assignment.roster
    by_seat: dict[int | None, list[Graded]] = {}
    for paper in papers:
        by_seat.setdefault(paper.seat, []).append(paper)
    rows, others = [], []
    for seat, student in enumerate(roster.students if roster else ()):
        own = by_seat.get(seat, [])
        counted = [paper for paper in own if paper.score is not None] or own[:1]
        more = counted[1:]
        if counted:
            rows.append(_row(student, counted[0], ("several",) if more else ()))
        else:
            score = examiner.score_without_paper(student, seat)
            rows.append(Row(student, None, score, ("missing",) if score is None else ("overridden",)))
        others += [_row(None, paper, ("several",)) for paper in more]
    return rows + others + [_row(None, paper, ("not_listed",) if roster else ()) for paper in by_seat.get(None, [])]


def _row(student: Student | None, paper: Graded, notes: tuple[Note, ...]) -> Row:
    markings = paper.markings.values()
    found: dict[Note, object] = {
        "failed": paper.failure,
        "claimed": paper.claimed,
        "review": paper.review,
        "late": paper.late,
        "overridden": paper.given_score is not None or any(marking.overridden for marking in markings),
    }
    return Row(student, paper, paper.score, (*notes, *(note for note, applies in found.items() if applies)))


def as_csv(rows: Sequence[Sequence[Value]]) -> bytes:
    """With the mark by which Excel knows UTF-8. A quote before = + - @ keeps text from being run as a formula."""

    def cell(value: Value) -> str:
        if isinstance(value, str):
            return f"'{value}" if value.lstrip()[:1] in ("=", "+", "-", "@") or value[:1] in ("\t", "\r") else value
        return "" if value is None else f"{float(value):.10g}"

    text = io.StringIO()
    csv.writer(text).writerows([map(cell, row) for row in rows])
    return text.getvalue().encode("utf-8-sig")
