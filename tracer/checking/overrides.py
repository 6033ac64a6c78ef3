"""The teacher's last word: a TOML file with a section for each paper, which regrading reads and never rewrites."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, field

from tracer.checking.paper import Entry, Place, TableKey, entry
from tracer.errors import TracerError
from tracer.files.settings import read_toml
from tracer.maths.numbers import Number
from tracer.problems import keys
from tracer.traces.loading import blaming

Ruling = Entry | Literal["right", "wrong"]
"""What a cell says, which is then marked like any other; or the verdict itself."""

_KEY = re.compile(
    r"(?:(?P<question>[\w-]+)\.)??"
    r"(?:score|(?P<round>\d{1,4})\.(?P<table>\w+)\.(?P<row>[1-9]\d{0,3})\.(?P<column>[1-9]\d{0,3}))"
)
_PREFACE = """\
# Your last word on any paper. Checking into this folder again reads this file, and never changes it.
# Under a file's or a student's name, give what a cell says, a verdict, the score, or whose paper it is:
#   ["paper.xlsx"]
#   "1.d.2.5" = "1/2"       # round 1, table d, row 2, column 5; in an exam, "q1.1.d.2.5"
#   "2.N.1.1" = "right"     # or "wrong"
#   score = 9               # in an exam also one question's: q1.score
#   student = "007"         # an id or a name from the roster
"""


class Rulings(Struct):
    cells: dict[TableKey, dict[Place, Ruling]] = field(default_factory=dict)
    score: Number | None = None


class Section(Struct):
    """The overrides for one paper. A lone problem, and an exam's total, is the question ""."""

    questions: dict[str, Rulings] = field(default_factory=dict)
    student: str | None = None

    @property
    def score(self) -> Number | None:
        return self.questions.get("", Rulings()).score


def cell_key(question: str, round: int, table: str, place: Place) -> str:
    return ".".join(map(str, [*[question] * bool(question), round, table, place[0] + 1, place[1] + 1]))


def overrides_to_fill(review: Mapping[str, Iterable[tuple[str, str]]]) -> str:
    """A file that changes nothing yet, with a line to complete for each paper's cells and what they say."""
    lines = [_PREFACE]
    for origin, cells in review.items():
        lines.append(f"[{json.dumps(origin, ensure_ascii=False)}]")
        lines += [*(f'# "{key}" = "right"   # it says: {text}' for key, text in cells), ""]
    return "\n".join(lines)


def read_overrides(path: Path) -> dict[str, Section]:
    sections: dict[str, Section] = {}
    for paper, values in read_toml(path).items():
        with blaming(f"{path}, [{paper}]"):
            if not isinstance(values, dict):
                raise TracerError('expected a section such as ["ivanov.xlsx"]')
            for key, value in _flat(values):
                _take(sections.setdefault(paper, Section()), key, value)
    return sections


def _flat(values: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads a key with dots as nested tables unless it is in quotes."""
    for key, value in values.items():
        yield from _flat(value, f"{above}{key}.") if isinstance(value, dict) else [(above + key, value)]


def _take(section: Section, key: str, value: Any) -> None:
    if key == "student":
        section.student = str(value)
        return
    found = _KEY.fullmatch(key)
    if found is None:
        raise TracerError(f"`{key}` is not `score`, `student` or a cell such as 1.d.2.5; put a file's name in quotes")
    rulings = section.questions.setdefault(found["question"] or "", Rulings())
    if found["round"] is None:
        rulings.score = keys.read_keys({key: value}, {key: keys.not_negative}, keys.Shape())[key]
        return
    ruling = value if value in ("right", "wrong") else entry(value)
    if ruling is None or (isinstance(ruling, Entry) and ruling.number is None):
        raise TracerError(f'`{key}`: expected a number, "right" or "wrong", not {keys.shown(value)}')
    place = int(found["row"]) - 1, int(found["column"]) - 1
    rulings.cells.setdefault((int(found["round"]), found["table"]), {})[place] = ruling
