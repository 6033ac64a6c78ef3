"""Readers of a problem's keys. Each takes what the user wrote and the data, and returns the checked value."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import numpy as np
from msgspec import Struct

from tracer.errors import TracerError
from tracer.maths.grid import Ints, Vector
from tracer.maths.numbers import Number, compare
from tracer.maths.parsing import to_number


class Shape(Struct, frozen=True):
    """What the readers know of the data."""

    objects: int = 0
    features: int = 0
    names: tuple[str, ...] = ()


Reader = Callable[[Any, Shape], Any]


def spelled(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # Python refuses to write out a whole number of thousands of digits
        raise TracerError("the number is too long") from None


def shown(value: object) -> str:
    text = f'"{value}"' if isinstance(value, str) else str(value).lower() if isinstance(value, bool) else spelled(value)
    text = re.sub(r"\s*\n\s*", " ", re.sub(r"Decimal\('([^']*)'\)", r"\1", text[:200]))
    return text if len(text) <= 60 else text[:57] + "..."


def suggestion(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    choices = sorted(known)
    nearest = get_close_matches(word.lower()[:60], choices, n=1)
    return f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(choices)}"


def text(value: Any, shape: Shape) -> str:
    if isinstance(value, list | dict | bool):
        raise TracerError(f"expected text in quotes, not {shown(value)}")
    return spelled(value)


def printable(value: Any, shape: Shape) -> str:
    """Text for a document: what no encoding can write becomes a question mark."""
    return text(value, shape).encode(errors="replace").decode()


def flag(value: Any, shape: Shape) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TracerError(f"expected true or false, not {shown(value)}")
    return bool(value)


def whole(low: int, high: int | None = None) -> Reader:
    def read(value: Any, shape: Shape) -> int:
        number = to_number(value)
        if not isinstance(number, int) or number < low or (high is not None and number > high):
            bounds = f"of at least {low}" if high is None else f"from {low} to {high}"
            raise TracerError(f"expected a whole number {bounds}, not {shown(value)}")
        return number

    return read


def at_least(low: int, *, strictly: bool = False, at_most: int | None = None) -> Reader:
    def read(value: Any, shape: Shape) -> Number:
        number = to_number(value)
        if compare(number, low) < strictly:
            raise TracerError(f"must be {'above' if strictly else 'at least'} {low}, not {shown(value)}")
        if at_most is not None and compare(number, at_most) > 0:
            raise TracerError(f"must be at most {at_most}, not {shown(value)}")
        return number

    return read


positive = at_least(0, strictly=True)
not_negative = at_least(0)


def one_of(choices: Collection[str], spellings: Mapping[str, str] | None = None) -> Reader:
    """A word in any letter case, with or without its hyphens and spaces, or one of its usual other spellings."""

    def plain(word: str) -> str:
        return re.sub(r"[\s_\-−–'’]", "", unicodedata.normalize("NFKC", word).lower())

    def read(value: Any, shape: Shape) -> str:
        known = {plain(word): meaning for word, meaning in {**(spellings or {}), **{c: c for c in choices}}.items()}
        if plain(spelled(value)) not in known:
            raise TracerError(f"{shown(value)} is not known: {suggestion(str(value), choices)}")
        return known[plain(str(value))]

    return read


def items(value: Any, count: int | None = None, each: str = "") -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple | range) or not len(value):
        raise TracerError(f"expected a list in square brackets, not {shown(value)}")
    if count is not None and len(value) != count:
        raise TracerError(f"expected {count} values, one for each {each}, but found {len(value)}")
    return list(value)


def one_or_more(value: Any) -> list[Any]:
    return items(value) if isinstance(value, list | tuple | range | np.ndarray) else [value]


def list_of(reader: Reader) -> Reader:
    return lambda value, shape: tuple(reader(item, shape) for item in items(value))


def class_count(value: Any, shape: Shape) -> int:
    count: int = whole(1)(value, shape)
    if count > shape.objects:
        raise TracerError(f"{count} classes need at least {count} objects, but there are {shape.objects}")
    return count


def an_object(value: Any, shape: Shape) -> int:
    """An object's number, from 1, or its name."""
    if isinstance(value, str) and shape.names.count(value) == 1:
        return shape.names.index(value) + 1
    try:
        number: int = whole(1, shape.objects)(value, shape)
    except TracerError:
        raise TracerError(f"{shown(value)} is no object: they are numbered from 1 to {shape.objects}") from None
    return number


def one_object(value: Any, shape: Shape) -> int:
    return an_object(items(one_or_more(value), 1, "start")[0], shape)


def objects(value: Any, shape: Shape) -> tuple[int, ...]:
    numbers = [an_object(item, shape) for item in one_or_more(value)]
    if len(set(numbers)) < len(numbers):
        raise TracerError(f"object {np.bincount(numbers).argmax()} is listed more than once")
    return tuple(numbers)


def every_object(value: Any, shape: Shape) -> tuple[int, ...]:
    return objects(items(value, shape.objects, "object"), shape)


def vector(value: Any, shape: Shape) -> Vector:
    return tuple(map(to_number, items(one_or_more(value), shape.features, "feature")))


class Partition(Struct, frozen=True):
    """Given classes, numbered from 1, and what the user called them."""

    labels: Ints
    names: tuple[str, ...]


def partition(value: Any, shape: Shape) -> Partition:
    """Whole numbers keep their order; other labels are numbered as they first appear."""
    written = [printable(item, shape) for item in items(value, shape.objects, "object")]
    meanings = {label: _label(label.strip()) for label in set(written)}
    given = [meanings[label] for label in written]
    names = list(dict.fromkeys(given))
    if missing := [name for name in names if name in ("", "nan", "None")]:
        raise TracerError(f"object {given.index(missing[0]) + 1} has no class")
    if all(re.fullmatch(_WHOLE, name) for name in names):
        names.sort(key=int)
    numbers = {name: number for number, name in enumerate(names, 1)}
    labels = np.array([numbers[name] for name in given], dtype=np.intp)
    labels.flags.writeable = False
    return Partition(labels, tuple(names))


_WHOLE = r"([-+]?\d{1,18})(\.0+)?"


def _label(written: str) -> str:
    """1, 1.0 and 01 are one class."""
    number = re.fullmatch(_WHOLE, written)
    return str(int(number[1])) if number else written


def read_keys(given: Mapping[str, Any], readers: Mapping[str, Reader], shape: Shape) -> dict[str, Any]:
    """Read the given keys that have a reader; a message names the key."""
    values = {}
    for key in given:
        if key in readers:
            try:
                values[key] = readers[key](given[key], shape)
            except TracerError as error:
                raise TracerError(f"`{key}`: {error}") from None
    return values


def refuse_unknown(given: Iterable[str], known: Collection[str], place: str = "") -> None:
    for key in given:
        if key not in known:
            raise TracerError(f"unknown key `{key}`{place}: {suggestion(key, known)}")
