"""Several runs of one problem, side by side."""

from collections.abc import Sequence
from typing import Any

from tracer.documents.blocks import Document, Text
from tracer.maths.decisions import sign
from tracer.pages.page import Setting
from tracer.pages.problem_page import ProblemPage
from tracer.pages.voice import Voice
from tracer.pages.words import merged
from tracer.problems.keys import Partition
from tracer.traces.comparison import value_of
from tracer.traces.run import Run


def comparison(keys: Sequence[str], runs: Sequence[Run], setting: Setting) -> Document:
    problem = runs[0].problem
    page = ProblemPage(problem, setting, abridged=True)
    voice = page.voice

    def described(run: Run) -> dict[str, Any]:
        values = [_value(voice, value_of(run.problem, key)) for key in keys]
        name = voice.series([(f"{key} = ", *value) for key, value in zip(keys, values, strict=True)])
        own, criteria = run.result.criterion, [other.result.criterion for other in runs]
        least = own is not None and all(other is None or sign(own, other) <= 0 for other in criteria)
        return {
            "page": ProblemPage(run.problem, setting, True),
            "run": run,
            "cells": values,
            "name": name,
            "least": least,
        }

    fixed = [
        (f"{key} = ", *_value(voice, value))
        for key, value in problem.options.items()
        if key != "marks" and value is not None and key not in keys
    ]
    headers = [(key,) for key in keys]
    blocks = page.tell("comparison", "comparison", list(keys), headers, fixed, list(map(described, runs)))
    title = problem.title or voice.plain("compare.title", method=voice.plain(f"{problem.method}.name"))
    return setting.document(title, blocks, page.language)


def _value(voice: Voice, value: Any) -> Text:
    """A key's value as the problem file would have it."""
    match value:
        case None:
            return ("—",)
        case bool():
            return (str(value).lower(),)
        case Partition():
            return _value(voice, tuple(value.labels.tolist()))
        case tuple():
            items = [_value(voice, item) for item in value[:24]] + [("…",)] * (len(value) > 24)
            return merged(["[", *voice.numbers(items), "]"])
    return voice.text(value)
