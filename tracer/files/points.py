"""Objects and their features, from a file or from Python."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.errors import TracerError
from tracer.files.columns import check_size, pick_columns
from tracer.files.dataset import DEFAULTS, Dataset, ReadOptions
from tracer.files.frames import frame_table, is_frame
from tracer.files.layouts import split_header
from tracer.files.tables import Table
from tracer.files.values import array_values


def table_points(table: Table, options: ReadOptions, source: str | None) -> Dataset:
    data = pick_columns(*split_header(table, options), options, source)
    names, features = data.names or (), data.features or ()
    if options.matrix is None and 1 < len(names) == len(features) and set(names) == set(features):
        raise TracerError(
            f"{table.name}: rows and columns have the same labels, as in a matrix of distances; for a matrix, "
            "put the labels of the rows first, and for points, set `matrix` to false"
        )
    return data


def points_from(value: object, options: ReadOptions = DEFAULTS) -> Dataset:
    """A DataFrame follows the rules of a file. In a list or an array every column is a feature."""
    if is_frame(value):
        return pick_columns(*frame_table(value, "points", options.transpose), options, None)
    array = _rectangle(value)
    array = array.T if options.transpose else array
    check_size(len(array), array.shape[1], "points")
    numbers = [str(j + 1) for j in range(array.shape[1])]
    labels = None if options.labels is None else _position(options.labels, numbers, "labels")
    features = [_position(wanted, numbers, "columns") for wanted in options.columns or numbers]
    features = [j for j in features if j != labels]
    if not features:
        raise TracerError("points: no column is left to be a feature")
    return Dataset(
        values=array_values(array[:, features], "points"),
        label_column=None if labels is None else tuple(map(str, array[:, labels])),
    )


def _position(wanted: str | int, numbers: list[str], option: str) -> int:
    if str(wanted) not in numbers:
        raise TracerError(f"points: `{option}` names {wanted!r}, but the columns are numbered 1 to {len(numbers)}")
    return numbers.index(str(wanted))


def is_list(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _rectangle(value: Any) -> NDArray[Any]:
    if isinstance(value, np.ndarray) and hasattr(value, "mask"):  # naming np.ma would cost its import
        value = value.tolist()  # masked cells become None, and so are refused
    array = np.asarray(value) if hasattr(value, "__array__") else _from_lists(value)
    if not array.size or array.ndim not in (1, 2):
        raise TracerError("points: expected one row of numbers for each object, such as [[1, 2], [3, 4]]")
    return array.reshape(len(array), -1)


def _from_lists(rows: Any) -> NDArray[Any]:
    if not is_list(rows) or not rows:
        return np.empty(0)
    if not is_list(rows[0]):
        return np.fromiter(rows, object, len(rows))
    width = len(rows[0])
    check_size(len(rows), width, "points")
    for number, row in enumerate(rows, 1):
        if not (type(row) is list or is_list(row)) or len(row) != width:
            raise TracerError(f"points, row {number}: expected a list of {width} numbers, as in row 1")
    return np.fromiter((cell for row in rows for cell in row), object, len(rows) * width).reshape(len(rows), width)
