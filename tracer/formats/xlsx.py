"""Workbooks: a document as a form to fill in, and plain rows. Text is always written as text, never as a formula."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import xlsxwriter

from tracer.documents.blocks import Block, Bullets, Document, Paragraph, Section, Table, Text
from tracer.formats.characters import columns
from tracer.formats.formula_text import plain

_LABEL_WIDTH, _CELL_WIDTH, _TEXT_COLUMNS, _LINE_HEIGHT = 14, 10, 9, 15
_GRID = {"border": 1, "border_color": "#999999", "align": "center", "valign": "vcenter"}
_STYLES: dict[str, dict[str, Any]] = {
    "title": {"bold": True, "font_size": 15},
    "heading": {"bold": True, "font_size": 12},
    "caption": {"italic": True},
    "body": {"text_wrap": True, "valign": "top"},
    "note": {"text_wrap": True, "valign": "top", "font_color": "#666666"},
    "label": {**_GRID, "bold": True, "bg_color": "#EEEEEE", "text_wrap": True},
    "plain": _GRID,
    "input": {**_GRID, "bg_color": "#FFFBE6", "num_format": "@"},  # as text, or 1/2 would turn into a date
}


@contextmanager
def _workbook(file: io.BytesIO) -> Iterator[Any]:
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same input gives the same bytes
        yield book


def form(sheets: dict[str, Document]) -> bytes:
    file = io.BytesIO()
    with _workbook(file) as book:
        styles = {name: book.add_format(style) for name, style in _STYLES.items()}
        for name, document in sheets.items():
            _Form(book.add_worksheet(name), styles).write(document)
    return file.getvalue()


class _Form:
    def __init__(self, sheet: Any, styles: dict[str, Any]) -> None:
        self._sheet, self._styles, self._row = sheet, styles, 0
        sheet.hide_gridlines(2)
        sheet.set_column(0, 0, _LABEL_WIDTH)
        sheet.set_column(1, 250, _CELL_WIDTH)
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:IQ65536"})

    def write(self, document: Document) -> None:
        self._line(document.title, "title")
        if document.byline:
            self._line(" · ".join(document.byline), "caption")
        self._row += 1
        self._blocks(document.blocks)

    def _blocks(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            match block:
                case Section(title, inside):
                    self._sheet.set_row(self._row, 2 * _LINE_HEIGHT)
                    self._line(plain(title), "heading")
                    self._blocks(inside)
                case Paragraph(text, role):
                    self._paragraph(plain(text), "note" if role == "note" else "body")
                case Bullets(items):
                    for item in items:
                        self._paragraph(f"• {plain(item)}", "body")
                case Table():
                    self._table(block)

    def _line(self, text: str, style: str) -> None:
        self._sheet.write_string(self._row, 0, text, self._styles[style])
        self._row += 1

    def _paragraph(self, text: str, style: str) -> None:
        """Merged cells do not grow to fit their text, so the height is estimated."""
        self._sheet.merge_range(self._row, 0, self._row, _TEXT_COLUMNS, "", self._styles[style])
        lines = columns(text) // (_LABEL_WIDTH + _CELL_WIDTH * _TEXT_COLUMNS) + 1
        self._sheet.set_row(self._row, _LINE_HEIGHT * lines + 3)
        self._line(text, style)

    def _table(self, table: Table) -> None:
        """Every row gets a label, by which it is found again."""
        self._line(plain(table.caption), "caption")
        numbered = not table.stubs
        if table.header:
            self._cells([("label", text) for text in (*[()] * numbered, *table.header)])
        for number, row in enumerate(table.rows, 1):
            label: list[tuple[str, Text]] = [("label", (str(number),))] * numbered
            styles = ("label" if j < table.stubs else cell.style for j, cell in enumerate(row))
            if table.prose:  # a name needs more room than a number
                self._sheet.merge_range(self._row, 1, self._row, 4, "", self._styles[row[-1].style])
            self._cells(label + [(style, cell.text) for style, cell in zip(styles, row, strict=True)])
        self._row += 1

    def _cells(self, cells: list[tuple[str, Text]]) -> None:
        for column, (style, text) in enumerate(cells):
            write = self._sheet.write_string if text else self._sheet.write_blank
            write(self._row, column, plain(text), self._styles[style])
        self._row += 1


def listing(name: str, rows: Sequence[Sequence[str | float | None]]) -> bytes:
    """Rows under a header that stays in view."""
    file = io.BytesIO()
    with _workbook(file) as book:
        sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                if value is not None and value != "":
                    write = sheet.write_string if isinstance(value, str) else sheet.write_number
                    write(i, j, value, None if i else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
