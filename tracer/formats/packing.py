"""Groups things that follow one another so that each group fits its room."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from tracer.documents.blocks import Text
from tracer.formats.characters import BREAK
from tracer.formats.measure import LINE
from tracer.formats.page import Page

T = TypeVar("T")

_WORD_END = re.compile(rf"(?<=[ {BREAK}，。；])")


def packed(things: Iterable[T], size: Callable[[T], float], room: float) -> list[list[T]]:
    """Consecutive groups that each fit in `room`; a thing that is too large is a group alone."""
    groups: list[list[T]] = []
    used = 0.0
    for thing in things:
        used += (own := size(thing))
        if not groups or used > room:
            groups.append([])
            used = own
        groups[-1].append(thing)
    return groups


def balanced(things: Sequence[T], size: Callable[[T], float], room: float) -> list[list[T]]:
    """As few groups as `packed` makes, but of like size, so that the last is no stump."""
    groups = packed(things, size, room)
    while len(groups) > 1 and room > 1 and len(tighter := packed(things, size, room := room - 1)) == len(groups):
        groups = tighter
    return groups


def passages(text: Text, page: Page, width: float, height: float) -> list[Text]:
    """Text in parts that each fit a box, even when their lines are ragged."""
    if page.depth(text, width) <= height:
        return [text]
    words = (word for inline in text for word in (_WORD_END.split(inline) if isinstance(inline, str) else [inline]))
    return list(map(tuple, packed(words, page.measure, 0.65 * width * height / LINE)))
