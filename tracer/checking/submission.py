"""A submitted file as tables, before any problem says what they should hold."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

from tracer.checking.paper import TableKey, entry, one_line
from tracer.checking.worksheet import TAG, VARIANT_TAG
from tracer.errors import TracerError
from tracer.files.cells import cell_text
from tracer.maths.parsing import quoted

MOST_CELLS = 500_000
_MOST_TABLES = 5000


class Found(Struct, frozen=True):
    """A table as it stands in the file. A worksheet's has a header, and may have a column of row labels."""

    rows: Sequence[Sequence[Any]]
    header: Sequence[Any] | None = None
    in_workbook: bool = False

    def is_filled(self) -> bool:
        labels = self.header is not None and len(self.header) > 1
        return any(entry(cell) for row in self.rows for cell in row[labels:])


class Submission(Struct):
    """The tables of each question; a lone problem's question is ""."""

    questions: dict[str, dict[TableKey, Found]] = field(default_factory=dict)
    fingerprints: dict[str, str] = field(default_factory=dict)
    name: str = ""
    id: str = ""
    variant: str | None = None
    cells: int = 0  # under tags; tables may overlap, so the size of a sheet does not bound this

    def add(self, question: str, key: TableKey, table: Found) -> None:
        """An empty copy of a table gives way to a filled one."""
        tables = self.questions.setdefault(question, {})
        if key not in tables or not tables[key].is_filled():
            tables[key] = table
        elif table.is_filled() and table.rows != tables[key].rows:
            raise TracerError(f"round {key[0]} has two different tables {quoted(key[1])}")
        if max(len(tables), len(self.questions)) > _MOST_TABLES:
            raise TracerError(f"it holds more than {_MOST_TABLES:,} tables")

    def add_tagged(self, tag: re.Match[str], table: Found) -> None:
        self.cells += sum(map(len, table.rows))
        if self.cells > MOST_CELLS:
            raise TracerError(f"its tables have more than {MOST_CELLS:,} cells")
        self.add(tag["question"] or "", (int(tag["round"]), tag["table"]), table)

    def note(self, text: str) -> re.Match[str] | None:
        """Take in what a line's tags say about the paper. Return its table's tag, if it has one."""
        if variant := VARIANT_TAG.search(text):
            self.variant = variant[1]
        for tag in TAG.finditer(text):
            if not tag["data"]:
                return tag
            self.fingerprints[tag["question"] or ""] = tag["data"]
        return None

    def sign(self, name: Any = "", number: Any = "") -> None:
        """An exam's workbook asks on every sheet, and the first answer counts."""
        self.name, self.id = self.name or one_line(cell_text(name)), self.id or one_line(cell_text(number))
