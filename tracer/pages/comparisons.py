"""Several runs of one problem, side by side."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracer.documents.blocks import Document, Text
from tracer.maths.decisions import sign
from tracer.pages.page import Setting
from tracer.pages.problem_page import ProblemPage
from tracer.pages.voice import Voice
from tracer.pages.words import merged
from tracer.problems.keys import Partition
from tracer.traces.comparison import value_of
from tracer.traces.run import Run

_UNTOLD = ("marks", "labels", "partition")  # shown in the table of data, or of no account here


def comparison(keys: Sequence[str], runs: Sequence[Run], setting: Setting) -> Document:
    problem = runs[0].problem
    page = ProblemPage(problem, setting, abridged=True)
    voice = page.voice

    def named(key: str, value: Any) -> Text:
        entry = "compare.choice" if isinstance(value, str) else "compare.setting"
        return voice.phrase(entry, key=_word(voice, "key", key), value=_value(voice, value))

    def described(run: Run) -> dict[str, Any]:
        own = run.result.criterion
        return {
            "page": ProblemPage(run.problem, replace(setting, language=page.language), abridged=True),
            "run": run,
            "cells": [_value(voice, value_of(run.problem, key)) for key in keys],
            "name": voice.series([named(key, value_of(run.problem, key)) for key in keys]),
            "least": own is not None and all(sign(own, other) <= 0 for other in criteria),
        }

    criteria = sorted((run.result.criterion for run in runs if run.result.criterion is not None), key=float)
    for other in criteria[1:]:
        voice.speller.tell_apart(criteria[0], other)
    fixed = [named(key, value) for key, value in problem.options.items() if value and key not in (*keys, *_UNTOLD)]
    headers = [_word(voice, "key", key) for key in keys]
    blocks = page.tell("comparison", "comparison", list(keys), headers, fixed, list(map(described, runs)))
    title = problem.title or voice.plain("compare.title", method=voice.plain(f"{problem.method}.name"))
    return setting.document(title, blocks, page.language)


def _word(voice: Voice, kind: str, name: str) -> Text:
    """The catalogue's word for a key or a value, if it has one."""
    key = f"compare.{kind}_{name}"
    return voice.phrase(key) if voice.words.find(key) else (name,)


def _value(voice: Voice, value: Any) -> Text:
    match value:
        case None:
            return voice.phrase("compare.value_none")
        case bool():
            return (str(value).lower(),)
        case str():
            return _word(voice, "value", value)
        case Partition():
            return _value(voice, tuple(value.labels.tolist()))
        case tuple():
            items = [item if isinstance(item, int) else _value(voice, item) for item in value]
            return merged(["(", *voice.series(items), ")"])
    return voice.text(value)
