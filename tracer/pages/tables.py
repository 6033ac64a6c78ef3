"""Snapshots and worksheets' blanks as a document's tables."""

from collections.abc import Callable, Sequence
from typing import Any

from tracer.documents.blocks import Cell, Table, Text
from tracer.engine.method import Blank
from tracer.engine.steps import Axis, Snapshot
from tracer.maths.formula import formula
from tracer.methods.pieces.quadrics import monomial
from tracer.pages.spelling import SHORT
from tracer.pages.voice import Voice
from tracer.problems.keys import Partition
from tracer.problems.problem import Problem

Crop = tuple[int, int]
WHOLE: Crop = (10**9, 10**9)
CROPPED: Crop = (8, 8)
_OBJECT_COLUMNS = ("object", "first", "second")

_SMALL_NUMBERS = ("metric_covariance", "metric_inverse", "scale_covariance", "whitening")  # not to be shown as 0.00
_ON_NEW_AXES = ("Y_scaled", "N", "N_next", "sigma", "variances")
_NARROW = 5  # in more columns than this, a long exact form costs more room than it is worth
_SLACK = 2  # dots are not worth it for so few rows
_DOTS = Cell(("…",))


def is_cropped(shape: tuple[int, int], crop: Crop) -> bool:
    return any(count > most + _SLACK for count, most in zip(shape, crop, strict=True))


def _shown(count: int, most: int, keep: Sequence[int] = ()) -> list[int | None]:
    """The rows to print, with None for each stretch that is left out."""
    shown: list[int | None] = []
    last = -1
    for place in range(count) if count <= most + _SLACK else sorted({*range(most), *keep[:most]}):
        shown += [place] if place == last + 1 else [None, place]
        last = place
    return shown + [None] * (last + 1 < count)


class Tables:
    def __init__(self, problem: Problem, voice: Voice) -> None:
        self._problem, self._voice = problem, voice

    def label(self, axis: Axis, item: Any, letter: str = "x") -> Text:
        voice, features = self._voice, self._problem.features
        match axis.kind:
            case "object":
                return (voice.name(item),)
            case "group" if axis.members:
                members = axis.members(item)
                return (voice.name(item) if len(members) == 1 else voice.group(members, 6),)
            case "feature":
                return (features[item - 1],) if features else (voice.maths(f"{letter}_#k", k=item),)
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
        return self._named(f"table_{table}")

    def _named(self, key: str) -> Text:
        """A method's own words go before the shared ones."""
        own = f"{self._problem.method}.{key}"
        return self._voice.phrase(own if self._voice.words.find(own) else f"tables.{key}")

    def frame(
        self,
        table: str,
        rows: Axis,
        columns: Axis,
        cell: Callable[[int, int], Cell],
        crop: Crop = WHOLE,
        keep: Sequence[tuple[int, int]] = (),
    ) -> Table:
        """The headers around some cells. Past `crop`, all but the cells to `keep` shrink to dots."""
        down = _shown(len(rows.items), crop[0], [i for i, _ in keep])
        across = _shown(len(columns.items), crop[1], [j for _, j in keep])
        letter = "y" if self._problem.scale is not None and table in _ON_NEW_AXES else "x"
        header = [_DOTS.text if j is None else self.label(columns, columns.items[j], letter) for j in across]
        if columns.kind == "single":
            header = [self._named(f"symbol_{table}")]

        def line(i: int) -> tuple[Cell, ...]:
            return (*self._stubs(table, rows, columns, i), *(_DOTS if j is None else cell(i, j) for j in across))

        corner = self._corner(rows, columns)[: len(self._stubs(table, rows, columns, 0))]
        lines = tuple((_DOTS,) * (len(corner) + len(across)) if i is None else line(i) for i in down)
        return Table(self.caption(table), (*corner, *header), lines, len(corner))

    def _stubs(self, table: str, rows: Axis, columns: Axis, i: int) -> list[Cell]:
        if rows.kind == "single" and columns.kind not in ("single", "word"):
            return [Cell(self._named(f"symbol_{table}"))]
        return [] if rows.kind in ("single", "rank") else [Cell(self.label(rows, rows.items[i]))]

    def _corner(self, rows: Axis, columns: Axis) -> list[Text]:
        names_objects = "object" in (rows.kind, columns.kind) and rows.kind != columns.kind
        return [self._voice.phrase("tables.object") if names_objects else ()]

    def value(self, step: Snapshot, i: int, j: int) -> Text:
        speller, cell = self._voice.speller, step.grid.at(i, j)
        if not step.is_measured(j):
            number = int(float(cell))
            named = self._voice.names and step.columns.kind == "word" and step.columns.items[j] in _OBJECT_COLUMNS
            return (f"{number} ({self._voice.name(number)})",) if named else self._voice.text(number)
        if self._is_given(step):
            return (speller.cell(cell.exact, given=True),)
        if step.table in _SMALL_NUMBERS:
            speller = speller.but(significant=3)
        elif step.grid.shape[1] > _NARROW:
            speller = speller.but(longest=SHORT)
        return (speller.cell(speller.number(cell)),)

    def _is_given(self, step: Snapshot) -> bool:
        """Whether the table only repeats numbers of the statement."""
        problem = self._problem
        copied = step.table == "N" and step.round == 0 and problem.scale is None and not step.working
        return step.grid is problem.data or (copied and step.unrounded is None)

    def of(
        self, step: Snapshot, deciding: Callable[[int, int], bool], crop: Crop, keep: Sequence[tuple[int, int]] = ()
    ) -> Table:
        filled = None if step.filled is None else step.filled()
        if step.form == "pairs":
            keep = [(place, place) for pair in keep for place in pair]

        def cell(i: int, j: int) -> Cell:
            if (filled is not None and not filled[i, j]) or (step.form == "pairs" and i > j):
                return Cell()
            return Cell(self.value(step, i, j), "deciding" if deciding(i, j) else "plain")

        return self.frame(step.facts.get("caption", step.table), step.rows, step.columns, cell, crop, keep)

    def data(self, step: Snapshot, crop: Crop, classes: Partition | None = None) -> Table:
        """The table Y: with the objects' numbers beside their names, and any given classes."""
        table, named = self.of(step, lambda i, j: False, crop), bool(self._voice.names)

        def line(i: int | None, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
            number = _DOTS if i is None else Cell((str(i + 1),))
            label = _DOTS if i is None or classes is None else Cell((classes.names[classes.labels[i] - 1],))
            return (number,) * named + cells + (label,) * bool(classes)

        number, label = self._voice.phrase("tables.number"), self._voice.phrase("tables.class")
        rows = tuple(map(line, _shown(len(step.grid), crop[0]), table.rows))
        return Table(table.caption, (number,) * named + table.header + (label,) * bool(classes), rows, 1 + named)

    def empty(self, blank: Blank, fill: Callable[[int, int], Cell] = lambda i, j: Cell(style="input")) -> Table:
        def cell(i: int, j: int) -> Cell:
            return Cell(("–",)) if blank.triangle and i >= j else fill(i, j)

        return self.frame(blank.table, blank.rows, blank.columns, cell)
