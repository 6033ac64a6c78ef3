"""A submitted workbook, Markdown file or JSON file as tables."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from msgspec import Struct, field

from tracer.checking.paper import Answer, Paper, TableKey, entry
from tracer.checking.worksheet import STUDENT_TAG, TAG, VARIANT_TAG
from tracer.engine.method import Blank
from tracer.errors import TracerError
from tracer.files.cells import cell_text
from tracer.files.settings import read_json
from tracer.files.sheets import decode, is_workbook, read_sheets

_MOST_TABLES, _MOST_CELLS = 5000, 500_000
_TEXT_SUFFIXES = (".json", ".md", ".markdown", ".txt", "")
_LOOSE_TAG = re.compile(r"\\(?=[\[\]_.-])")  # Markdown escapes these within a tag


class Found(Struct, frozen=True):
    """A table as it stands in the file. A worksheet's has a header, and may have a column of row labels."""

    rows: Sequence[Sequence[Any]]
    header: Sequence[Any] | None = None
    in_workbook: bool = False


class Submission(Struct):
    """The tables of each question; a lone problem's question is ""."""

    questions: dict[str, dict[TableKey, Found]] = field(default_factory=dict)
    fingerprints: dict[str, str] = field(default_factory=dict)
    name: str = ""
    id: str = ""
    variant: str | None = None

    def add(self, question: str, key: TableKey, table: Found) -> None:
        tables = self.questions.setdefault(question, {})
        if key in tables and _is_filled(tables[key]):
            if _is_filled(table) and table.rows != tables[key].rows:
                raise TracerError(f"round {key[0]} has two different tables {key[1]}")
        else:
            tables[key] = table
        if len(tables) > _MOST_TABLES or len(self.questions) > _MOST_TABLES:
            raise TracerError(f"it holds more than {_MOST_TABLES:,} tables")

    def note(self, text: str) -> re.Match[str] | None:
        """Take in what a line's tags say about the paper. Return its table's tag, if it has one."""
        if variant := VARIANT_TAG.search(text):
            self.variant = variant[1]
        for found in TAG.finditer(text):
            if not found["data"]:
                return found
            self.fingerprints[found["question"] or ""] = found["data"]
        return None

    def sign(self, cells: Sequence[Any]) -> None:
        name, number = [*(" ".join(cell_text(cell).split())[:100] for cell in cells[:2]), "", ""][:2]
        self.name, self.id = self.name or name, self.id or number


def _is_filled(table: Found) -> bool:
    return any(entry(cell) for row in table.rows for cell in row[table.header is not None :])


def read_submission(data: bytes, name: str, encoding: str | None = None) -> Submission:
    suffix = PurePosixPath(name).suffix.lower()
    if is_workbook(data):
        submission = _from_workbook(data, name)
    elif not data.strip():
        raise TracerError("the file is empty")
    elif suffix in (".xlsx", ".xls", ".ods"):
        raise TracerError("the workbook is corrupt")
    elif suffix not in _TEXT_SUFFIXES:
        raise TracerError(
            f"a {suffix[:10]} file cannot be checked: hand in the worksheet as xlsx, xls, ods or Markdown"
        )
    elif suffix == ".json" or data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
        return from_json(read_json(data, name))
    else:
        submission = _from_markdown(decode(data, name, encoding))
    if not submission.questions:
        raise TracerError("it is not a worksheet: no table has a tag such as [1.d]")
    return submission


def _from_workbook(data: bytes, name: str) -> Submission:
    submission = Submission()
    for sheet in read_sheets(data, name):
        rows = sheet.rows
        if len(rows) * len(rows[0] if rows else ()) > _MOST_CELLS:
            raise TracerError(f"the sheet {sheet.name!r} has more than {_MOST_CELLS:,} cells")
        tags = [
            (i, j, cell)
            for i, row in enumerate(rows)
            for j, cell in enumerate(row)
            if type(cell) is str and "[" in cell
        ]
        tables = [(i, j, found) for i, j, text in tags if (found := submission.note(text))]
        for i, j, _ in (place for place in tags if STUDENT_TAG in place[2]):
            submission.sign([row[j + 1] for row in rows[i + 1 : i + 3] if j + 1 < len(row)])
        for place, (i, j, found) in enumerate(tables[: _MOST_TABLES + 1]):
            end = next((below for below, column, _ in tables[place + 1 :] if column == j), len(rows))
            # Every row of a table has a label, so rows that a student has put in between are passed over.
            header, *body = [
                row[j:] for row in rows[i + 1 : min(end, i + 500)] if any(c != "" for c in row[j : j + 2])
            ] or [[]]
            table = Found([row for row in body if row[0] != ""], header, in_workbook=True)
            submission.add(found["question"] or "", (int(found["round"]), found["table"]), table)
    return submission


def _from_markdown(text: str) -> Submission:
    submission = Submission()
    for caption, (header, *rows) in _pipe_tables(text, submission):
        if STUDENT_TAG in caption:
            submission.sign([row[-1] for row in rows if len(row) > 1])
        elif found := submission.note(caption):
            submission.add(found["question"] or "", (int(found["round"]), found["table"]), Found(rows, header))
    return submission


def _pipe_tables(text: str, submission: Submission) -> Iterator[tuple[str, list[list[str]]]]:
    """Each table with the last tagged line before it."""
    caption = ""
    rows: list[list[str]] = []
    for line in [*text.splitlines(), "[end]"]:
        line = line.strip()[:20_000]
        if "|" in line and (line.startswith("|") or rows or (caption and not TAG.search(_LOOSE_TAG.sub("", line)))):
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
            if len(rows) != 1 or not all(re.fullmatch(r"\s*:?-+:?\s*", cell) for cell in cells):
                rows.append([_unmarked(cell) for cell in cells])
            else:
                rows.append([])  # the rule under the header
        elif line:
            if rows:
                yield caption, [row for row in rows if row]
                caption, rows = "", []
            line = _LOOSE_TAG.sub("", line)
            caption = line if submission.note(line) or STUDENT_TAG in line else caption


def _unmarked(cell: str) -> str:
    text = cell.strip().replace("<span>$</span>", "$").replace("&nbsp;", " ")
    text = re.sub(r"^(\*\*|\*|`)(.+)\1$", r"\2", text).replace("$`", "$").replace("`$", "$")
    return re.sub(r"\\([^\w\s])", r"\1", text).strip()


def from_json(value: object) -> Submission:
    """A trace, or anything with its `steps`; for an exam, `questions` holds such an object under each id."""
    if not isinstance(value, dict) or not ("steps" in value or isinstance(value.get("questions"), dict)):
        raise TracerError('expected an object with "steps", as in a trace')
    submission = Submission(variant=None if value.get("variant") is None else str(value["variant"])[:10])
    submission.sign([str(value.get(key) or "") for key in ("student", "id")])
    questions = value["questions"] if "steps" not in value else {str(value.get("question") or ""): value}
    for question, work in questions.items():
        steps = work.get("steps") if isinstance(work, dict) else None
        if not isinstance(steps, list):
            raise TracerError('"steps" must be a list')
        submission.questions[question] = {}
        for number, step in enumerate(steps, 1):
            if (
                not isinstance(step, dict)
                or type(step.get("round")) is not int
                or not isinstance(step.get("table"), str)
                or "values" not in step
            ):
                raise TracerError(f'step {number} needs a whole "round", a "table" name and "values"')
            submission.add(question, (step["round"], step["table"]), Found(_rows(step["values"])))
    return submission


def _rows(values: object) -> list[list[Any]]:
    """A single row or cell may stand without its brackets."""
    items = values if isinstance(values, list) else [values]
    nested = any(isinstance(item, list) for item in items)
    rows: list[list[Any]] = [item if isinstance(item, list) else [item] for item in items] if nested else [items]
    if len(rows) * max(map(len, rows)) > _MOST_CELLS:
        raise TracerError(f"a table has more than {_MOST_CELLS:,} cells")
    return rows


def as_paper(tables: dict[TableKey, Found], blanks: dict[TableKey, Blank], names: Sequence[str]) -> Paper:
    """The filled tables that the method asks for. `names` are the objects', which head a worksheet's columns."""
    asked = {table for _, table in blanks}
    paper = {}
    for key, found in tables.items():
        if found.header is None and key[1] in asked:
            paper[key] = Answer([list(map(entry, row)) for row in found.rows])
        elif key in blanks:
            paper[key] = _from_worksheet(found, blanks[key], names)
    return {key: answer for key, answer in paper.items() if answer.count}


def _from_worksheet(found: Found, blank: Blank, names: Sequence[str]) -> Answer:
    header = [cell_text(cell).strip() for cell in found.header or ()]
    height, width = len(blank.rows.items), len(blank.columns.items)
    stubs = 1 if found.in_workbook else len(header) - width
    cells = [list(map(entry, row[stubs : stubs + width])) for row in found.rows[:height]] if stubs in (0, 1) else []
    place = f"table {blank.table} of round {blank.round}"
    if stubs not in (0, 1) or not all(header[stubs : stubs + width]) or len(header) < stubs + width:
        problem = f"{place} no longer has its {width} columns"
    elif blank.columns.kind == "object" and _reordered(
        header[stubs:][:width], [names[j - 1] for j in blank.columns.items]
    ):
        problem = f"the columns of {place} have been moved"
    elif not found.in_workbook and any(len(row) != len(header) for row in found.rows):
        problem = f"a row of {place} has too few or too many | signs"
    elif len(found.rows) < height and blank.rows.kind in ("object", "feature"):
        problem = f"{place} no longer has its {height} rows"
    else:
        return Answer(cells, list(blank.rows.items), list(blank.columns.items))
    if _is_filled(found):
        raise TracerError(problem)
    return Answer([])


def _reordered(header: list[str], expected: list[str]) -> bool:
    return header != expected and sorted(header) == sorted(expected)
