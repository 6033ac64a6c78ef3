"""What reading data gives, and the options that settle how to read it."""

from typing import Literal

import msgspec

from tracer.maths.grid import Grid


class ReadOptions(msgspec.Struct, frozen=True, kw_only=True):
    """None leaves a question to the file. Messages name these fields."""

    encoding: str | None = None
    sheet: str | None = None  # its name, or its number from 1
    delimiter: str | None = None  # one character, "tab" or "space"
    decimal: Literal[".", ","] | None = None
    header: bool | None = None
    transpose: bool = False  # each object is a column
    columns: tuple[str | int, ...] | None = None  # the features: headers, or numbers from 1
    labels: str | int | None = None  # the column of given classes
    matrix: bool | None = None  # the table holds distances


DEFAULTS = ReadOptions()


class Dataset(msgspec.Struct, frozen=True):
    values: Grid  # objects × features, or a full matrix of distances
    names: tuple[str, ...] | None = None
    features: tuple[str, ...] | None = None
    left_out: tuple[str, ...] = ()  # columns that gave neither features, names nor labels
    source: str | None = None
    label_column: tuple[str, ...] | None = None
