"""What the commands share: options, a problem's keys given as options, output and progress."""

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from tracer.errors import TracerError

if TYPE_CHECKING:
    from tracer.api.printable import Printable
    from tracer.api.worksheets import Worksheet

_Command = TypeVar("_Command", bound=Callable[..., None])
_Item = TypeVar("_Item")

WITH_KEYS = {"ignore_unknown_options": True}
_SWITCHES = ("transpose", "header", "matrix", "marks")
_TEXTS = ("title", "source", "note", "delimiter", "decimal", "sheet", "encoding", "data")
_PATIENCE = 0.5  # seconds before a progress bar is worth showing


def page_options(command: _Command) -> _Command:
    for option in reversed(
        [
            click.option("--lang", metavar="en|ru|zh", help="The language; by default the problem's own."),
            click.option("--templates", metavar="DIR", help="A folder whose files replace any template or wording."),
            click.option("--title", help="The document's title."),
            click.option("--course", help="Printed under the title, like --author and --date."),
            click.option("--author"),
            click.option("--date"),
        ]
    ):
        command = option(command)
    return command


def output_options(formats: str) -> Callable[[_Command], _Command]:
    def add(command: _Command) -> _Command:
        command = click.option("--format", metavar="FORMAT", help=f"{formats}; by default from the extension of -o.")(
            command
        )
        return click.option("-o", "--output", type=Path, metavar="FILE", help="By default, standard output.")(command)

    return add


def split_arguments(arguments: Sequence[str]) -> tuple[list[Path], dict[str, Any]]:
    """The files, and the problem's keys among them: `--k 3`, `--max-spread=1.5`, `--transpose`, `--no-marks`."""
    files: list[Path] = []
    keys: dict[str, Any] = {}
    waiting = list(arguments)
    while waiting:
        argument = waiting.pop(0)
        if not re.match(r"--?[A-Za-z]", argument):
            files.append(Path(argument))
            continue
        name, equals, text = argument.lstrip("-").partition("=")
        name = name.replace("-", "_")
        if not equals and name.removeprefix("no_") in _SWITCHES and waiting[:1] not in (["true"], ["false"]):
            keys[name.removeprefix("no_")] = not name.startswith("no_")
        elif equals or waiting:
            text = text if equals else waiting.pop(0)
            keys[name] = text if name in _TEXTS else value_of(text, argument)
        else:
            raise TracerError(f"{argument} is not an option of this command; as a problem's key it needs a value")
    if not files:
        raise TracerError("name a problem file or a data file; `tracer example` lists some to start from")
    return files, keys


def value_of(text: str, option: str) -> Any:
    """A TOML array or table, a list with commas, true or false, or else text, which each key reads in its own way."""
    if text.lstrip().startswith(("[", "{")):
        import tomllib

        try:
            return tomllib.loads(f"value = {text}", parse_float=Decimal)["value"]
        except (ValueError, ArithmeticError, RecursionError):
            raise TracerError(f"{option}: {text[:60]} is not a TOML array, such as [[1, 1], [1, 5]]") from None
    items = [{"true": True, "false": False}.get(item.strip(), item.strip()) for item in text.split(",")]
    return items if len(items) > 1 else items[0]


def deliver(result: "Printable | Worksheet", output: Path | None, format: str | None, **options: Any) -> None:
    if output is not None and str(output) != "-":
        result.save(output, format, **options)
    else:
        emit(result.render(format or "text", **options))


def emit(content: str | bytes) -> None:
    if isinstance(content, str):
        sys.stdout.write(content)
    elif sys.stdout.isatty():
        raise TracerError("this format is not text: name a file with -o")
    else:
        sys.stdout.buffer.write(content)


def progress(items: Iterable[_Item], label: str, /) -> Iterable[_Item]:
    return _with_bar(items, label) if sys.stderr.isatty() else items


def _with_bar(items: Iterable[_Item], label: str) -> Iterator[_Item]:
    rest, done, start = iter(items), 0, time.monotonic()
    for item in rest:
        yield item
        done += 1
        if time.monotonic() - start > _PATIENCE:
            break
    else:
        return
    length = len(items) if isinstance(items, Sequence) else None
    batch = max(done // 5, 1)  # about ten redraws a second
    with click.progressbar(rest, length, label, show_pos=True, file=sys.stderr, update_min_steps=batch) as bar:
        bar.update(done)
        yield from bar
