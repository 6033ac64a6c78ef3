"""A run as JSON-ready data; docs/python-and-json.md describes the schema."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import msgspec
import numpy as np

from tracer import limits
from tracer.engine.steps import Axis, Choice, Decision, Merge, Snapshot
from tracer.errors import TracerError
from tracer.maths.grid import Grid, Quantity
from tracer.maths.numbers import Number, rounded
from tracer.maths.surds import Surd
from tracer.problems.keys import Partition
from tracer.problems.problem import Problem
from tracer.traces.run import Run

SCHEMA = 1
_CONVENTIONS = ("title", "metric", "p", "covariance", "scale", "divisor", "ties", "rounding", "digits", "language")


def to_json(data: Any) -> str:
    return msgspec.json.format(msgspec.json.encode(data), indent=0).decode() + "\n"


def plain(value: Any, exactly: bool = True) -> Any:
    """Numbers as JSON has them. `exactly` gives each float as the nearest to its exact value."""
    match value:
        case Quantity():
            return plain(value.exact) if exactly else float(value)
        case Grid():
            return plain(value.rows()) if exactly else value.approx.tolist()
        case Fraction() | Surd():
            return float(value)
        case np.ndarray() | np.generic():
            return value.tolist()
        case Partition():
            return value.labels.tolist()
        case Merge():
            return {"a": value.a, "b": value.b, "height": plain(value.height, exactly)}
        case Mapping():
            return {str(key): plain(item, exactly) for key, item in value.items()}
        case list() | tuple():
            return [plain(item, exactly) for item in value]
    return value


def exact_text(value: Number | None) -> str | None:
    """Such as "7/3" or "2*sqrt(5)"; None where there is no exact form."""
    return None if value is None or isinstance(value, float) else str(value)


def decimal_text(value: Number, digits: int) -> str:
    """For a program to read: rounded, with a point and with no zeros at the end."""
    near = rounded(value, digits)
    return str(near) if isinstance(near, int) else f"{float(near):.{digits}f}".rstrip("0")


def export(run: Run, with_steps: bool = True) -> dict[str, Any]:
    problem, result = run.problem, run.result
    refuse_past_limit(run.cells * with_steps, limits.JSON_CELLS, problem)
    steps, decisions = [], []
    for round in run.rounds() if with_steps else ():
        for step in round.steps:
            if isinstance(step, Snapshot):
                steps.append(_table(step, problem))
            else:
                decisions.append(_branch(step, problem.hand_size))
    answers = {field: getattr(result, field) for field in result.__struct_fields__ if field != "facts"}
    return {
        "schema": SCHEMA,
        "problem": export_problem(problem, with_data=with_steps or problem.hand_size),
        "steps": steps,
        "decisions": decisions,
        "result": plain({key: value for key, value in answers.items() if value is not None}, problem.hand_size),
    }


def refuse_past_limit(cells: int, limit: int, problem: Problem) -> None:
    if cells > limit:
        raise TracerError(
            f"{problem.origin or 'the problem'}: the whole trace holds more than {limit:,} cells; "
            "ask for `--detail summary`"
        )


def export_problem(problem: Problem, with_data: bool = True) -> Any:
    keys = {key: getattr(problem, key) for key in (*_CONVENTIONS, "features")} | dict(problem.options)
    if with_data:
        keys |= {"distances" if problem.is_matrix else "points": problem.data, "names": problem.names}
    given = {key: value for key, value in keys.items() if value is not None and value != ""}
    return plain({"method": problem.method, **given}, problem.hand_size)


def _labels(axis: Axis) -> list[str]:
    if axis.kind == "term":
        return ["*".join(f"x{i}" for i in term) or "1" for term in axis.items]
    return ["-".join(map(str, item)) if axis.kind == "pair" else str(item) for item in axis.items]


def _table(step: Snapshot, problem: Problem) -> dict[str, Any]:
    table = {"round": step.round, "table": step.table, "rows": _labels(step.rows), "columns": _labels(step.columns)}
    if not problem.hand_size:
        cells = step.grid.approx.astype(object)
        whole = [j for j in range(cells.shape[1] if step.allowed else 0) if not step.is_measured(j)]
        cells[:, whole] = step.grid.approx[:, whole].astype(int)
        cells[~step.filled_cells()] = None
        return table | {"values": cells.tolist()}
    values = step.values
    ties = [
        {"row": i + 1, "column": j + 1, "candidates": contest.tied}
        for (i, j), contest in step.contests()
        if len(contest.tied) > 1
    ]
    return table | {"values": plain(values), "exact": [list(map(exact_text, row)) for row in values], "ties": ties}


def _branch(step: Decision | Choice, hand_size: bool) -> Any:
    branch = {"round": step.round, "name": step.name, "subject": step.subject, "outcome": step.outcome}
    if isinstance(step, Decision):
        branch["tests"] = [
            {"left": t.left, "relation": t.relation, "right": t.right, "holds": t.holds} for t in step.tests
        ]
    elif hand_size:
        branch["tied"] = step.contest().tied
    return plain(branch, hand_size)
