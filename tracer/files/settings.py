"""TOML and JSON, with limits, and with errors that a teacher can act on."""

import json
import re
from decimal import Decimal
from pathlib import Path

from tracer import limits
from tracer.errors import TracerError
from tracer.files.sheets import decode, file_name, read_bytes
from tracer.maths.parsing import quoted

_SLIPS = (
    (r"[“”„«»‘’]", 'use straight quotes ("), not curly ones'),
    (r"[，：＝［］]", "use plain punctuation (, = [ ]), not the full-width forms"),
    (r"[\u00a0\u3000\u200b]", "the line holds an unusual space; type it again"),
    (r"[−–—]\d", "write a minus as -"),
    (r'"[^"]*\\', "in a path write / for \\, or use single quotes"),
    (r"^\s*\w+\s*:", "write key = value, with = and not a colon"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*-?\d+,\d", "write decimals with a point"),
    (r"[=\[,]\s*-?(\d+/\d|√)", 'put a fraction or a root in quotes: "1/3"'),
    (r"[=\[,]\s*-?\.\d", "write a 0 before the decimal point"),
    (r"[=\[,]\s*\(|\d\s*;", "write lists with square brackets and commas: [[1, 2], [3, 4]]"),
    (r"[=\[]\s*(?!true\b|false\b)[^\W\d]", 'put text in quotes: method = "kmeans"'),
    (r"^\s*\w*[^\x00-\x7f]\w*\s*=", "put a key that is not in Latin letters in quotes"),
)


def read_toml(path: Path, encoding: str | None = None) -> dict[str, object]:
    """Floats come as `Decimal`, so that 0.1 stays one tenth."""
    import tomllib

    name = file_name(path)
    text = _unicode(read_bytes(path, limits.SETTINGS_BYTES), name, encoding).replace("\r\n", "\n").replace("\r", "\n")
    if re.search(r"(?m)^[ \t\[]*(?:[\w\"' -]+\.){100}", text):  # tomllib takes quadratic time over dotted keys
        raise _too_deep(name)
    try:
        settings = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise _explained(str(error), text, name) from None
    except (RecursionError, ValueError, ArithmeticError) as error:
        raise _past_limits(error, name) from None
    _check_depth(settings, name)
    return settings


def read_json(data: bytes, name: str) -> object:
    """Floats come as `Decimal`, as in TOML; `to_number` refuses those past the limits."""
    if len(data) > limits.SETTINGS_BYTES:
        raise TracerError(f"{name}: the file is too large: the limit is {limits.SETTINGS_BYTES // 2**20} MB")
    text = _unicode(data, name)
    try:
        value = json.loads(text, parse_float=Decimal)
    except json.JSONDecodeError as error:
        raise TracerError(f"{name}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError, ArithmeticError) as error:
        raise _past_limits(error, name) from None
    _check_depth(value, name)
    return value


def _unicode(data: bytes, name: str, encoding: str | None = None) -> str:
    """TOML and JSON are Unicode by their specifications, so they need no guess, which would cost 80 ms a run."""
    return decode(data, name, encoding or json.detect_encoding(data))


def _explained(message: str, text: str, name: str) -> TracerError:
    place = re.fullmatch(r"(?s)(.*) \(at line (\d+), column \d+\)", message)
    lines = text.rstrip().split("\n")
    number = min(int(place[2]), len(lines)) if place else len(lines)
    cause, line = place[1] if place else message, lines[number - 1].strip()
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        advice = "this key is given twice"
    else:
        bare = re.sub(r"""'[^']*'|"[^"\\]*"|#.*""", "''", line[:2000])  # what is quoted is no slip
        advice = next((advice for pattern, advice in _SLIPS if re.search(pattern, bare)), cause[:1].lower() + cause[1:])
    return TracerError(f"{name}, line {number}: cannot read {quoted(line)}: {advice}")


def _past_limits(error: Exception, name: str) -> TracerError:
    if isinstance(error, RecursionError):
        return _too_deep(name)
    return TracerError(
        f"{name}: a number is past the limits of {limits.DIGITS} digits and exponents of ±{limits.EXPONENT}"
    )


def _too_deep(name: str) -> TracerError:
    return TracerError(f"{name}: brackets or keys are nested too deeply: the limit is {limits.NESTING}")


def _check_depth(value: object, name: str) -> None:
    level = [value]
    for _ in range(limits.NESTING + 1):
        inside = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        level = [item for items in inside for item in items]
    if level:
        raise _too_deep(name)
