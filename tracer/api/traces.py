"""Solving and comparing."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tracer.api.printable import File, Printable
from tracer.documents.blocks import Document
from tracer.errors import TracerError
from tracer.pages.page import Setting
from tracer.pages.solutions import handout
from tracer.problems.problem import Problem
from tracer.traces.export import SCHEMA, export, export_problem
from tracer.traces.loading import load, read_settings
from tracer.traces.run import Run


class Trace(Run, Printable):
    """A solved problem. Iterate for its snapshots; `result` has the answer."""

    @property
    def inputs(self) -> tuple[Path, ...]:
        return self.problem.inputs

    def document(self, setting: Setting) -> Document:
        return handout([self], setting)

    def data(self, setting: Setting) -> Any:
        return export(self, with_steps=setting.detail != "summary")

    def __repr__(self) -> str:
        return f"<Trace of {self.problem.method} on {self.problem.size} objects>"


class Handout(Printable):
    """Several traces in one document, or bare problems as an exercise sheet."""

    def __init__(self, parts: Sequence[Trace | Problem]) -> None:
        self._parts = parts

    @property
    def inputs(self) -> tuple[Path, ...]:
        return tuple(path for part in self._parts for path in part.inputs)

    def document(self, setting: Setting) -> Document:
        return handout(self._parts, setting)

    def data(self, setting: Setting) -> Any:
        each = [
            part.data(setting) if isinstance(part, Trace) else {"schema": SCHEMA, "problem": export_problem(part)}
            for part in self._parts
        ]
        return each[0] if len(each) == 1 else each


class Comparison(Printable):
    """One problem over several values of its keys; `traces` has a trace for each combination."""

    def __init__(self, keys: Sequence[str], traces: Sequence[Trace]) -> None:
        self.keys, self.traces = tuple(keys), tuple(traces)

    @property
    def inputs(self) -> tuple[Path, ...]:
        return self.traces[0].inputs

    def document(self, setting: Setting) -> Document:
        from tracer.pages.comparisons import comparison

        return comparison(self.keys, self.traces, setting)

    def data(self, setting: Setting) -> Any:
        from tracer.traces.comparison import export_runs

        return export_runs(self.keys, self.traces)


Source = File | Run | Mapping[str, Any] | None
"""A problem: its file, a trace of it, or its keys."""


def _given(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}


def problem_of(source: Source, keys: Mapping[str, Any]) -> Problem:
    if isinstance(source, Run):
        if keys:
            raise TracerError(f"a trace's problem is already settled, so it takes no `{next(iter(keys))}`")
        return source.problem
    if source is None or isinstance(source, Mapping):
        return load(None, _given({**(source or {}), **keys}))
    return load(Path(source), _given(keys))


def solve(problem: Source = None, /, **keys: Any) -> Trace:
    """Solve a problem file or a data file. The keys add to the file's or override them, or are the whole problem.

    >>> solve(method="maximin", points=[[0], [1], [9]]).result.labels.tolist()
    [1, 1, 2]
    """
    return Trace(problem_of(problem, keys))


def compare(
    problem: File | None = None, /, *, vary: Mapping[str, Sequence[Any]] | None = None, **keys: Any
) -> Comparison:
    """Solve a problem for every combination of the values in `vary`, such as {"threshold": [2, 3, 4]}."""
    from tracer.traces.comparison import variants

    path = None if problem is None else Path(problem)
    settings = _given(keys) if path is None else read_settings(path, _given(keys))
    varied, problems = variants(settings, path, vary)
    return Comparison(varied, [Trace(each) for each in problems])
