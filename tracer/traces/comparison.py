"""One problem run over several values of its keys."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from msgspec import Struct

from tracer import methods
from tracer.errors import TracerError
from tracer.problems.keys import Shape
from tracer.traces.export import SCHEMA, export
from tracer.traces.loading import DATA_KEYS, METHOD, READING, Settings, blaming, build, method_of, read_dataset
from tracer.traces.run import Run

_MOST_RUNS = 100
_STARTS = ("start", "centers", "partition")


class Runs(Struct, frozen=True):
    keys: tuple[str, ...]
    runs: tuple[Run, ...]

    def value(self, run: Run, key: str) -> Any:
        return run.problem.options[key] if key in run.problem.options else getattr(run.problem, key)


def vary(settings: Settings, path: Path | None, values: Mapping[str, Sequence[Any]]) -> Runs:
    """Run every combination of the values."""
    with blaming(str(path or "")):
        if not values or not all(isinstance(each, list | tuple | range) and each for each in values.values()):
            raise TracerError("name a key and its values to compare, such as --vary threshold=2,3,4")
        if fixed := [key for key in values if key in (*DATA_KEYS, *READING, "names", "features", "language")]:
            raise TracerError(f"`{fixed[0]}` cannot be varied: the runs share their data")
        if prod(map(len, values.values())) > _MOST_RUNS:
            raise TracerError(f"a comparison takes at most {_MOST_RUNS} runs")
        variants = [_variant(settings, dict(zip(values, each, strict=True))) for each in product(*values.values())]
        method_of(variants[0])
        dataset = read_dataset(variants[0], path)
        runs = tuple(Run(build(variant, path, dataset)) for variant in variants)
        if runs[0].result.labels is None:
            raise TracerError(f"{runs[0].problem.method} gives no classes to compare")
    return Runs(tuple(values), runs)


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


def export_runs(runs: Runs) -> dict[str, Any]:
    exported = [export(run, with_steps=False) for run in runs.runs]
    return {
        "schema": SCHEMA,
        "vary": list(runs.keys),
        "runs": [
            {
                "values": {key: each["problem"].get(key) for key in runs.keys},
                "classes": max(each["result"]["labels"]),
                "result": each["result"],
            }
            for each in exported
        ],
    }
