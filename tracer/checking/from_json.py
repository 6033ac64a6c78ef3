"""A trace, or anything with its `steps`. For an exam, `questions` holds such an object under each id."""

import re
from typing import Any

from tracer.checking.paper import one_line
from tracer.checking.submission import MOST_CELLS, Found, Submission
from tracer.errors import TracerError


def from_json(value: object) -> Submission:
    if not isinstance(value, dict) or not ("steps" in value or isinstance(value.get("questions"), dict)):
        raise TracerError('expected an object with "steps", as in a trace')
    submission = Submission(variant=_text(value, "variant")[:10] or None)
    submission.sign(_text(value, "student"), _text(value, "id"))
    questions = {_text(value, "question"): value} if "steps" in value else value["questions"]
    for question, work in questions.items():
        steps = work.get("steps") if isinstance(work, dict) else None
        if not isinstance(steps, list | tuple):
            raise TracerError('"steps" must be a list')
        submission.questions[question] = {}
        for number, step in enumerate(steps, 1):
            if not _is_step(step):
                raise TracerError(f'step {number} needs a whole "round", a "table" name and "values"')
            submission.add(question, (int(float(step["round"])), step["table"]), Found(_rows(step["values"])))
    return submission


def _text(value: dict[str, Any], key: str) -> str:
    return one_line(str(value[key])) if isinstance(value.get(key), str | int) else ""


def _is_step(step: object) -> bool:
    if not isinstance(step, dict) or "values" not in step or not isinstance(step.get("table"), str):
        return False
    return bool(re.fullmatch(r"[0-9]{1,9}(\.0)?", str(step.get("round"))))  # some programs write 1.0, or "1"


def _rows(values: Any) -> list[Any]:
    """A single row or cell may stand without its brackets."""
    items = _listed(values)
    nested = any(isinstance(item, list | tuple) for item in items)
    rows = list(map(_listed, items)) if nested else [items]
    if len(rows) * max(1, *map(len, rows)) > MOST_CELLS:
        raise TracerError(f"a table has more than {MOST_CELLS:,} cells")
    return rows


def _listed(value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value  # from Python, a NumPy array
    return list(value) if isinstance(value, list | tuple) else [value]
