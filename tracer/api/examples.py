"""The worked examples that install with the package."""

import tomllib
from importlib.resources import files
from pathlib import Path

from tracer import methods
from tracer.errors import TracerError
from tracer.problems.keys import suggestion


def _examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(str(files("tracer.worked_examples"))).glob("*.toml"))}


def listing() -> str:
    titles = {name: tomllib.loads(path.read_text("utf-8"))["title"] for name, path in _examples().items()}
    width = max(map(len, titles))
    return "".join(f"{name:{width}}  {title}\n" for name, title in titles.items())


def text_of(name: str) -> str:
    """An example by its name; a method's name gives one of that method's."""
    texts = {each: path.read_text("utf-8") for each, path in _examples().items()}
    name = name.lower().removesuffix(".toml")
    of_method = [each for each, text in texts.items() if each.startswith(name) and f'method = "{name}"' in text]
    if name not in texts and not of_method:
        raise TracerError(f'there is no example "{name}": {suggestion(name, [*texts, *methods.NAMES])}')
    return texts[name if name in texts else min(of_method, key=lambda each: "-six-" not in each)]
