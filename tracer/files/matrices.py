"""Matrices of distances, from a file or from Python."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from tracer import limits
from tracer.errors import TracerError
from tracer.files.dataset import DEFAULTS, Dataset, ReadOptions
from tracer.files.frames import frame_table, is_frame
from tracer.files.points import is_list, table_points
from tracer.files.tables import Table, read_table, source_of
from tracer.files.triangles import Layout, find_layout, holds_distances, is_zero
from tracer.files.values import array_values, is_number, read_values
from tracer.maths.decimals import Decimals
from tracer.maths.grid import Grid, Ints, Written
from tracer.maths.numbers import compare
from tracer.maths.parsing import quoted, to_number


def read_data(path: Path, options: ReadOptions = DEFAULTS) -> tuple[Literal["points", "distances"], Dataset]:
    table = read_table(path, options)
    if holds_distances(table, options):
        return "distances", _matrix(find_layout(table, options.header), options.decimal, source_of(path))
    return "points", table_points(table, options, source_of(path))


def matrix_from(value: Any) -> Dataset:
    """From lists, ragged or not, an array or a DataFrame."""
    if is_frame(value):
        return _matrix(_frame_layout(value), None, None)
    if not is_list(value) or not len(value) or not all(map(is_list, value)):
        raise TracerError("distances: expected a list of rows, such as [[0, 3], [3, 0]]")
    width = max(map(len, value))
    _check_count(max(len(value), width) - 1, "distances")
    if isinstance(value, np.ndarray) and value.shape == (width, width) and value.dtype.kind in "iuf":
        values = array_values(value, "distances")
        _check_distances(values, Table.of(value, "distances"), None)
        return Dataset(values)
    cells = np.full((len(value), width), "", dtype=object)
    for i, row in enumerate(value):
        cells[i, : len(row)] = [_text(cell, i, j) for j, cell in enumerate(row)]
    table = Table.of(cells, "distances", ";").trimmed()
    if not table.cells.size:
        raise TracerError("distances: the matrix is empty")
    headed = not all(is_number(text) for text in table.cells[0] if text)
    return _matrix(find_layout(table, None if headed else False), None, None)


def _text(cell: object, i: int, j: int) -> str:
    if cell is None or isinstance(cell, str):
        return (cell or "").strip()
    try:
        return str(cell) if isinstance(cell, float) else str(to_number(cell))
    except TracerError as error:
        raise TracerError(f"distances, row {i + 1}, column {j + 1}: {error}") from None


def _frame_layout(frame: Any) -> Layout:
    header, table = frame_table(frame, "distances")
    table = replace(table, cells=np.where(table.cells == "nan", "", table.cells))
    width = len(frame.columns)
    if width == len(frame) + 1:  # the labels are a column, as read_csv leaves them
        return Layout(table.part(columns=slice(1, width)).trimmed(), header[1:width], table.cells[:, 0].tolist())
    top = header[:width] if frame.columns.dtype.kind not in "iu" else []
    side = table.cells[:, width].tolist() if len(header) > width else []
    return Layout(table.part(columns=slice(width)).trimmed(), top, side)


def _check_count(objects: int, name: str) -> None:
    if objects > limits.MATRIX_OBJECTS:
        raise TracerError(f"{name}: the matrix is too large: the limit is {limits.MATRIX_OBJECTS:,} objects")


def _matrix(layout: Layout, decimal: str | None, source: str | None) -> Dataset:
    core = layout.core
    if not layout.is_square():
        raise TracerError(
            f"{core.name}: a matrix of distances is square or a triangle, but the numbers here take "
            f"{len(core.rows)} rows and {len(core.columns)} columns; if the first row holds labels, set `header`"
        )
    _check_count(len(core.rows), core.name)
    shape, mask = layout.shape()
    for i, j in np.argwhere(mask != core.cells.astype(bool))[:1]:
        raise core.error(i, j, "the value is missing" if mask[i, j] else "this value lies outside the triangle")
    cells = core.cells if shape == "full" else np.where(mask, core.cells, "0")
    values = read_values(replace(core, cells=cells), decimal)
    for i, j in np.argwhere(values.approx < 0)[:1]:
        raise core.error(i, j, f"the distance {quoted(cells[i, j])} is negative")
    if shape not in ("full", "hollow"):
        values = _mirrored(values, _sources(shape, len(cells), _has_diagonal(layout, shape)))
    names = _names(layout, len(values), shape)
    _check_distances(values, core, names, shape)
    return Dataset(values, names, source=source)


def _has_diagonal(layout: Layout, shape: str) -> bool:
    """Labels tell how many objects there are. Without them, an edge of zeros is the diagonal."""
    cells, top, side = layout.core.cells, layout.top, layout.side
    if top or side:
        return max(len(top), len(side)) == len(cells) and (top == side or not top or not side)
    edge = cells[:, 0] if shape == "ragged" else cells.diagonal()
    return 2 * sum(map(is_zero, edge)) > len(edge)


def _sources(shape: str, size: int, diagonal: bool) -> Ints:
    """For each cell of the full matrix, its place in the triangle, counted row after row; −1 stands for 0."""
    skip = int(not diagonal)
    i, j = np.ogrid[: size + skip, : size + skip]
    low, high = np.minimum(i, j), np.maximum(i, j) - skip
    places = high * size + low if shape == "lower" else low * size + high - (low if shape == "ragged" else 0)
    return np.where(high < low, -1, places)


def _mirrored(values: Grid, sources: Ints) -> Grid:
    if isinstance(values, Decimals):
        floats = np.append(values.approx, 0)[sources]
        if values.places is not None:  # then each float's shortest decimal is what was typed
            return Decimals(floats)
    cells = np.array([*(cell for row in values.rows() for cell in row), 0], dtype=object)[sources]
    return array_values(cells, "distances") if isinstance(values, Decimals) else Written(cells.tolist())


def _names(layout: Layout, count: int, shape: str) -> tuple[str, ...] | None:
    top, side, name = layout.top, layout.side, layout.core.name
    if not top and not side:
        return None
    # Without its diagonal, a triangle may leave out the first label one way and the last label the other way.
    first, last = (top, side) if shape == "lower" else (side, top)
    names = next((labels for labels in (side, top) if len(labels) == count), first[:1] + last)
    fits = first in ([], names, names[:-1]) and last in ([], names, names[1:])
    if len(names) != count or not fits or "" in names:
        pair = next(((a, b) for a, b in zip(side, top, strict=False) if a != b), None)
        detail = f"row {quoted(pair[0])} meets column {quoted(pair[1])}" if pair else f"there are {count} objects"
        raise TracerError(f"{name}: rows and columns need the same labels in the same order, one each, but {detail}")
    return tuple(names)


def _check_distances(values: Grid, core: Table, names: tuple[str, ...] | None, shape: str = "full") -> None:
    labels = [quoted(name) for name in names] if names else [str(i + 1) for i in range(len(values))]
    floats = values.approx
    for i in np.flatnonzero(floats.diagonal())[:1]:
        raise core.error(i, 0 if shape == "ragged" else i, f"the distance of {labels[i]} to itself must be 0")
    for i, j in np.argwhere(floats < 0)[:1]:
        raise core.error(i, j, "a distance cannot be negative")
    unequal = floats != floats.T
    if shape in ("full", "hollow") and core.cells.dtype == object:  # texts may differ beyond a float's digits
        unequal |= core.cells != core.cells.T
    for i, j in np.argwhere(np.triu(unequal)):
        if compare(values[i, j], values[j, i]):
            raise core.error(
                i,
                j,
                f"the matrix is not symmetric: {labels[i]} to {labels[j]} is {core.cells[i, j]}, "
                f"but {labels[j]} to {labels[i]} is {core.cells[j, i]}",
            )
