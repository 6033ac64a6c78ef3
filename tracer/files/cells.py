"""What a sheet is made of."""

from datetime import date, time, timedelta

import msgspec

from tracer import limits
from tracer.errors import TracerError


class Unreadable(msgspec.Struct, frozen=True):
    """An error such as #DIV/0!, or a formula that was saved without its value."""

    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | int | float | bool | date | time | timedelta | Unreadable


class Sheet(msgspec.Struct, frozen=True):
    name: str
    rows: list[list[Cell]]
    hidden: bool = False


def cell_text(cell: Cell) -> str:
    """A cell as it shows: spreadsheets keep the id 1024 as 1024.0."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell).strip()


def check_span(cells: int, size: int, name: str) -> None:
    """Refuse a file of `size` bytes whose rectangles of cells would fill the memory."""
    if cells > min(limits.CELLS, limits.SPARE_CELLS + size):
        raise TracerError(
            f"{name}: the table is too large: it spans {cells:,} cells, and the limit for this file is "
            f"{min(limits.CELLS, limits.SPARE_CELLS + size):,}; look for a stray cell far from the rest"
        )
