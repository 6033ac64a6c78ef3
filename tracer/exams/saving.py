"""Bringing an exam's folder up to date, so that nothing stale stays in it and nothing of the teacher's is lost."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from tracer.errors import TracerError
from tracer.exams.folder import MANIFEST, Manifest
from tracer.exams.making import Exam
from tracer.files.output import write_files
from tracer.files.sheets import read_bytes

_PRINTED = ("handout", "key")


def save(exam: Exam, manifest: Manifest, printouts: Mapping[str, bytes]) -> Manifest:
    """`printouts` go by their paths within the folder. All is written, or nothing."""
    folder, digests = exam.folder, {name: _digest(content) for name, content in printouts.items()}
    found = _found(folder, [*manifest.printouts, *printouts])
    stale = {name: digest for name, digest in found.items() if name not in printouts}
    edited = [folder / name for name in found if found[name] not in (manifest.printouts.get(name), digests.get(name))]
    fresh = {folder / name: content for name, content in printouts.items() if found.get(name) != digests[name]}

    # The stale ones stay listed, so that if this run is cut short the next still removes them.
    manifest = replace(manifest, printouts=digests | stale)
    copies = _set_aside(folder, [*exam.replaced, *edited])
    write_files({**copies, **exam.files, **fresh, folder / MANIFEST: manifest.encoded()}, exam.inputs)
    for name in stale:
        _remove(folder / name)
    return manifest


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _found(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """The digests of those that exist. A damaged manifest must not lead outside the printed folders."""
    inside = {name for name in names if name.split("/")[0] in _PRINTED and ".." not in Path(name).parts}
    return {name: _digest(read_bytes(folder / name)) for name in sorted(inside) if (folder / name).is_file()}


def _set_aside(folder: Path, paths: list[Path]) -> dict[Path, bytes]:
    """Copies, in a numbered folder for each run that needs one."""
    place = next(place for number in count(1) if not (place := folder / "replaced" / str(number)).exists())
    return {place / path.relative_to(folder): read_bytes(path) for path in paths}


def _remove(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise TracerError(f"{path}: this file is out of date, and cannot be removed: {error.strerror}") from None
