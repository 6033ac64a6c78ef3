"""A table of texts that remembers where each cell stood, so that a message can name it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from tracer.errors import TracerError
from tracer.files.cells import Sheet, cell_text
from tracer.files.dataset import ReadOptions
from tracer.files.delimited import Texts, find_delimiter, split_rows
from tracer.files.sheets import decode, file_name, is_workbook, read_bytes, read_sheets
from tracer.maths.grid import Ints
from tracer.maths.parsing import quoted

_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


@dataclass(frozen=True)
class Table:
    cells: Texts
    name: str
    rows: Ints  # the number of each in the file, from 1
    columns: Ints
    delimiter: str | None = None
    transposed: bool = False

    @classmethod
    def of(cls, cells: Texts, name: str, delimiter: str | None = None) -> Table:
        return cls(cells, name, np.arange(len(cells)) + 1, np.arange(cells.shape[1]) + 1, delimiter)

    def part(self, rows: Any = slice(None), columns: Any = slice(None)) -> Table:
        return replace(self, cells=self.cells[rows][:, columns], rows=self.rows[rows], columns=self.columns[columns])

    def trimmed(self) -> Table:
        """Without empty rows and columns."""
        filled = self.cells.astype(bool)
        return self if filled.all() else self.part(filled.any(axis=1), filled.any(axis=0))

    def turned(self) -> Table:
        return replace(self, cells=self.cells.T, rows=self.columns, columns=self.rows, transposed=not self.transposed)

    def error(self, i: int, j: int, cause: str) -> TracerError:
        row, column = (self.columns[j], self.rows[i]) if self.transposed else (self.rows[i], self.columns[j])
        return TracerError(f"{self.name}, row {row}, column {column}: {cause}")


def read_table(path: Path, options: ReadOptions) -> Table:
    name, data = file_name(path), read_bytes(path)
    table = _from_workbook(data, name, options) if is_workbook(data) else _from_text(data, name, options)
    table = table.trimmed()
    if not table.cells.size:
        raise TracerError(f"{name}: the file holds no data")
    return table


def source_of(path: Path) -> str | None:
    return None if str(path) == "-" else path.name


def _from_text(data: bytes, name: str, options: ReadOptions) -> Table:
    text = decode(data, name, options.encoding)
    delimiter = options.delimiter or find_delimiter(text, name, decimal=options.decimal)
    delimiter = _DELIMITERS.get(delimiter.lower(), delimiter)
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise TracerError(f'{name}: `delimiter` must be one character, "tab" or "space", not {quoted(delimiter)}')
    return Table.of(split_rows(text, name, delimiter), name, delimiter)


def _from_workbook(data: bytes, name: str, options: ReadOptions) -> Table:
    sheets = read_sheets(data, name)
    sheet = _only_sheet(sheets, name) if options.sheet is None else _named_sheet(sheets, name, options.sheet)
    mark = options.decimal or "."  # stored numbers must read the same as those typed in as text
    texts = [
        cell_text(cell).replace(".", mark) if isinstance(cell, float) else cell_text(cell)
        for row in sheet.rows
        for cell in row
    ]
    cells = np.array(texts, dtype=object).reshape(len(sheet.rows), len(sheet.rows[0]) if sheet.rows else 0)
    return Table.of(cells, name if len(sheets) == 1 else f"{name}, sheet {quoted(sheet.name)}")


def _only_sheet(sheets: list[Sheet], name: str) -> Sheet:
    """The one sheet that holds data: a cover or a page of notes does not."""
    shown = [sheet for sheet in sheets if not sheet.hidden and sheet.rows]
    found = [sheet for sheet in shown if _holds_numbers(sheet)] or shown
    if len(found) > 1:
        raise TracerError(f"{name}: several sheets hold data ({_titles(found)}); choose one with `sheet`")
    return found[0] if found else Sheet("", [])


def _holds_numbers(sheet: Sheet) -> bool:
    return any(cell_text(cell).lstrip("-−")[:1].isdigit() for row in sheet.rows for cell in row)


def _named_sheet(sheets: list[Sheet], name: str, wanted: str) -> Sheet:
    known = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    known |= {sheet.name.strip().casefold(): sheet for sheet in sheets}
    if (key := str(wanted).strip().casefold()) not in known:
        raise TracerError(f"{name}: `sheet` {quoted(wanted)} is not among {_titles(sheets)}")
    return known[key]


def _titles(sheets: list[Sheet]) -> str:
    return ", ".join(quoted(sheet.name) for sheet in sheets[:20])
