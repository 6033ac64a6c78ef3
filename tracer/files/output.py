"""Writing results without harming what is already there."""

import os
import re
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from tracer.errors import TracerError

_NAME_BYTES = 120  # of the 255 that file systems allow, leaving room for an id and an extension
_RESERVED = r"(?i)(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(\..*)?"


def write_files(files: Mapping[Path, bytes], inputs: Collection[Path] = ()) -> None:
    """Write none of the files if any would replace an input."""
    for path in files:
        _refuse_input(path, inputs)
    for path, content in files.items():
        write_file(path, content)


def _refuse_input(path: Path, inputs: Collection[Path]) -> None:
    with suppress(OSError):  # writing will name the cause
        target = Path(os.path.realpath(path))
        if target.is_file() and any(source.exists() and target.samefile(source) for source in inputs):
            raise TracerError(f"{path}: this file is an input, and would be overwritten; choose another name")


def write_file(path: Path, content: bytes, inputs: Collection[Path] = ()) -> None:
    """Write all of `content` or nothing, and never over one of `inputs`."""
    _refuse_input(path, inputs)
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
        else:
            _replace(Path(os.path.realpath(path)), content)  # a link stays, and its target changes
    except BrokenPipeError:
        raise
    except OSError as error:
        advice = "; close it if it is open in another program" if isinstance(error, PermissionError) else ""
        raise TracerError(f"{path}: cannot be written: {error.strerror}{advice}") from None


def _is_stream(path: Path) -> bool:
    """/dev/stdout counts even when the shell has sent it to a file."""
    return bool(re.match(r"/dev/(stdout|stderr|fd/)", path.as_posix())) or (path.exists() and not path.is_file())


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".tracer-{os.urandom(6).hex()}.tmp")  # not tempfile, whose files only their owner may read
    try:
        draft.write_bytes(content)
        with suppress(OSError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def safe_name(text: str) -> str:
    """A file name that Windows, macOS and Linux all accept. Different texts may give the same one."""
    name = re.sub(r"[^\w.-]+", "_", unicodedata.normalize("NFC", text)).strip("._-")
    name = name.encode()[:_NAME_BYTES].decode(errors="ignore").rstrip("._") or "unnamed"
    return f"_{name}" if re.fullmatch(_RESERVED, name) else name
