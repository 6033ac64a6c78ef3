"""The worked examples that install with the package."""

import tomllib
from importlib.resources import files
from pathlib import Path

from tracer.errors import TracerError
from tracer.problems.keys import suggestion


def _examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(str(files("tracer.worked_examples"))).glob("*.toml"))}


def listing() -> str:
    titles = {name: tomllib.loads(path.read_text("utf-8"))["title"] for name, path in _examples().items()}
    width = max(map(len, titles))
    return "".join(f"{name:{width}}  {title}\n" for name, title in titles.items())


def text_of(name: str) -> str:
    """An example by its name; a method's name gives that method's first."""
    examples, name = _examples(), name.lower().removesuffix(".toml")
    starting = sorted((each for each in examples if each.startswith(f"{name}-")), key=lambda each: "-six-" not in each)
    if name not in examples and not starting:
        raise TracerError(f'there is no example "{name}": {suggestion(name, examples)}')
    return examples[name if name in examples else starting[0]].read_text("utf-8")
