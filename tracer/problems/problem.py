"""A checked problem: the data, the conventions that all methods share, and the method's own options."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from tracer.maths.grid import Grid, Vector
from tracer.maths.numbers import Number

Language = Literal["en", "ru", "zh"]

HAND_SIZE = 40
"""Up to this many objects, a solution is shown whole and with exact forms."""


class Problem(Struct, frozen=True, kw_only=True):
    method: str
    options: Mapping[str, Any]  # the method's own keys, defaults included
    data: Grid  # object × feature, or object × object where `is_matrix`
    is_matrix: bool = False
    names: tuple[str, ...] | None = None
    features: tuple[str, ...] | None = None

    metric: str = "euclidean"
    p: Number | None = None
    covariance: tuple[Vector, ...] | None = None
    scale: str | Vector | None = None
    divisor: Literal["n", "n-1"] = "n"
    ties: Literal["first", "last"] = "first"
    rounding: Literal["exact", "each-step"] = "exact"
    digits: int = 2

    title: str = ""
    source: str = ""
    note: str = ""
    language: Language = "en"
    score: Number = 10
    weights: Mapping[str, Number] | None = None

    origin: str = ""  # the file's name, for messages
    inputs: tuple[Path, ...] = ()  # the files read, which output must never replace
    data_file: str | None = None
    left_out: tuple[str, ...] = ()  # the data file's columns that are not features

    @property
    def size(self) -> int:
        return len(self.data)

    @property
    def dimensions(self) -> int:
        return self.data.shape[1]

    @property
    def hand_size(self) -> bool:
        return self.size <= HAND_SIZE and (self.is_matrix or self.dimensions <= HAND_SIZE)
