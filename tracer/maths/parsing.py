"""Numbers as people write them, read exactly. What could mean two things is refused, and nothing is run as code."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

import numpy as np

from tracer import limits
from tracer.errors import TracerError
from tracer.maths.numbers import Number, Rational, compare, divide, divide_whole, root
from tracer.maths.surds import Surd, simplest

# Not NFKC, which would turn 2² into 22 and 2½ into 21/2.
_SPELLINGS: dict[int, str | int] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **str.maketrans("−‐‑‒–—﹣⁄∕÷×·⋅∙≈≅≃{}", "-------///****===()"),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"), ""),
}
_LATEX = (
    (r"^\$+(.*?)\$+$|^\\\((.*)\\\)$", r"\1\2"),
    (r"\\left|\\right|\\!", ""),
    (r"\\[,;: ]", " "),
    (r"\(,\)", ","),
    (r"\\cdot|\\times", "*"),
    (r"\\approx", "="),
    (r"\\[dt]?frac ?(\d)(\d)", r"frac(\1)(\2)"),
    (r"\\[dt]?frac", "frac"),
    (r"\\sqrt", "√"),
)
_VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
_PLAIN = r"[-+]?[0-9]{1,15}(?:[.,][0-9]{1,15})?"
_TOKEN = rf"""(?ax)
    (?P<mixed> \d+\ [1-9]\d*/\d+(?![.,\d]) | \d+\ ?frac\(\d+\)\(\d+\) | (?:\d+\ ?)?[{_VULGAR}] )
  | (?P<grouped> [1-9]\d{{0,2}}
        (?: (?:[ '’]\d{{3}})+(?:[.,]\d+)? | (?:,\d{{3}})+\.\d+ | (?:\.\d{{3}})+,\d+ | (?:,\d{{3}}){{2,}}
          | (?:\.\d{{3}}){{2,}} ) (?![.,\d]) )
  | (?P<decimal> (?:\d+(?:\.\d*|,\d+)?|[.,]\d+) (?:[eе][-+]?\d+)? )
  | frac | \S
"""
_LARGEST = 10**limits.EXPONENT
_RANGE = f"is outside the limits: a number other than 0 lies between 1e-{limits.EXPONENT} and 1e{limits.EXPONENT}"


class NotANumberError(TracerError):
    """The text is no number at all, as against a number that is past a limit."""


def parse_number(text: str) -> Number:
    """
    >>> parse_number("2 1/3"), parse_number("−1,5"), parse_number("√13 ≈ 3.61")
    (Fraction(7, 3), Fraction(-3, 2), Fraction(361, 100))
    """
    if re.fullmatch(_PLAIN, text):
        whole, _, part = text.replace(",", ".").partition(".")
        return divide_whole(int(whole + part), 10 ** len(part))
    try:
        if len(text := text.strip()) > limits.NUMBER_LENGTH:
            kind = TracerError if text[:9].lstrip("+-.,(√")[:1].isdigit() or text[0] == "(" else NotANumberError
            raise kind(f"is too long for a number: the limits are {limits.DIGITS} digits in a short expression")
        return _Expression(_last_value(_tidy(text))).whole()
    except TracerError as error:
        raise type(error)(f"{quoted(text)} {error}") from None


def to_number(value: object) -> Number:
    """A number from Python, TOML or a spreadsheet. A float means its shortest decimal."""
    if isinstance(value, str):
        return parse_number(value)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | Fraction | Surd | np.number):
        raise NotANumberError(f"{quoted(value) if np.isscalar(value) else type(value).__name__} is not a number")
    if isinstance(value, float | Decimal | np.number):
        return parse_number(str(value))
    try:
        return _bounded(value)
    except TracerError as error:
        raise TracerError(f"the value {error}") from None


def quoted(value: object) -> str:
    """A user's text as a message shows it: short, on one line, without control characters."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def _tidy(text: str) -> str:
    text = " ".join(text.translate(_SPELLINGS).lower().split())
    if "\\" in text or "$" in text:
        for pattern, replacement in _LATEX:
            text = re.sub(pattern, replacement, text)
    text = re.sub(r"(?<=\d) ?[*x] ?10\^(?:([-+]?\d+)|\(([-+]?\d+)\))", r"e\1\2", text)
    return text.replace("sqrt", "√").removeprefix("~")


def _last_value(text: str) -> str:
    """The end of a chain such as d = √13 ≈ 3.61, which x = 1, y = 2 and x >= 2 are not."""
    *working, last = text.split("=")
    if re.search(r"[<>!;]|, ", "".join(working)) or re.search(r"[^\W\d²]", "".join(working[1:]).replace("frac", "")):
        raise NotANumberError("is not a number")
    return last.strip()


def _bounded(value: Number) -> Number:
    parts = [coefficient for _, coefficient in value.terms] if isinstance(value, Surd) else [value]
    if any(part and not 1 <= abs(part) * _LARGEST <= _LARGEST**2 for part in parts):
        raise TracerError(_RANGE)
    return simplest(value) if isinstance(value, Fraction) else value


def _decimal(text: str) -> Rational:
    mantissa, _, exponent = text.replace(",", ".").replace("е", "e").partition("e")
    digits = mantissa.replace(".", "").strip("0")
    if len(digits) > limits.DIGITS:
        raise TracerError(f"has too many digits: the limit is {limits.DIGITS}")
    if abs(int(exponent or 0)) > limits.EXPONENT + limits.NUMBER_LENGTH:  # before the power is worked out
        raise TracerError(_RANGE)
    return divide_whole(*Decimal(f"{mantissa}e{exponent or 0}").as_integer_ratio())


def _grouped(text: str) -> Rational:
    separator = text.lstrip("0123456789")[0]
    return _decimal(re.sub(f"[ '’{separator}]", "", text))


def _mixed(text: str) -> Rational:
    if text[-1] in _VULGAR:
        text = f"{text[:-1] or 0} {unicodedata.normalize('NFKC', text[-1])}"
    whole, top, bottom = map(int, re.findall(r"\d+", text))
    if top >= bottom:
        raise NotANumberError("is not a number: the fraction of a mixed number must be less than 1")
    return simplest(whole + Fraction(top, bottom))


def _quotient(top: Number, bottom: Number) -> Number:
    if bottom == 0:
        raise TracerError("has a division by zero")
    if isinstance(bottom, Surd) and float(bottom) == 0:
        raise TracerError(_RANGE)
    return _bounded(divide(top, bottom))


_LITERALS = {"mixed": _mixed, "grouped": _grouped, "decimal": _decimal}


class _Expression:
    """Recursive descent over sums, products, roots and brackets."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(re.finditer(_TOKEN, text))[::-1]
        self.depth = 0

    def whole(self) -> Number:
        if self.text.count("√") > limits.ROOTS:
            raise TracerError(f"has too many roots: the limit is {limits.ROOTS}")
        if re.fullmatch(r"\([-+\d.,\s]*\)", self.text):  # a point, (1,5), or an accountant's minus
            raise NotANumberError("is not a number")
        # Without a root or a bracket, 3-4 and 2027-01-04 are a range and a date rather than differences.
        value = self.sum() if re.search("[√(]", self.text) else self.signed()
        self.expect("")
        return value

    def peek(self) -> str:
        return self.tokens[-1][0] if self.tokens else ""

    def take(self, token: str) -> bool:
        found = self.peek() == token
        if found and token:
            self.tokens.pop()
        return found

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise NotANumberError("is not a number")

    def sum(self) -> Number:
        value = self.signed()
        while self.peek() in ("+", "-"):
            value = _bounded(value + self.signed())
        return value

    def signed(self) -> Number:
        if self.take("-"):
            return -self.product()
        self.take("+")
        return self.product()

    def product(self) -> Number:
        value = self.factor()
        while self.take("*") or self.peek() == "√" or (self.peek() == "(" and "√" in self.text):
            value = _bounded(value * self.factor())
        if self.take("/"):  # only once and last: 1/2/27 is a date, and 1/2√3 is read in two ways
            value = _quotient(value, -self.factor() if self.take("-") else self.factor())
            if self.take("*"):
                value = _bounded(value * self.product())
        return value

    def factor(self) -> Number:
        if self.take("√"):
            radicand = self.factor()
            if compare(radicand, 0) < 0:
                raise TracerError("has the root of a negative number")
            return _bounded(root(radicand))
        if self.take("frac"):
            return _quotient(self.bracket(), self.bracket())
        if self.tokens and (kind := self.tokens[-1].lastgroup):
            return _bounded(_LITERALS[kind](self.tokens.pop()[0]))
        return self.bracket()

    def bracket(self) -> Number:
        self.expect("(")
        self.depth += 1
        if self.depth > limits.NESTING:
            raise TracerError(f"has brackets nested too deeply: the limit is {limits.NESTING}")
        value = self.sum()
        self.depth -= 1
        self.expect(")")
        return value
