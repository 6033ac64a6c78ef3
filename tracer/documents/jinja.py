"""The one Jinja environment, for narratives and formats alike."""

from functools import cache
from importlib import import_module
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined


def search_path(overrides: Path | None) -> list[Path]:
    """The folders that hold templates and words: the user's first."""
    own = Path(import_module("tracer.templates").__path__[0])
    return [own] if overrides is None else [overrides, own]


@cache
def environment(overrides: Path | None = None) -> Environment:
    return Environment(
        loader=FileSystemLoader(search_path(overrides), encoding="utf-8-sig"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        bytecode_cache=FileSystemBytecodeCache(),  # compiling would cost more than the rest of a run
    )
