"""What every format needs to know about a user's text."""

import re
import unicodedata

BREAK = "\u200b"  # a place where a line may end; it prints as nothing
LETTER = "[!-~\xa1-\u052f]"  # of the scripts that end lines only between words
CJK = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff"

_LINE_ENDS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def clean(text: str) -> str:
    """One line, without the control characters that break XML, TeX or a terminal."""
    if not text.isprintable():
        text = _UNPRINTABLE.sub("", _LINE_ENDS.sub(" ", text))
    return unicodedata.normalize("NFC", text)


def tied(text: str) -> str:
    """No line may start with a dash, nor end with №."""
    return text.replace(" — ", "\xa0— ").replace("№ ", "№\xa0")


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def columns(text: str) -> int:
    """The width on a terminal."""
    if text.isascii():
        return len(text)
    return sum(1 + is_wide(each) for each in text if each != BREAK and not unicodedata.combining(each))


def escape_xml(text: str) -> str:
    return clean(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
