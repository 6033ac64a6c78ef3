"""The one reader of data, rosters and submissions: bytes, then text, then sheets of cells."""

import sys
from contextlib import nullcontext
from pathlib import Path

from tracer import limits
from tracer.errors import TracerError
from tracer.files.cells import Cell, Sheet, Unreadable
from tracer.files.delimited import find_delimiter, split_rows

__all__ = ["Cell", "Sheet", "Unreadable", "decode", "file_name", "is_workbook", "read_bytes", "read_sheets"]

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "gb18030")
ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def file_name(path: Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """A whole file, or standard input for `-`."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            chunks, size = [], 0
            while size <= limit and (chunk := file.read(2**20)):  # a pipe does not tell its size
                chunks.append(chunk)
                size += len(chunk)
    except (OSError, ValueError) as error:
        raise TracerError(f"{file_name(path)}: cannot be read: {getattr(error, 'strerror', error)}") from None
    if size > limit:
        raise TracerError(f"{file_name(path)}: the file is too large: the limit is {limit // 2**20} MB")
    return b"".join(chunks)


def decode(data: bytes, name: str, encoding: str | None = None, among: tuple[str, ...] = ENCODINGS) -> str:
    """The text of a file, without its byte-order mark."""
    if encoding is None:
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, no_match_encoding=None)[
            "encoding"
        ]
    if encoding is None:
        raise TracerError(f"{name}: not text in UTF-8, UTF-16, cp1251 or GBK; if it is text, set `encoding`")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise TracerError(f"{name}: unknown `encoding` {encoding!r}; try utf-8, utf-16, cp1251 or gbk") from None
    except ValueError:
        raise TracerError(f"{name}: not text in {encoding}; save it as UTF-8, or give its `encoding`") from None


def is_workbook(data: bytes) -> bool:
    """By content, since programs save text as .xls and people rename files."""
    return data.startswith((ZIP, COMPOUND_FILE))


def read_sheets(data: bytes, name: str, encoding: str | None = None, *, spaces: bool = True) -> list[Sheet]:
    """Every sheet as a rectangle from A1. Text is one sheet, split at spaces too unless `spaces` is off."""
    if is_workbook(data):
        from tracer.files.workbooks import read_workbook

        return read_workbook(data, name)
    text = decode(data, name, encoding)
    delimiter = find_delimiter(text, name, spaces=spaces)
    return [Sheet("", split_rows(text, name, delimiter).tolist())]
