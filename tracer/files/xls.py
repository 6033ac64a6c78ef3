"""The survey of an xls file. A corrupt one may raise anything here; `read_workbook` words the error."""

import struct
from collections.abc import Iterator

from tracer.files.surveys import Survey

_NO_SECTOR = 0xFFFFFFFA
# Record types of [MS-XLS].
_END, _DIMENSIONS, _STRINGS, _CONTINUE, _STRING_CELL, _NUMBER_RUN = 0x0A, 0x200, 0xFC, 0x3C, 0xFD, 0xBD
_CELLS = {0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E, _STRING_CELL, _NUMBER_RUN}


def survey_xls(data: bytes) -> Survey:
    survey = Survey()
    height = width = shared = previous = 0
    strings: list[bytes] = []
    for kind, body in _records(_workbook_stream(data)):
        previous = previous if kind == _CONTINUE else kind
        if previous == _STRINGS:
            strings.append(body)
        elif kind in _CELLS:
            shared += kind == _STRING_CELL
            row, column = struct.unpack_from("<HH", body)
            run = (len(body) - 6) // 6 if kind == _NUMBER_RUN else 1
            height, width = max(height, row + 1), max(width, column + run)
        elif kind == _DIMENSIONS:  # calamine reserves room for what is declared here
            top, bottom, left, right = struct.unpack_from("<IIHH" if len(body) >= 14 else "<HHHH", body)
            if bottom > 2**16 or right > 257 or (bottom and right and (top >= bottom or left >= right)):
                raise ValueError("impossible dimensions")
        elif kind == _END:
            survey.cells += height * width
            height = width = 0
    survey.cells += height * width
    survey.text = shared * 3 * max(_string_lengths(strings), default=0)
    return survey


def _string_lengths(records: list[bytes]) -> Iterator[int]:
    """Of the shared strings. One that runs into the next record says anew how wide its characters are."""
    at, letters, extra, wide = 8, 0, 0, 0
    for body in records:
        if letters:
            wide, at = body[0] & 1, 1
        while at < len(body):
            if letters:
                count = min(letters, (len(body) - at + wide) >> wide)
                letters, at = letters - count, at + (count << wide)
            elif extra:  # formatting and phonetics
                count = min(extra, len(body) - at)
                extra, at = extra - count, at + count
            else:
                letters, flags = struct.unpack_from("<HB", body, at)
                rich, end = at + 3 + 2 * bool(flags & 8), at + 3 + 2 * bool(flags & 8) + 4 * bool(flags & 4)
                extra = 4 * int.from_bytes(body[at + 3 : rich], "little") + int.from_bytes(body[rich:end], "little")
                wide, at = flags & 1, end
                yield letters
        at = 0


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, at)
        yield kind, stream[at + 4 : at + 4 + length]
        at += 4 + length


def _workbook_stream(data: bytes) -> bytes:
    """An xls file is a small file system ([MS-CFB]): each stream is a chain of sectors."""
    size = 512 if data[30] == 9 else 4096
    directory, _, cutoff, small_table, _, more, _ = struct.unpack_from("<7I", data, 48)
    body = data[size:]
    places = list(_links(data[76:512]))
    for _ in range(len(body) // size + 1):
        if more >= _NO_SECTOR:
            break
        *found, more = _links(body[more * size : (more + 1) * size])
        places += found
    places = [place for place in places if place < _NO_SECTOR]
    if more < _NO_SECTOR or len(places) > len(body) // size + 1:
        raise ValueError("a loop of sectors")
    table = _links(b"".join(body[place * size : (place + 1) * size] for place in places))
    entries = list(struct.iter_unpack("<64sH50xII4x", _chain(body, size, table, directory)))
    streams = {title[: max(used - 2, 0)].decode("utf-16-le"): place for title, used, *place in reversed(entries)}
    small_body, small_links = _chain(body, size, table, entries[0][2]), _links(_chain(body, size, table, small_table))
    start, length = streams.get("Workbook") or streams.get("WORKBOOK") or streams["Book"]
    stream = _chain(body, size, table, start) if length >= cutoff else _chain(small_body, 64, small_links, start)
    return stream[:length]


def _links(table: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(table) // 4}I", table)


def _chain(body: bytes, size: int, table: tuple[int, ...], sector: int) -> bytes:
    pieces: list[bytes] = []
    while sector < _NO_SECTOR:
        if len(pieces) * size > len(body):
            raise ValueError("a loop of sectors")
        pieces.append(body[sector * size : (sector + 1) * size])
        sector = table[sector]
    return b"".join(pieces)
