"""What a student wrote, whatever the file."""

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
Place = tuple[int, int]  # the row and the column, from 0
_LONGEST_TEXT = 80


class Entry(Struct, frozen=True):
    """A cell that is not blank. Without a `number`, a person has to read it."""

    text: str
    number: Number | None = None
    value: float = float("nan")


Cells = Sequence[Sequence[Entry | None]]


class Answer(Struct, frozen=True):
    """One table. A worksheet says what its rows and columns stand for; in JSON only their order does."""

    cells: Cells
    rows: tuple[Any, ...] | None = None
    columns: tuple[Any, ...] | None = None


Paper = dict[TableKey, Answer]


def count(cells: Cells) -> int:
    return sum([cell is not None for row in cells for cell in row])


def entries(rows: Sequence[Sequence[object]]) -> Cells:
    return tuple([tuple(map(entry, row)) for row in rows])


def one_line(text: str) -> str:
    """A student's words, short and without the control characters that no document can hold."""
    return " ".join("".join(char if char.isprintable() else " " for char in text[:_LONGEST_TEXT]).split())


def entry(cell: object) -> Entry | None:
    if cell is None:
        return None
    return Entry("[…]") if isinstance(cell, list | tuple | dict) else _entry(cell)


@lru_cache(maxsize=4096, typed=True)  # a class writes the same few numbers over and over
def _entry(cell: Any) -> Entry | None:
    if isinstance(cell, int) and cell.bit_length() > 1000:  # too long for Python to print
        return Entry("[…]")
    text = one_line(str(cell) if isinstance(cell, Decimal) else cell_text(cell))
    if not text.strip("-–—−_.…"):
        return None
    try:
        # A program's rounding noise, such as 1e-33 for 0, is not a number past the limits.
        number = 0 if isinstance(cell, float | Decimal) and abs(float(cell)) < 1e-30 else to_number(cell)
    except TracerError:
        return Entry(text)
    return Entry(text, number, float(number))
