"""The teacher's last word: a TOML file with a section for each paper, which regrading reads and never rewrites."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, field

from tracer.checking.alignment import Place
from tracer.checking.paper import Entry, TableKey, entry
from tracer.errors import TracerError
from tracer.files.settings import read_toml
from tracer.maths.numbers import Number
from tracer.problems import keys
from tracer.traces.loading import blaming

Ruling = Entry | Literal["right", "wrong"]
"""What a cell says, which is then marked like any other; or the verdict itself."""

_KEY = re.compile(
    r"(?:(?P<question>[\w-]+)\.)??(?:score|(?P<round>\d{1,4})\.(?P<table>\w+)\.(?P<row>[1-9]\d{0,3})\.(?P<column>[1-9]\d{0,3}))"
)


class Rulings(Struct):
    cells: dict[TableKey, dict[Place, Ruling]] = field(default_factory=dict)
    score: Number | None = None


NO_RULINGS = Rulings()
Overrides = dict[str, dict[str, Rulings]]
"""By paper, then by question. A lone problem, and an exam's total, is the question ""."""


def cell_key(question: str, round: int, table: str, place: Place) -> str:
    return ".".join(map(str, [*[question] * bool(question), round, table, place[0] + 1, place[1] + 1]))


def read_overrides(path: Path) -> Overrides:
    overrides: Overrides = {}
    for paper, section in read_toml(path).items():
        with blaming(f"{path}, [{paper}]"):
            if not isinstance(section, dict):
                raise TracerError('expected a section such as ["ivanov.xlsx"]')
            for key, value in _flat(section):
                _take(overrides.setdefault(paper, {}), key, value)
    return overrides


def _flat(section: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads a key with dots as nested tables unless it is in quotes."""
    for key, value in section.items():
        yield from _flat(value, f"{above}{key}.") if isinstance(value, dict) else [(above + key, value)]


def _take(questions: dict[str, Rulings], key: str, value: Any) -> None:
    found = _KEY.fullmatch(key)
    if found is None:
        raise TracerError(f"`{key}` is neither `score` nor a cell such as 1.d.2.5; put a file's name in quotes")
    rulings = questions.setdefault(found["question"] or "", Rulings())
    if found["round"] is None:
        rulings.score = keys.read_keys({key: value}, {key: keys.not_negative}, keys.Shape())[key]
        return
    ruling = value if value in ("right", "wrong") else entry(value)
    if ruling is None or (isinstance(ruling, Entry) and ruling.number is None):
        raise TracerError(f'`{key}`: expected a number, "right" or "wrong", not {keys.shown(value)}')
    place = int(found["row"]) - 1, int(found["column"]) - 1
    rulings.cells.setdefault((int(found["round"]), found["table"]), {})[place] = ruling
