"""A class's papers, from files, folders and zips. A bad one fails when it is read, so it never stops the batch."""

import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

import msgspec

from tracer import limits
from tracer.errors import TracerError
from tracer.files.archives import DAMAGE, open_zip, unpack
from tracer.files.sheets import decode, read_bytes

_MOODLE = r"(?P<student>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)"
_CANVAS = r"(?P<student>[^_\sA-Z]+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_\d{3,}_(?P<file>.+)"
_CLUTTER = r"(?i)__MACOSX|\.[^.].*|~\$.*|Thumbs\.db|desktop\.ini"
_UTF8_NAME = 0x800


class Upload(msgspec.Struct, frozen=True):
    origin: str  # for display: where it was found, within what was given
    filename: str  # as the student named it
    read: Callable[[], bytes]
    student: str | None = None
    lms_id: str | None = None
    id_kind: Literal["user", "participant"] | None = None  # Moodle's participant id is in no roster
    late: bool = False
    file: Path | None = None  # on the disk: the paper itself, or the zip that holds it


def collect(paths: Sequence[Path], passed_over: Sequence[Path] = ()) -> list[Upload]:
    """Within a folder, the files and folders `passed_over` are no papers."""
    others = {path.resolve() for path in passed_over}
    uploads: list[Upload] = []
    seen = set()
    for path in paths:
        for file, origin in _files(path):
            real = file.resolve()
            if real not in seen and (file is path or others.isdisjoint((real, *real.parents))):
                seen.add(real)
                uploads += [msgspec.structs.replace(upload, file=file) for upload in _from_file(file, origin)]
            if len(uploads) > limits.SUBMISSIONS:
                raise TracerError(f"{path}: too many files: the limit is {limits.SUBMISSIONS:,} in a batch")
    return uploads


def _files(path: Path) -> Iterator[tuple[Path, str]]:
    if not path.is_dir():
        yield path, f"{path.parent.name}/{path.name}" if re.fullmatch(_MOODLE, path.parent.name) else path.name
        return
    folder = f"{path.name}/" if re.fullmatch(_MOODLE, path.name) else ""
    for file in sorted(path.rglob("*")):
        origin = file.relative_to(path).as_posix()
        if file.is_file() and not _is_clutter(origin):
            yield file, folder + origin


def _is_clutter(origin: str) -> bool:
    return any(re.fullmatch(_CLUTTER, part) for part in origin.split("/"))


def _from_file(file: Path, origin: str) -> list[Upload]:
    if file.suffix.lower() != ".zip":
        return [_upload(origin, partial(read_bytes, file, limits.SUBMISSION_BYTES))]
    try:
        archive = zipfile.ZipFile(file)  # open for as long as its uploads are kept
    except DAMAGE as error:
        return [_refused(origin, getattr(error, "strerror", None) or "the archive is corrupt or was cut short")]
    return _from_zip(archive, origin, nested=False)


def _from_zip(archive: zipfile.ZipFile, origin: str, nested: bool) -> list[Upload]:
    members = archive.infolist()
    if len(members) > (100 if nested else limits.SUBMISSIONS):
        return [_refused(origin, "the archive holds too many files")]
    uploads = []
    for member, name in zip(members, _member_names(members), strict=True):
        if name.endswith("/") or _is_clutter(name):
            continue
        read = partial(unpack, archive, member, f"{origin}/{name}", limits.SUBMISSION_BYTES)
        if name.lower().endswith(".zip") and not nested:  # a student zipped their own paper
            uploads += _from_inner_zip(read, f"{origin}/{name}")
        else:
            uploads.append(_upload(f"{origin}/{name}", read))
    return uploads or [_refused(origin, "the archive holds no files")]


def _from_inner_zip(read: Callable[[], bytes], origin: str) -> list[Upload]:
    def read_again(index: int) -> bytes:  # rather than keep every student's archive in memory
        return _from_zip(open_zip(read(), origin), origin, nested=True)[index].read()

    try:
        inside = _from_zip(open_zip(read(), origin), origin, nested=True)
    except TracerError as error:
        return [_refused(origin, str(error).removeprefix(f"{origin}: "))]
    return [msgspec.structs.replace(upload, read=partial(read_again, i)) for i, upload in enumerate(inside)]


def _member_names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in its own code page, which `zipfile` takes for cp437. Together they show which."""
    names = [member.filename for member in members]
    legacy = [i for i, member in enumerate(members) if not member.flag_bits & _UTF8_NAME and not names[i].isascii()]
    if legacy:
        with suppress(ValueError):  # a garbled name still identifies its file
            raw = b"\n".join(names[i].replace("\n", " ").encode("cp437") for i in legacy)
            for i, name in zip(legacy, decode(raw, "", among=("utf-8", "cp866", "gb18030")).split("\n"), strict=True):
                names[i] = name
    return [name.replace("\\", "/") for name in names]


def _refused(origin: str, cause: str) -> Upload:
    def read() -> bytes:
        raise TracerError(f"{origin}: {cause}")

    return _upload(origin, read)


def _upload(origin: str, read: Callable[[], bytes]) -> Upload:
    # macOS takes й apart, and a name on disk need not be text at all.
    origin = "".join(char if char.isprintable() else " " for char in unicodedata.normalize("NFC", origin))
    parts = origin.split("/")
    for depth, part in enumerate(parts, 1):  # from the outside in: the LMS named those, the student the rest
        short = part[:300]
        found = re.fullmatch(_MOODLE, short)
        kind: Literal["user", "participant"] = "participant" if found else "user"
        if not found and (depth == len(parts) or part.lower().endswith(".zip")):
            found = re.fullmatch(_CANVAS, short)
        if found:
            filename = found["file"] if depth == len(parts) and found["file"] else parts[-1]
            return Upload(
                origin, filename, read, found["student"], found["id"], kind, bool(found.groupdict().get("late"))
            )
    return Upload(origin, parts[-1], read)
