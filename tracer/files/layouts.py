"""Where the objects of a table start, and which row is its header. Only titles above the header are passed over."""

import re

import numpy as np

from tracer.errors import TracerError
from tracer.files import headings
from tracer.files.dataset import ReadOptions
from tracer.files.tables import Table
from tracer.files.values import is_number
from tracer.maths.grid import Mask
from tracer.maths.parsing import quoted

_SAMPLE = 40  # rows


def split_header(table: Table, options: ReadOptions) -> tuple[list[str] | None, Table]:
    table = without_comments(table)
    if options.transpose:
        table = without_titles(table).turned()
    numbers = np.array([[is_number(text) for text in row] for row in table.cells[:_SAMPLE].tolist()])
    if not numbers.any():
        raise TracerError(f"{table.name}: found no numbers; check `delimiter` and `encoding`")
    counts = numbers.sum(axis=0)
    numeric = 2 * counts >= counts.max()
    first = int(numbers[:, numeric].any(axis=1).argmax())
    at = _text_header(table, first, numeric, options)
    if at is None and (
        options.header or (options.header is None and _is_numeric_header(table.part(slice(first, None))))
    ):
        at = first
    if at is None:
        _refuse_doubtful_title(table, first, numeric, options)
        return None, table.part(slice(first, None)).trimmed()
    if options.header is False:
        return None, table.part(slice(at, None)).trimmed()
    table = table.part(slice(at, None)).trimmed()
    if len(table.rows) == 1:
        raise TracerError(f"{table.name}: there are no objects below the header")
    return _aligned(table), table.part(slice(1, None))


def without_comments(table: Table) -> Table:
    """Drop the lines such as `# made on Monday` that open a file. NumPy writes its header as one, so that stays."""
    starts = table.cells[:_SAMPLE, 0].tolist()
    count = next((i for i, text in enumerate(starts) if not text.startswith("#")), 0)
    if not count or not all(re.match(r"#+(\s|$)", text) for text in starts[:count]):
        return table
    last, below = ([text for text in table.cells[i].tolist() if text] for i in (count - 1, count))
    if len(last) == len(below) and last[0] == "#" and table.delimiter != " ":  # the heading of row numbers
        return table.part(slice(count - 1, None))
    last = [text for text in (last[0].lstrip("# "), *last[1:]) if text]
    if len(last) != len(below) or len(last) < 2 or not all(map(is_number, below)) or any(map(is_number, last)):
        return table.part(slice(count, None)).trimmed()
    table.cells[count - 1] = last + [""] * (len(table.columns) - len(last))
    return table.part(slice(count - 1, None)).trimmed()


def without_titles(table: Table) -> Table:
    """Drop the opening rows that hold a single text."""
    for i, row in enumerate(table.cells[:_SAMPLE].tolist()):
        filled = [text for text in row if text]
        if len(filled) > 1 or any(map(is_number, filled)):
            return table.part(slice(i, None)).trimmed()
    return table


def _text_header(table: Table, first: int, numeric: Mask, options: ReadOptions) -> int | None:
    """The top row, of the block above the first numbers, that heads their columns. Rows below it count as data."""
    used = table.cells[first : first + _SAMPLE].astype(bool).any(axis=0)
    found = None
    for i in reversed(range(first)):
        row = table.cells[i]
        filled = row.astype(bool)
        if found is not None and table.rows[i] + 1 < table.rows[i + 1]:
            break
        prose = table.delimiter == " " and (filled.sum() > used.sum() or (found is not None and filled.sum() > 1))
        if prose or 2 * filled[numeric].sum() <= numeric.sum() - (filled.sum() > 1):
            continue
        if options.header is None and all(headings.is_missing(text) for text in row[numeric]):
            raise table.error(i, int(numeric.argmax()), f"{quoted(row[numeric][0])} is not a number")
        if found is None or filled.sum() >= table.cells[found].astype(bool).sum():
            found = i
    return found


def _is_numeric_header(table: Table) -> bool:
    """Whether a first row with numbers in it is a header, such as pandas' `,0,1` or `country,2026,2027`."""
    if len(table.rows) < 2:
        return False
    top, below = table.cells[0].tolist(), table.cells[1].tolist()
    side = table.cells[1:_SAMPLE, 0].tolist()
    if headings.key(top[0]) in headings.IDS | headings.NAMES and top[0] not in side and len(top) > 1:
        return True
    if not top[0] and headings.counts_up(top[1:], range(3000)) and (headings.counts_up(side) or not is_number(side[0])):
        return True
    numbers = [text for text in top if is_number(text)]
    decimals = all(re.search("[.,]", text) for text in below if is_number(text))
    years = headings.counts_up(numbers, range(1900, 2100)) and not re.fullmatch(r"(19|20)\d\d", below[-1])
    if len(numbers) > 1 and (years or (headings.counts_up(numbers, range(1)) and (decimals or len(numbers) > 2))):
        raise table.error(0, 0, "this row may be a header or an object; set `header` to true or false")
    return False


def _refuse_doubtful_title(table: Table, first: int, numeric: Mask, options: ReadOptions) -> None:
    """A lone word straight above headerless data may be more than a title."""
    if first == 0 or options.header is not None or table.rows[first - 1] + 1 < table.rows[first]:
        return
    title, below = table.cells[first - 1].tolist(), table.cells[first:].tolist()[:_SAMPLE]
    if table.delimiter == "," and len(below[0]) == 2 and all(row[1].isdecimal() for row in below) and numeric[0]:
        cause = 'this may head one column with decimal commas (set `decimal` to ",") or be a title (`header` false)'
        raise table.error(first - 1, 0, cause)
    if not numeric[0] and title[0] and len(title[0]) <= max(len(row[0]) for row in below) + 2:
        cause = f"the values of {quoted(title[0])} are missing; if this row is a title, set `header` to false"
        raise table.error(first - 1, int(numeric.argmax()), cause)


def _aligned(table: Table) -> list[str]:
    """R, and any table laid out with spaces, leaves out the heading of the first column."""
    header: list[str] = table.cells[0].tolist()
    side = table.cells[1:_SAMPLE, 0].tolist()
    short = len(header) > 1 and all(header[:-1]) and not header[-1] and table.delimiter is not None
    names = not any(map(is_number, side)) or (headings.counts_up(side) and table.delimiter != ",")
    if short and names and headings.key(header[0]) not in headings.IDS | headings.NAMES:
        return ["", *header[:-1]]
    return header
