"""A filled workbook. Each table starts under its tag, wherever on a sheet that has been moved."""

from collections.abc import Iterable

from tracer import limits
from tracer.checking.submission import MOST_CELLS, Found, Submission
from tracer.checking.worksheet import STUDENT_TAG
from tracer.errors import TracerError
from tracer.files.cells import Cell, Sheet
from tracer.maths.parsing import quoted

_WIDEST = 2 * limits.CHECKED_OBJECTS  # columns, with room for a student's own


def from_workbook(sheets: Iterable[Sheet]) -> Submission:
    submission = Submission()
    for sheet in sheets:
        if sum(map(len, sheet.rows)) > MOST_CELLS:
            raise TracerError(f"the sheet {quoted(sheet.name)} has more than {MOST_CELLS:,} cells")
        _read_sheet(sheet.rows, submission)
    return submission


def _read_sheet(rows: list[list[Cell]], submission: Submission) -> None:
    texts = [(i, j, cell) for i, row in enumerate(rows) for j, cell in enumerate(row) if type(cell) is str and cell]
    tagged = [(i, j, text, submission.note(text)) for i, j, text in texts if "[" in text]
    ends: dict[int, int] = {}  # for each column, the row of the next table's tag
    for i, j, text, tag in reversed(tagged):
        if tag:
            header, *body = _lines(rows[i + 1 : ends.get(j)], j) or [[]]
            submission.add_tagged(tag, Found(body, header, in_workbook=True))
            ends[j] = i
        elif STUDENT_TAG in text:
            submission.sign(*(line[1] for line in _lines(rows[i + 1 : i + 6], j)[:2] if len(line) > 1))


def _lines(rows: list[list[Cell]], left: int) -> list[list[Cell]]:
    """Every row of a table has a label, or in the header a first heading. Rows put in between are passed over."""
    lines: list[list[Cell]] = []
    for row in rows:
        if row[left] != "" or (not lines and any(cell != "" for cell in row[left : left + 2])):
            lines.append(row[left : left + _WIDEST])
    return lines
