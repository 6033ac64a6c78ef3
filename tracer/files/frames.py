"""A DataFrame as a table of texts, without importing pandas."""

from typing import Any

import numpy as np

from tracer.errors import TracerError
from tracer.files.tables import Table


def is_frame(value: object) -> bool:
    return all(hasattr(value, attribute) for attribute in ("columns", "index", "iloc"))


def frame_table(frame: Any, name: str, transpose: bool = False) -> tuple[list[str], Table]:
    """The header and the body. The index comes last, so that columns keep their numbers."""
    frame = frame.T if transpose else frame
    if frame.empty:
        raise TracerError(f"{name}: the DataFrame is empty")
    header = list(map(str, frame.columns))
    columns = [_texts(frame.iloc[:, j]) for j in range(len(header))]
    if frame.index.dtype.kind not in "iu":
        header.append("name")
        columns.append(list(map(str, frame.index)))
    return header, Table.of(np.array(columns, dtype=object).T, name)


def _texts(column: Any) -> list[str]:
    values = column.to_numpy()
    cells = values if values.dtype.kind in "fmM" and values.dtype != np.float64 else values.tolist()
    absent = column.isna().tolist()
    return ["nan" if gap else str(cell).strip() for cell, gap in zip(cells, absent, strict=True)]
