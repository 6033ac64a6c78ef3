"""What a student handed in, whatever the file."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from msgspec import Struct

from tracer.errors import TracerError
from tracer.files.cells import cell_text
from tracer.maths.numbers import Number
from tracer.maths.parsing import to_number

TableKey = tuple[int, str]  # the round and the table's name
_LONGEST_TEXT = 80


class Entry(Struct, frozen=True):
    """A cell that is not blank. Without a `number`, a person has to read it."""

    text: str
    number: Number | None = None
    value: float = float("nan")


Cells = list[list[Entry | None]]


class Answer(Struct, frozen=True):
    """One table. A worksheet says what its rows and columns stand for; in JSON only their order does."""

    cells: Cells
    rows: Sequence[Any] | None = None
    columns: Sequence[Any] | None = None

    @property
    def count(self) -> int:
        return sum(cell is not None for row in self.cells for cell in row)


Paper = dict[TableKey, Answer]


def entry(cell: object) -> Entry | None:
    if cell is None or isinstance(cell, list | dict):
        return None if cell is None else Entry("[…]")
    return _entry(cell)


@lru_cache(maxsize=4096, typed=True)  # a class writes the same few numbers over and over
def _entry(cell: Any) -> Entry | None:
    text = (str(cell) if isinstance(cell, Decimal) else cell_text(cell)).strip()
    if not text.strip("-–—−_.…"):
        return None
    try:
        # A program's rounding noise, such as 1e-33 for 0, is not a number past the limits.
        number = 0 if isinstance(cell, float | Decimal) and abs(float(cell)) < 1e-30 else to_number(cell)
    except TracerError:
        return Entry(text[:_LONGEST_TEXT])
    return Entry(text[:_LONGEST_TEXT], number, float(number))
