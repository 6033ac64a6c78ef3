"""Snapshots and worksheets' blanks as a document's tables."""

from collections.abc import Callable, Sequence
from typing import Any

from tracer.documents.blocks import Cell, Table, Text
from tracer.engine.method import Blank
from tracer.engine.steps import Axis, Snapshot
from tracer.maths.formula import formula
from tracer.methods.pieces.quadrics import monomial
from tracer.pages.voice import Voice
from tracer.problems.problem import Problem

Crop = tuple[int, int]
WHOLE: Crop = (10**9, 10**9)
CROPPED: Crop = (8, 8)
_OBJECT_COLUMNS = ("object", "first", "second")


class Tables:
    def __init__(self, problem: Problem, voice: Voice) -> None:
        self._problem, self._voice = problem, voice

    def label(self, axis: Axis, item: Any) -> Text:
        voice, features = self._voice, self._problem.features
        match axis.kind:
            case "object":
                return (voice.name(item),)
            case "group" if axis.members:
                members = axis.members(item).tolist()
                return (voice.name(item) if len(members) == 1 else voice.group(members, 6),)
            case "feature":
                return (features[item - 1],) if features else (voice.maths("x_#k", k=item),)
            case "center":
                return (voice.maths("N_#j", j=item),)
            case "class":
                return (voice.maths("S_#j", j=item),)
            case "word":
                return voice.phrase(f"tables.{item}")
            case "term":
                return (voice.speller.formula(monomial(item)),)
            case "pair":
                return (voice.speller.formula(formula("g_#i - g_#j", i=item[0], j=item[1])),)
        return (str(item),)

    def caption(self, table: str) -> Text:
        words = self._voice.words
        own = f"{self._problem.method}.table_{table}"
        return self._voice.phrase(own if words.find(own) else f"tables.table_{table}")

    def frame(
        self, table: str, rows: Axis, columns: Axis, cell: Callable[[int, int], Cell], crop: Crop = WHOLE
    ) -> Table:
        """The headers around some cells. Rows and columns past `crop` shrink to one of dots."""
        height, width = (
            len(axis.items) if len(axis.items) <= most + 2 else most
            for axis, most in zip((rows, columns), crop, strict=True)
        )
        dots = [Cell(("…",))] * (width < len(columns.items))
        header = [self.label(columns, item) for item in columns.items[:width]] + [("…",)] * len(dots)
        body = [[cell(i, j) for j in range(width)] + dots for i in range(height)]
        stubs = [self._stubs(rows, item) for item in rows.items[:height]]
        if columns.kind == "single":
            header = [self._voice.phrase(f"tables.symbol_{table}")]
        if rows.kind == "single" and columns.kind not in ("single", "word"):
            stubs = [[Cell(self._voice.phrase(f"tables.symbol_{table}"))]]
        corner = self._corner(rows, columns)[: len(stubs[0])]
        lines = [(*stub, *cells) for stub, cells in zip(stubs, body, strict=True)]
        if height < len(rows.items):
            lines.append((Cell(("…",)),) * len(lines[0]))
        return Table(self.caption(table), (*corner, *header), tuple(lines), len(corner))

    def _stubs(self, rows: Axis, item: Any) -> list[Cell]:
        return [] if rows.kind in ("single", "rank") else [Cell(self.label(rows, item))]

    def _corner(self, rows: Axis, columns: Axis) -> list[Text]:
        names_objects = "object" in (rows.kind, columns.kind) and rows.kind != columns.kind
        return [self._voice.phrase("tables.object") if names_objects else ()]

    def value(self, step: Snapshot, i: int, j: int) -> Text:
        speller, cell = self._voice.speller, step.grid.at(i, j)
        if not step.is_measured(j):
            number = int(float(cell))
            named = self._voice.names and step.columns.kind == "word" and step.columns.items[j] in _OBJECT_COLUMNS
            return (f"{number} ({self._voice.name(number)})",) if named else self._voice.text(number)
        given = step.role == "given" and step.round <= 1
        return (speller.cell(cell.exact if given else speller.number(cell), given),)

    def of(self, step: Snapshot, deciding: Callable[[int, int], bool], crop: Crop) -> Table:
        filled = None if step.filled is None else step.filled()

        def cell(i: int, j: int) -> Cell:
            if (filled is not None and not filled[i, j]) or (step.form == "pairs" and i > j):
                return Cell()
            return Cell(self.value(step, i, j), "deciding" if deciding(i, j) else "plain")

        return self.frame(step.facts.get("caption", step.table), step.rows, step.columns, cell, crop)

    def data(self, step: Snapshot, crop: Crop, classes: Sequence[str] = ()) -> Table:
        """The table Y: with the objects' numbers beside their names, and any given classes."""
        table = self.of(step, lambda i, j: False, crop)
        header, rows = table.header, table.rows

        def column(values: Sequence[Any]) -> list[Cell]:
            return [
                Cell(row[0].text if row[0].text == ("…",) and i >= crop[0] else (str(values[i]),))
                for i, row in enumerate(rows)
            ]

        if classes:
            header += (self._voice.phrase("tables.class"),)
            rows = tuple((*row, cell) for row, cell in zip(rows, column(classes), strict=True))
        if self._voice.names:
            header = (self._voice.phrase("tables.number"), *header)
            rows = tuple((cell, *row) for row, cell in zip(rows, column(step.rows.items), strict=True))  # type: ignore[arg-type]
        return Table(table.caption, header, rows, 2 if self._voice.names else 1)

    def empty(self, blank: Blank, fill: Callable[[int, int], Cell] = lambda i, j: Cell(style="input")) -> Table:
        def cell(i: int, j: int) -> Cell:
            return Cell(("–",)) if blank.triangle and i >= j else fill(i, j)

        return self.frame(blank.table, blank.rows, blank.columns, cell)
