"""Writing results without harming what is already there."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from tracer.errors import TracerError

_NAME_BYTES = 120  # of the 255 that file systems allow, leaving room for an id and an extension
_RESERVED = r"(?i)(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(\..*)?"


def write_files(files: Mapping[Path, bytes], inputs: Collection[Path] = ()) -> None:
    """Write all of the files or none, and never over one of `inputs`: drafts first, then a quick round of renames."""
    protected = {_identity(source) for source in inputs} - {None}
    targets = {path: Path(os.path.realpath(path)) for path in files}  # a link stays, and its target changes
    for path, target in targets.items():
        if _identity(target) in protected:
            raise TracerError(f"{path}: this file is an input, and would be overwritten; choose another name")
    drafts: dict[Path, Path] = {}
    folders: list[Path] = []
    try:
        for path, content in files.items():
            with _naming(path):
                if _is_stream(path):
                    with path.open("ab") as stream:
                        stream.write(content)
                else:
                    _draft(targets[path], content, drafts, folders)
        _rename(drafts)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
        for folder in reversed(folders):
            with suppress(OSError):  # only those that a failure has left empty
                folder.rmdir()


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):  # writing will name the cause
        if path.is_file():
            return path.stat().st_dev, path.stat().st_ino
    return None


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        advice = "; close it if it is open in another program" if isinstance(error, PermissionError) else ""
        raise TracerError(f"{path}: cannot be written: {error.strerror}{advice}") from None


def _is_stream(path: Path) -> bool:
    """/dev/stdout counts even when the shell has sent it to a file."""
    return bool(re.match(r"/dev/(stdout|stderr|fd/)", path.as_posix())) or (path.exists() and not path.is_file())


def _draft(path: Path, content: bytes, drafts: dict[Path, Path], folders: list[Path]) -> None:
    if not path.parent.is_dir():
        folders += reversed([folder for folder in path.parents if not folder.exists()])
        path.parent.mkdir(parents=True)
    draft = path.with_name(f".tracer-{os.urandom(6).hex()}.tmp")  # not tempfile, whose files only their owner may read
    drafts[draft] = path
    draft.write_bytes(content)
    with suppress(OSError):
        draft.chmod(path.stat().st_mode)


def _rename(drafts: dict[Path, Path]) -> None:
    """Ctrl-C waits until every draft is in its place."""
    try:
        for draft, path in list(drafts.items()):
            with _naming(path):
                draft.replace(path)
            del drafts[draft]
    except KeyboardInterrupt:
        _rename({draft: path for draft, path in drafts.items() if draft.exists()})
        raise


def safe_name(text: str) -> str:
    """A file name that Windows, macOS and Linux all accept. Different texts may give the same one."""
    name = re.sub(r"[^\w.-]+", "_", unicodedata.normalize("NFC", text)).strip("._-")
    name = name.encode()[:_NAME_BYTES].decode(errors="ignore").rstrip("._") or "unnamed"
    return f"_{name}" if re.fullmatch(_RESERVED, name) else name


def unique_names(texts: Iterable[str]) -> list[str]:
    """A safe name for each, numbered where two would be the same on a disk that ignores case."""
    taken: dict[str, str] = {}
    for text in texts:
        names = (safe_name(text) + f"-{number}" * (number > 1) for number in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken[name.casefold()] = name
    return list(taken.values())
