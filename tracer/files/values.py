"""Cells to exact numbers: all at once where they are plain decimals, else one by one."""

import re
from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer import limits
from tracer.errors import TracerError
from tracer.files.tables import Table
from tracer.maths.decimals import Decimals
from tracer.maths.grid import Floats, Grid, Written
from tracer.maths.numbers import Number
from tracer.maths.parsing import NotANumberError, parse_number, quoted, to_number

_OTHER_MARK = {".": ",", ",": "."}


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    """Whether a cell is meant as a number, even one past the limits. A title such as k = 3 is not."""
    if "=" in text or not any(map(str.isnumeric, text)):
        return False
    try:
        parse_number(text)
    except TracerError as error:
        return not isinstance(error, NotANumberError)
    return True


def read_values(table: Table, decimal: str | None) -> Grid:
    texts = _with_decimal_points(table, decimal)
    if plain := _plain_decimals(texts, table.cells.shape):
        return plain
    return exact_grid(texts, table.cells.shape, table.error, cache(_cell))


def array_values(array: NDArray[Any], name: str) -> Grid:
    """The numbers of a two-dimensional array from Python."""
    if array.dtype.kind in "iuf":
        floats = (array.astype(str) if array.dtype.kind == "f" and array.itemsize < 8 else array).astype(np.float64)
        if _within_limits(floats) and (array.dtype.kind == "f" or np.abs(floats).max(initial=0) < 2**53):
            return Decimals(np.ascontiguousarray(floats))
    cells = list(array.flat)
    if array.dtype == object and set(map(type, cells)) <= {float, np.float64}:
        return array_values(array.astype(np.float64), name)
    if all(type(cell) in (float, Decimal) or (type(cell) is int and abs(cell) < 2**99) for cell in cells) and (
        plain := _plain_decimals(list(map(str, cells)), array.shape)
    ):
        return plain
    return exact_grid(
        cells, array.shape, lambda i, j, cause: TracerError(f"{name}, row {i + 1}, column {j + 1}: {cause}"), _cell
    )


def exact_grid(
    cells: Sequence[Any],
    shape: tuple[int, ...],
    error: Callable[[int, int, str], TracerError],
    read: Callable[[Any], Number],
) -> Grid:
    numbers: list[Number] = []
    try:
        for cell in cells:
            numbers.append(read(cell))
    except TracerError as cause:
        raise error(*divmod(len(numbers), shape[1]), str(cause)) from None
    texts = [text for number in numbers if (text := _decimal_text(number))]
    if len(texts) == len(numbers):
        return Decimals(np.array(list(map(float, texts))).reshape(shape), texts)
    return Written([numbers[start : start + shape[1]] for start in range(0, len(numbers), shape[1])])


def _cell(value: object) -> Number:
    if value is None or (isinstance(value, str) and not value):
        raise TracerError("the value is missing")
    if isinstance(value, str) and value.startswith("="):
        raise TracerError(f"the formula {quoted(value)} has no value; open the file in a spreadsheet and save it")
    return to_number(value)


def _decimal_text(number: Number) -> str | None:
    if isinstance(number, int):
        return str(number)
    if isinstance(number, Fraction) and 10**80 % number.denominator == 0:
        return str(Context(prec=200).divide(number.numerator, number.denominator))
    return None


def _within_limits(values: Floats) -> bool:
    sizes = np.abs(values[values != 0])
    return bool(((sizes > 10.0**-limits.EXPONENT) & (sizes < 10.0**limits.EXPONENT)).all())


def _plain_decimals(texts: list[str], shape: tuple[int, ...]) -> Decimals | None:
    """None sends the cells to `parse_number`, which has the last word on anything doubtful."""
    joined = "".join(texts)
    if not joined.isascii() or joined.encode().translate(None, b"0123456789.+-eE"):
        return None  # `float` alone would take nan and 1_000
    try:
        values = np.fromiter(map(float, texts), np.float64, len(texts))
    except ValueError:
        return None
    zeros = {texts[i] for i in np.flatnonzero(values == 0).tolist()}  # 1e-999 is one of them
    if any(not re.fullmatch(r"[-+0.]+(?:[eE][-+]?0+)?", zero) for zero in zeros):
        return None
    fits = _within_limits(values) and max(map(len, texts), default=0) <= limits.DIGITS
    return Decimals(values.reshape(shape), texts) if fits else None


def _with_decimal_points(table: Table, decimal: str | None) -> list[str]:
    texts: list[str] = table.cells.ravel().tolist()
    joined = "\0".join(texts)
    if joined.count("\0") >= len(texts) or not ("," in joined or "−" in joined or decimal == ","):
        return texts
    if decimal is None:
        _refuse_doubtful_marks(table, texts, joined)
    elif (separator := _OTHER_MARK[decimal]) in joined:
        return [_without_groups(table, texts, at, separator).replace(",", ".") for at in range(len(texts))]
    if "." in joined or re.search(r",\d+,", joined):  # 1,234.5 and 1,234,567 are for `parse_number`
        return [text.replace(",", ".") if text.count(",") == 1 and "." not in text else text for text in texts]
    return joined.replace(",", ".").replace("−", "-").split("\0")


def _is_grouped(text: str, separator: str) -> bool:
    pattern = rf"[-+−]?[1-9]\d{{0,2}}(?:[{separator}]\d{{3}})+(?:[{_OTHER_MARK[separator]}]\d+)?"
    return bool(re.fullmatch(pattern, text))


def _without_groups(table: Table, texts: list[str], at: int, separator: str) -> str:
    text = texts[at]
    if separator in text and is_number(text) and not _is_grouped(text, separator):
        cause = f'{quoted(text)} does not fit `decimal` = "{_OTHER_MARK[separator]}"'
        raise table.error(*divmod(at, len(table.columns)), cause)
    return text.replace(separator, "") if _is_grouped(text, separator) else text


def _refuse_doubtful_marks(table: Table, texts: list[str], joined: str) -> None:
    """1,234 may be a thousand and more, unless another cell or the semicolons show that commas are decimal."""
    marks = ",." if "." in joined else "" if table.delimiter == ";" else ","
    for mark in marks if "," in joined else "":
        if all(_is_grouped(text, mark) for text in texts if mark in text):
            for at, text in enumerate(texts):
                if text.count(mark) == 1 and _OTHER_MARK[mark] not in text:
                    cause = (
                        f'the "{mark}" in {quoted(text)} may mark decimals or thousands; set `decimal` to "." or ","'
                    )
                    raise table.error(*divmod(at, len(table.columns)), cause)
