"""The gradebook as a table: who it is, each question's score, the total and the notes."""

from collections.abc import Sequence

from tracer.checking.batch import Examiner
from tracer.checking.gradebook import Row, Value
from tracer.files.rosters import Roster
from tracer.pages.page import Page, Setting
from tracer.pages.solutions import title_of


def assignment_title(examiner: Examiner, page: Page) -> str:
    return examiner.assignment.title or title_of(next(iter(examiner.problems.values())), page)


def notes(row: Row, page: Page) -> str:
    values = {"cause": row.paper.failure or "", "variant": row.paper.claimed or ""} if row.paper else {}
    told = "; ".join(page.voice.plain(f"check.note_{note}", **values) for note in row.notes)
    return f"{told} ({row.paper.origin})" if row.paper and {"not_listed", "several"} & {*row.notes} else told


def gradebook(rows: Sequence[Row], examiner: Examiner, setting: Setting) -> list[list[Value]]:
    page, assignment, roster = Page(None, setting), examiner.assignment, examiner.assignment.roster

    def word(key: str) -> str:
        return page.voice.plain(f"check.column_{key}")

    identity: list[Value] = [*roster.header] if roster else [word("student"), word("id"), word("file")]
    if roster and roster.points_row:  # Canvas takes every new column for an assignment, except its own Notes
        points: list[Value] = ["    Points Possible", *[None] * (len(identity) - 1), examiner.max_score(), None]
        lines = ([*_identity(row, roster), row.score, notes(row, page)] for row in rows)
        return [[*identity, assignment_title(examiner, page), "Notes"], points, *lines]
    questions = assignment.questions if assignment.is_exam else ()
    variants = bool(questions) and word("variant").casefold() not in (str(each).casefold() for each in identity)

    def line(row: Row) -> list[Value]:
        markings = row.paper.markings if row.paper else {}
        scores = (markings[question].score if question in markings else None for question in questions)
        return [*_identity(row, roster), *[_variant(row)] * variants, *scores, row.score, notes(row, page)]

    return [[*identity, *[word("variant")] * variants, *questions, word("score"), word("notes")], *map(line, rows)]


def _identity(row: Row, roster: Roster | None) -> list[Value]:
    """A paper that belongs to no row of the roster still shows whose it says it is."""
    if row.student or not row.paper:
        return [*row.student.cells] if row.student else []
    if roster is None:
        return [row.paper.name, row.paper.id, row.paper.origin]
    first = roster.students[0]
    names = (j for j, cell in enumerate(first.cells) if cell and cell in first.name and cell not in first.ids)
    column = next(names, 0)
    return [row.paper.name if j == column else None for j in range(len(roster.header))]


def _variant(row: Row) -> int | None:
    listed = row.student.variant if row.student else None
    return int(listed) if listed else row.paper.variant if row.paper else None
