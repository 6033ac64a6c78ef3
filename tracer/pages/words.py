"""The catalogue: templates/words/<language>/<topic>.toml, looked up as `topic.key`.

In an entry, `{name}` is a value, `$…$` a formula with `#name` values, `**…**` is bold, and `{n|one|many}` (in Russian
also `{n|one|few|many}`) is the form that suits the count n, or the length of the list n.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sized
from functools import cache
from pathlib import Path
from typing import Any

from tracer.documents.blocks import Inline, Strong, Text
from tracer.documents.jinja import search_path
from tracer.errors import TracerError
from tracer.files.settings import read_toml

_MARKUP = re.compile(r"(\$[^$]+\$|\*\*.+?\*\*|\{\w+(?:\|[^{}]*)?\})")


@cache
def _topic(language: str, topic: str, overrides: Path | None) -> dict[str, Any]:
    import tomllib

    *own, shipped = (folder / "words" / language / f"{topic}.toml" for folder in search_path(overrides))
    entries = tomllib.loads(shipped.read_text("utf-8")) if shipped.is_file() else {}
    return entries | (read_toml(own[0]) if own and own[0].is_file() else {})


@cache
def _pieces(entry: str) -> list[str]:
    return [piece for piece in _MARKUP.split(entry) if piece]


def plural(count: int, forms: list[str]) -> str:
    if len(forms) < 3:
        return forms[0 if count == 1 else -1]
    if count % 10 == 1 and count % 100 != 11:
        return forms[0]
    return forms[1 if 2 <= count % 10 <= 4 and not 12 <= count % 100 <= 14 else 2]


class Words:
    def __init__(self, language: str, overrides: Path | None = None) -> None:
        self.language, self._overrides = language, overrides

    def find(self, key: str) -> str | None:
        topic, _, name = key.partition(".")
        entry = _topic(self.language, topic, self._overrides).get(name)
        return None if entry is None else str(entry)

    def __getitem__(self, key: str) -> str:
        entry = self.find(key)
        if entry is None:
            raise TracerError(f"the words for {self.language} have no entry {key}")
        return entry

    def fill(
        self, key: str, values: Mapping[str, Any], text: Callable[[Any], Text], maths: Callable[[str], Inline]
    ) -> Text:
        """The entry with its values put in by `text`, and its formulas made by `maths`."""
        try:
            return self._fill(self[key], values, text, maths)
        except (LookupError, SyntaxError) as error:
            raise TracerError(f"the {self.language} wording of {key} is broken at {error}") from None

    def _fill(
        self, entry: str, values: Mapping[str, Any], text: Callable[[Any], Text], maths: Callable[[str], Inline]
    ) -> Text:
        parts: list[Inline] = []
        for piece in _pieces(entry):
            if piece[0] == "$" == piece[-1] and len(piece) > 2:
                parts.append(maths(piece[1:-1]))
            elif piece.startswith("**") and len(piece) > 4:
                inside = self._fill(piece[2:-2], values, text, maths)
                parts += [Strong(part) if isinstance(part, str) else part for part in inside]
            elif piece[0] == "{" and piece[-1] == "}":
                name, *forms = piece[1:-1].split("|")
                value = values[name]
                parts += [plural(len(value) if isinstance(value, Sized) else value, forms)] if forms else text(value)
            else:
                parts.append(piece)
        return merged(parts)


def joined(between: str, texts: Iterable[Text]) -> Text:
    return merged([part for text in texts for part in (between, *text)][1:])


def merged(parts: list[Inline]) -> Text:
    """Neighbouring runs of text become one, so that formats see whole words."""
    runs: list[Inline] = []
    for part in parts:
        if runs and isinstance(part, str) and isinstance(runs[-1], str):
            runs[-1] += part
        elif runs and isinstance(part, Strong) and isinstance(runs[-1], Strong):
            runs[-1] = Strong(runs[-1].text + part.text)
        elif part != "":
            runs.append(part)
    return tuple(runs)
