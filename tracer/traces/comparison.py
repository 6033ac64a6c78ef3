"""One problem run over several values of its keys."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from tracer import methods
from tracer.errors import TracerError
from tracer.files.dataset import Dataset
from tracer.problems import keys
from tracer.problems.keys import Shape
from tracer.problems.problem import Problem
from tracer.traces.export import SCHEMA, export
from tracer.traces.loading import (
    DATA_KEYS,
    METHOD,
    READING,
    Settings,
    blaming,
    build,
    labels_column,
    method_of,
    read_dataset,
)
from tracer.traces.run import Run

_MOST_RUNS = 100
_FIXED = (*DATA_KEYS, *READING, "method", "names", "features", "language", "vary")
_STARTS = ("start", "centers", "partition")


def variants(
    settings: Settings, path: Path | None, vary: Mapping[str, Sequence[Any]] | None
) -> tuple[list[str], list[Problem]]:
    """The varied keys, and a problem for every combination of their values. A file's own `vary` is the default."""
    values = vary or settings.get("vary")
    with blaming(str(path or "")):
        if not isinstance(values, Mapping) or not values:
            raise TracerError("name a key and its values to compare, such as --vary threshold=2,3,4")
        lists = keys.read_keys(values, dict.fromkeys(values, lambda value, _: keys.items(value)), Shape())
        if fixed := [key for key in lists if key in _FIXED]:
            raise TracerError(f"`{fixed[0]}` cannot be varied: the runs share their method and their data")
        if prod(map(len, lists.values())) > _MOST_RUNS:
            raise TracerError(f"a comparison takes at most {_MOST_RUNS} runs")
        each = [_variant(settings, dict(zip(lists, chosen, strict=True))) for chosen in product(*lists.values())]
        if method_of(each[0])[0] == "measures":
            raise TracerError("measures gives no classes to compare")
        datasets = _datasets(settings, each, path)
    return list(lists), [build(variant, path, dataset) for variant, dataset in zip(each, datasets, strict=True)]


def _datasets(settings: Settings, each: list[Settings], path: Path | None) -> list[tuple[bool, Dataset]]:
    """The data is read once for each column of labels. A column that a varied key displaced is still no feature."""
    sources = [settings if labels_column(variant) is None else variant for variant in each]
    distinct = {labels_column(source): source for source in sources}
    read = {column: read_dataset(source, path) for column, source in distinct.items()}
    first, *others = (data.values for _, data in read.values())
    if not all(np.array_equal(first.approx, other.approx) for other in others):
        raise TracerError("one run's labels would be another's feature: name the features in `columns`")
    return [read[labels_column(source)] for source in sources]


def value_of(problem: Problem, key: str) -> Any:
    return problem.options[key] if key in problem.options else getattr(problem, key)


def _variant(settings: Settings, varied: dict[str, Any]) -> Settings:
    """The varied keys displace those that only made sense with their old values."""
    displaced: set[str] = set()
    if any(key in varied for key in _STARTS) or ("k" in varied and _is_kmeans(settings)):
        displaced |= {*_STARTS, "k"} if _is_kmeans(settings) else {*_STARTS}
    if "metric" in varied:
        metric = str(varied["metric"]).lower()
        displaced |= {key for key, owner in (("p", "minkowski"), ("covariance", "mahalanobis")) if metric != owner}
    return {key: value for key, value in settings.items() if key not in displaced} | varied


def _is_kmeans(settings: Settings) -> bool:
    """There the start and `k` say the same thing."""
    return "method" in settings and "partition" in methods.find(METHOD(settings["method"], Shape())).keys


def export_runs(varied: Sequence[str], runs: Sequence[Run]) -> dict[str, Any]:
    exported = [export(run, with_steps=False) for run in runs]
    return {
        "schema": SCHEMA,
        "vary": list(varied),
        "runs": [
            {
                "values": {key: each["problem"].get(key) for key in varied},
                "classes": max(each["result"]["labels"]),
                "result": each["result"],
            }
            for each in exported
        ],
    }
