"""Reading a submission's tables as one problem's: a worksheet's by their labels, so that moving a row does no harm."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from tracer.checking import worksheet
from tracer.checking.paper import Answer, Cells, Paper, TableKey, count, entries
from tracer.checking.submission import Found
from tracer.engine.method import Blank
from tracer.engine.steps import Axis
from tracer.errors import TracerError
from tracer.files.cells import cell_text
from tracer.problems.problem import Problem


class Form:
    def __init__(self, problem: Problem, last_round: int) -> None:
        self._method, self._last_round = problem.method, last_round
        self._blanks = {(blank.round, blank.table): blank for blank in worksheet.blanks(problem, last_round)}
        self._asked = {table for _, table in self._blanks}
        self._names = {
            kind: {name: number for number, name in enumerate(names, 1)}
            for kind, names in (("object", problem.names), ("feature", problem.features))
            if names
        }

    def paper(self, tables: Mapping[TableKey, Found]) -> Paper:
        """The filled tables that the method asks for."""
        if tables and self._blanks and self._blanks.keys().isdisjoint(tables):
            raise TracerError(f"it holds none of the tables that {self._method} asks for")
        paper = {}
        for (round, table), found in tables.items():
            if found.header is None and table in self._asked and round <= self._last_round:
                paper[round, table] = Answer(entries(found.rows))
            elif found.header is not None and (round, table) in self._blanks:
                paper[round, table] = self._answer(found, found.header, self._blanks[round, table])
        return {key: answer for key, answer in paper.items() if count(answer.cells)}

    def _answer(self, found: Found, header: Sequence[Any], blank: Blank) -> Answer:
        stubs = int(found.in_workbook or _has_row_labels(blank))
        cells = entries([row[stubs:] for row in found.rows])
        if not count(cells):
            return Answer(())
        name = f"table {blank.table} of round {blank.round}"
        if not found.in_workbook and any(len(row) != len(header) for row in found.rows):
            raise TracerError(f"a row of {name} has too few or too many | signs")
        columns = self._items(header[stubs:], list(zip(*cells, strict=True)), blank.columns)
        rows = self._items([row[0] if stubs else i for i, row in enumerate(found.rows, 1)], cells, blank.rows)
        if rows is None or columns is None:
            side, axis = ("rows", blank.rows) if rows is None else ("columns", blank.columns)
            raise TracerError(f"{name} no longer has its {len(axis.items)} {side} as they were")
        # Whatever stands beside or under a table is the student's scratch work.
        kept = tuple(tuple([row[j] for j in columns]) for row in (cells[i] for i in rows))
        return Answer(kept, tuple(rows.values()), tuple(columns.values()))

    def _items(self, labels: Sequence[Any], lines: Cells, axis: Axis) -> dict[int, Any] | None:
        """What each row, or each column, stands for; None where that is in doubt."""
        texts = list(map(cell_text, labels))
        places = [place for place, text in enumerate(texts) if text]
        in_order = dict(zip(places, axis.items, strict=False))
        named = {place: item for place in places if (item := self._item(texts[place], axis)) is not None}
        if len(axis.items) > 1 and named and len(set(named.values())) == len(named):
            unnamed = [line for place, line in enumerate(lines) if place not in named]
            if len(named) == len(axis.items) or not count(unnamed):
                return named
        agrees = len(axis.items) == 1 or all(texts.count(texts[p]) > 1 or in_order.get(p) == named[p] for p in named)
        return in_order if agrees and len(in_order) == len(axis.items) else None

    def _item(self, label: str, axis: Axis) -> int | None:
        if axis.kind not in ("object", "feature", "center", "class", "rank"):
            return None
        item = self._names[axis.kind].get(label) if axis.kind in self._names else _number_in(label)
        return item if item in axis.items else None


def _has_row_labels(blank: Blank) -> bool:
    return blank.rows.kind != "rank" and (blank.rows.kind != "single" or blank.columns.kind not in ("single", "word"))


@lru_cache(maxsize=1024)
def _number_in(label: str) -> int | None:
    """The 2 of 2, N₂ or $x_{2}$."""
    found = re.fullmatch(r"\$?[A-Za-z]?_?\{?([0-9]{1,4})\}?\$?", unicodedata.normalize("NFKC", label))
    return int(found[1]) if found else None
