"""Text with one row to a line: what separates its cells, and the cells."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer import limits
from tracer.errors import TracerError
from tracer.files.cells import check_span

Texts = NDArray[Any]  # of str objects, so that slicing a table copies no text

_DECLARATION = r'"?sep=(.)"?[\r\n]'  # Excel's own first line
_COMMA_DECIMAL = r"[-+−]?\d+,\d+(?:[eE][-+]?\d+)?"


def find_delimiter(text: str, name: str, *, spaces: bool = True, decimal: str | None = None) -> str:
    """A space stands for any run of blanks. `csv.Sniffer` will not do: it splits 1,5;2,5 at the commas."""
    if declared := re.match(_DECLARATION, text):
        return declared[1]
    lines = _sample(text)
    for delimiter in "\t;|；，":
        if _mostly([delimiter in line for line in lines]):
            return delimiter
    if not spaces:
        return ","
    if decimal != "," and _mostly(["," in line for line in lines]) and not _spaced_decimals(lines, name):
        return ","
    if decimal == "," and re.search(r'",|,"', text[:10_000]):
        return ","
    return " " if _mostly([bool(re.search(r"\s[-+−.]?\d", line)) for line in lines]) else "\t"


def split_rows(text: str, name: str, delimiter: str) -> Texts:
    """The cells as a rectangle, stripped, with '' for those that a short row lacks."""
    text = _body(text)
    if text.count("\n") > 3 * limits.OBJECTS:
        raise TracerError(f"{name}: too many rows: the limit is {limits.OBJECTS:,} objects")
    check_span(text.count(delimiter) // (8 if delimiter == " " else 1), len(text), name)  # spaces may be padding
    cells, widths = _split_quoted(text, name, delimiter) if '"' in text or delimiter == " " else _split(text, delimiter)
    width = max(widths, default=0)
    check_span(len(widths) * width, len(text), name)
    texts = np.fromiter(map(str.strip, cells), object, len(cells))
    if len(cells) == len(widths) * width:
        return texts.reshape(len(widths), width)
    table = np.full((len(widths), width), "", dtype=object)
    table[np.arange(width) < np.array(widths)[:, None]] = texts
    return table


def _body(text: str) -> str:
    """With plain line ends, and with what wraps the table blanked, so that rows keep their numbers."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(_DECLARATION, text):
        text = text[declared.end() - 1 :]
    if text.startswith("```"):  # pasted from Markdown
        text = re.sub(r"(?m)^```.*", "", text)
    return text.rstrip("\n\x1a")


def _split(text: str, delimiter: str) -> tuple[list[str], list[int]]:
    """All cells in one list, and how many each row has: twice as quick as `csv`."""
    widths = [line.count(delimiter) + 1 for line in text.split("\n")]
    return text.replace("\n", delimiter).split(delimiter), widths


def _split_quoted(text: str, name: str, delimiter: str) -> tuple[list[str], list[int]]:
    lines: Iterator[str] = io.StringIO(text)
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    cells: list[str] = []
    widths, line = [], 0
    try:
        for row in reader:
            # A quote that is never closed would swallow the objects below it.
            if reader.line_num - line > 1 and any("\n" in cell and _swallows(cell, row, delimiter) for cell in row):
                raise csv.Error("a cell runs over several rows")
            cells += row
            widths.append(len(row))
            line = reader.line_num
    except csv.Error as error:
        raise TracerError(f"{name}, line {line + 1}: {error}; look for a quote that is not closed") from None
    return cells, widths


def _swallows(cell: str, row: list[str], delimiter: str) -> bool:
    """Whether a cell holds a line break and as many delimiters as a whole row."""
    return delimiter != " " and cell.count(delimiter) >= max(len(row) - 1, 1)


def _sample(text: str) -> list[str]:
    """The first lines without their quoted parts. Where some hold numbers, only those: a title tells nothing."""
    lines = [line.strip(" ") for line in re.sub(r'"[^"]*"', "q", text[:200_000]).splitlines()[:60]]
    lines = [line for line in lines if line.strip() and not line.startswith(("# ", "```"))]
    numeric = [i for i, line in enumerate(lines) if re.search(r"\d", line)]
    return lines[max(numeric[0] - 1, 0) :] if len(numeric) > 1 else lines


def _mostly(found: list[bool]) -> bool:
    return any(found) and 2 * sum(found) >= len(found)


def _spaced_decimals(lines: list[str], name: str) -> bool:
    """Whether the commas are decimal ones, between which spaces separate the cells: 1,5 2,5."""
    with_commas = [line for line in lines if "," in line]
    spaced = [
        len(words := line.split()) > 1 and all(re.fullmatch(_COMMA_DECIMAL, word) for word in words if "," in word)
        for line in with_commas
    ]
    if not _mostly(spaced):
        return False
    if any(line.count(",") != 1 for line in lines):
        return True
    if all(spaced):  # "Point 1,5" is also Point 1 at 5
        raise TracerError(
            f"{name}: either the comma or the space may separate the cells of {lines[0][:40]!r}; "
            'set `delimiter` to "," or "space"'
        )
    return False
