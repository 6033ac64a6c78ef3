"""An exam file, checked."""

import re
from pathlib import Path
from typing import Any

from msgspec import Struct

from tracer import limits
from tracer.errors import TracerError
from tracer.files.rosters import Roster, read_roster
from tracer.files.settings import read_toml
from tracer.problems import keys
from tracer.problems.keys import Reader, Shape
from tracer.problems.problem import Language
from tracer.traces.loading import DATA_KEYS, LANGUAGE, Settings, blaming

_MOST_QUESTIONS = 50


class Random(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What data to draw, and how much work it must make."""

    objects: int
    dimensions: int = 2
    range: tuple[int, int] = (0, 9)
    decimals: int = 0
    matrix: bool = False
    rounds: int | None = None
    classes: int | None = None
    centers: str | None = None


class Question(Struct, frozen=True):
    id: str
    settings: Settings  # the problem's keys
    random: Random | None


class Plan(Struct, frozen=True, kw_only=True):
    path: Path
    questions: tuple[Question, ...]
    seed: str = ""
    variants: int | None = None
    roster: Roster | None = None
    inputs: tuple[Path, ...] = ()
    title: str = ""
    language: Language | None = None
    course: str = ""
    author: str = ""
    date: str = ""


def _range(value: Any, shape: Shape) -> tuple[int, int]:
    low, high = (keys.whole(-(10**6), 10**6)(end, shape) for end in keys.items(value, 2, "end"))
    if low >= high:
        raise TracerError("the first end must be below the second")
    return low, high


_RANDOM: dict[str, Reader] = {
    "objects": keys.whole(2, limits.DRAWN_OBJECTS),
    "dimensions": keys.whole(1, 20),
    "range": _range,
    "decimals": keys.whole(0, 3),
    "matrix": keys.flag,
    "rounds": keys.whole(1),
    "classes": keys.whole(1),
    "centers": keys.one_of(("whole", "halves"), {"integer": "whole", "half": "halves"}),
}
_EXAM: dict[str, Reader] = {
    **dict.fromkeys(("title", "course", "author", "date"), keys.printable),
    **dict.fromkeys(("seed", "roster", "encoding"), keys.text),
    "variants": keys.whole(1, limits.VARIANTS),
    "language": LANGUAGE,
}


def read_plan(path: Path) -> Plan:
    settings = read_toml(path)
    with blaming(str(path)):
        keys.refuse_unknown(settings, {*_EXAM, "question"})
        values = keys.read_keys(settings, _EXAM, Shape())
        if "variants" not in values and "roster" not in values:
            raise TracerError("give the number of `variants`, or a `roster`")
        questions = _questions(settings.get("question"))
        if "seed" not in values and any(question.random for question in questions):
            raise TracerError("give a `seed`, any number that the students cannot guess")
        encoding, inputs = values.pop("encoding", None), [path]
        if "roster" in values:
            inputs.append(path.parent / values["roster"])
            values["roster"] = read_roster(inputs[-1], encoding)
        return Plan(path=path, questions=questions, inputs=tuple(inputs), **values)


def _questions(tables: Any) -> tuple[Question, ...]:
    are_tables = isinstance(tables, list) and all(isinstance(table, dict) for table in tables)
    if not are_tables or not 0 < len(tables) <= _MOST_QUESTIONS:
        raise TracerError(f"give 1 to {_MOST_QUESTIONS} questions, each under [[question]]")
    questions: dict[str, Question] = {}
    for number, table in enumerate(tables, 1):
        with blaming(f"question {number}"):
            question = _question(dict(table), f"q{number}")
            if questions.setdefault(question.id.lower(), question) is not question:
                raise TracerError(f'another question has the `id` "{question.id}"')
    return tuple(questions.values())


def _question(settings: Settings, default_id: str) -> Question:
    name, random = str(settings.pop("id", default_id)), settings.pop("random", None)
    if not re.fullmatch(r"\w[\w-]{0,30}", name):
        raise TracerError(
            f"`id`: {keys.shown(name)} is part of file names, so it takes up to 31 letters, digits, - and _"
        )
    if (random is None) != any(key in settings for key in DATA_KEYS):
        raise TracerError("give either `random`, or data of its own as `points`, `distances` or `data`")
    if random is None:
        return Question(name, settings, None)
    return Question(name, settings, _random(random if isinstance(random, dict) else {}))


def _random(table: Settings) -> Random:
    keys.refuse_unknown(table, _RANDOM, " in `random`")
    if "objects" not in table:
        raise TracerError("`random` needs the number of objects, as in random = { objects = 8 }")
    with blaming("in `random`"):
        return Random(**keys.read_keys(table, _RANDOM, Shape()))
