"""Labels as literal text: cleaned, measured, shortened and split at their indices."""

import re
from collections.abc import Callable
from functools import cache
from itertools import cycle
from typing import Literal
from unicodedata import category, combining, east_asian_width, normalize

SIZE = 8.0
SUBSCRIPTS, SUPERSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₋", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

Style = Literal["", "sub", "super", "italic"]
Run = tuple[str, Style]

_STYLES: tuple[Style, ...] = "", "sub", "super", "italic"
_STYLED = re.compile(rf"([{SUBSCRIPTS}]+)|([{SUPERSCRIPTS}]+)|\b([A-Za-z])(?=[{SUBSCRIPTS}])")
_LEVEL = str.maketrans(SUBSCRIPTS + SUPERSCRIPTS, "0123456789−" * 2)
_RAISE = str.maketrans("0123456789-", SUPERSCRIPTS)

# The reader's font is unknown, so these are the widths in ems of Computer Modern, the widest of the likely ones.
_EMS = (
    (" .,:;!'|[]ijl", 0.32),
    ("()ftrI-", 0.43),
    (SUBSCRIPTS + SUPERSCRIPTS, 0.46),
    ("0123456789acegosvxyz/", 0.54),
    ("mw%&#+<=>−×жмфшщыю", 0.89),
    ("MW@…—ЖМФШЩЫЮ", 1.2),
)


def clean(text: str) -> str:
    """One line, without the control characters that XML and TeX refuse."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else "" if category(c) == "Cf" else " " for c in text)
    return " ".join(normalize("NFC", text).split())


def runs(text: str) -> list[Run]:
    """Indices become plain digits, so that no font needs glyphs for them. A letter with an index is a variable."""
    if text.isascii():
        return [(text, "")]
    return [(run.translate(_LEVEL), style) for run, style in zip(_STYLED.split(text), cycle(_STYLES)) if run]


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISE)


def columns(text: str) -> int:
    """The width in a terminal."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def width(text: str, size: float = SIZE) -> float:
    """The width in points, erring on the wide side."""
    return size * sum(map(_ems, text))


@cache
def _ems(char: str) -> float:
    usual = 0.84 if char.isupper() else (0.0, 0.62, 1.0)[columns(char)]
    return next((ems for chars, ems in _EMS if char in chars), usual)


def fit(text: str, room: float, measure: Callable[[str], float] = width) -> str:
    """The text, cleaned, and shortened with an ellipsis if it needs more room."""
    text = clean(text)
    if measure(text) <= room:
        return text
    end = 0
    while measure(text[: end + 1] + "…") <= room:
        end += 1
    return text[:end].rstrip() + "…"
