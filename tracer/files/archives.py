"""Zip files, read in memory and never trusted."""

import io
import zipfile
import zlib

from tracer.errors import TracerError

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)
"""What `zipfile` raises on a corrupt archive."""


def open_zip(data: bytes, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except DAMAGE:
        raise TracerError(f"{name}: the file is corrupt or was cut short") from None


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, limit: int) -> bytes:
    if member.file_size > limit:
        raise TracerError(f"{name}: the file is too large: the limit is {limit // 2**20} MB")
    if member.flag_bits & 1:
        raise TracerError(f"{name}: the file is encrypted; save it without a password")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # the others unpack without a bound
        raise TracerError(f"{name}: packed by an unusual method; unpack the archive first")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # a bare read() inflates everything, whatever size was declared
    except DAMAGE:
        raise TracerError(f"{name}: the file is corrupt or was cut short") from None
