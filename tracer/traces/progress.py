"""How long work reports that it is alive. The command line supplies a bar; the library stays silent."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

_Item = TypeVar("_Item")


class Progress(Protocol):
    def __call__(self, items: Iterable[_Item], label: str, /) -> Iterable[_Item]: ...


def silently(items: Iterable[_Item], label: str, /) -> Iterable[_Item]:
    return items
