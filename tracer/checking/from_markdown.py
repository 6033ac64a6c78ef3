"""A filled Markdown worksheet. Each pipe table belongs to the last tag before it."""

import html
import re
from itertools import groupby

from tracer.checking.submission import MOST_CELLS, Found, Submission
from tracer.checking.worksheet import STUDENT_TAG, TAG
from tracer.errors import TracerError

_LONGEST_LINE = 20_000
_RULE = re.compile(r"[\s|:]*-[\s|:-]*")


def from_markdown(text: str) -> Submission:
    if text.count("|") + text.count("\n") > MOST_CELLS:
        raise TracerError(f"it has more than {MOST_CELLS:,} lines and cells")
    submission, caption = Submission(), ""
    lines = (line.strip()[:_LONGEST_LINE] for line in text.splitlines() if line.strip())
    for in_table, group in groupby(lines, _is_row):
        if in_table:
            _take(submission, caption, list(group))
            caption = ""
            continue
        for line in map(_unescaped, group):
            caption = line if submission.note(line) or STUDENT_TAG in line else caption
    return submission


def _is_row(line: str) -> bool:
    return line.startswith("|") or (line.count("|") > line.count(r"\|") and not TAG.search(_unescaped(line)))


def _take(submission: Submission, caption: str, lines: list[str]) -> None:
    rule = next((i for i, line in enumerate(lines) if i and _RULE.fullmatch(line)), None)
    if rule is not None:  # what stands above the header is prose that happens to hold a bar
        lines = [lines[rule - 1], *lines[rule + 1 :]]
    header, *rows = map(_cells, lines)
    if STUDENT_TAG in caption:
        submission.sign(*(row[1] if len(row) > 1 else "" for row in rows[:2]))
    elif tag := submission.note(caption):
        submission.add_tagged(tag, Found(rows, header))


def _cells(line: str) -> list[str]:
    return [_unmarked(cell) for cell in re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))]


def _unmarked(cell: str) -> str:
    text = re.sub(r"^(\*\*|\*|`)(.+)\1$", r"\2", cell.strip().replace("<span>$</span>", "$"))
    return html.unescape(_unescaped(text.replace("$`", "$").replace("`$", "$"))).strip()


def _unescaped(text: str) -> str:
    return re.sub(r"\\([^A-Za-z0-9\s,;:()])", r"\1", text)  # \, and \( are LaTeX, which the number reader knows
