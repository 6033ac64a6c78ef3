"""An exam's folder: the stored problems, and exam.json, which says who has which."""

from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from tracer.errors import TracerError
from tracer.files.rosters import Roster, Student
from tracer.files.sheets import read_bytes
from tracer.problems.problem import Language, Problem
from tracer.traces.loading import Settings, load

FORMAT = 1
MANIFEST = "exam.json"


class Seat(Struct, frozen=True):
    variant: int
    student: Student | None = None


class Recipe(Struct, frozen=True):
    """What a question's stored problems were made from, as JSON values."""

    binding: dict[str, Any]  # a change to these would change the data or the answer
    free: dict[str, Any]  # a change to these is carried into the stored problems


class Manifest(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    title: str = ""
    language: Language = "en"
    questions: tuple[str, ...] = ()
    seats: tuple[Seat, ...] = ()
    former_seats: tuple[Seat, ...] = ()  # no longer listed, though their papers may be out
    roster_header: tuple[str, ...] | None = None
    points_row: bool = False
    recipes: dict[str, Recipe] = {}  # of every question ever set
    formats: tuple[str, ...] = ()  # all that were asked for so far
    solutions: bool = False
    printouts: dict[str, str] = {}  # the files written under handout/ and key/, with their digests

    @property
    def variants(self) -> list[int]:
        return sorted({seat.variant for seat in self.seats})

    @property
    def issued(self) -> list[int]:
        """Every variant that a paper may come back with."""
        return sorted({seat.variant for seat in (*self.seats, *self.former_seats)})

    @property
    def roster(self) -> Roster | None:
        if self.roster_header is None:
            return None
        students = (
            msgspec.structs.replace(seat.student, variant=str(seat.variant)) for seat in self.seats if seat.student
        )
        return Roster(self.roster_header, tuple(students), self.points_row)

    def encoded(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


def read_manifest(folder: Path) -> Manifest | None:
    path = folder / MANIFEST
    if not path.is_file():
        return None
    data = read_bytes(path).removeprefix(b"\xef\xbb\xbf")
    try:
        if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
            raise TracerError(f"{path}: this exam was made by a later release of tracer; upgrade to open it")
        return msgspec.json.decode(data, type=Manifest)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise TracerError(f"{path}: this file is damaged: {error}") from None


class _Versioned(Struct):
    format: int


def problem_path(folder: Path, variant: int, question: str) -> Path:
    return folder / "problems" / f"{variant}-{question}.toml"


def stored_variants(folder: Path, question: str) -> list[int]:
    names = (path.name.removesuffix(f"-{question}.toml") for path in (folder / "problems").glob(f"*-{question}.toml"))
    return sorted(int(name) for name in names if name.isdecimal() and name == str(int(name)))


def stored_problem(folder: Path, variant: int, question: str) -> Problem:
    return load(problem_path(folder, variant, question), {})


def problem_text(settings: Settings) -> bytes:
    """TOML, with each list on one line as a person would write it."""
    import tomli_w

    def written(value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(written, value))}]"
        if isinstance(value, dict):
            return f"{{ {', '.join(f'{written(key)} = {written(item)}' for key, item in value.items())} }}"
        return str(value) if isinstance(value, Decimal) or type(value) is int else tomli_w.dumps({"v": value})[4:-1]

    return "".join(f"{key} = {written(value)}\n" for key, value in settings.items()).encode()
