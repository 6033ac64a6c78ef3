"""Which empty tables a worksheet has, and the tags by which they are found again."""

import re
import zlib
from collections.abc import Iterable

from tracer import limits, methods
from tracer.engine.method import Blank
from tracer.errors import TracerError
from tracer.problems.problem import Problem
from tracer.traces.run import Run

TAG = re.compile(
    r"\[(?:(?P<question>[\w-]{1,40})\.)??(?:(?P<round>\d{1,4})\.(?P<table>\w{1,20})|data (?P<data>\w{8}))\]"
)
VARIANT_TAG = re.compile(r"\[variant (\w{1,10})\]")
STUDENT_TAG = "[student]"
_ROUNDS_AT_A_TIME = 6


def tag(question: str, name: str) -> str:
    return f"[{question}.{name}]" if question else f"[{name}]"


def fingerprint(problem: Problem) -> str:
    """Tells a worksheet of other data, or of another method, from this problem's."""
    cells = (problem.data.approx + 0.0).astype("<f8").tobytes()
    return f"{zlib.crc32(cells + f'{problem.method} {problem.size}'.encode()):08x}"


def refuse_large(problem: Problem) -> None:
    if problem.size > limits.CHECKED_OBJECTS or problem.size * problem.dimensions > limits.CHECKED_OBJECTS**2:
        place = f"{problem.origin}: " * bool(problem.origin)
        raise TracerError(f"{place}work by hand takes at most {limits.CHECKED_OBJECTS} objects, not {problem.size:,}")


def offered_rounds(runs: Iterable[Run]) -> int:
    """At least one more than any of the runs needs, and the same number for a wide range of them."""
    needed = max(run.kept[-1].number for run in runs)
    return (needed // _ROUNDS_AT_A_TIME + 1) * _ROUNDS_AT_A_TIME


def blanks(problem: Problem, rounds: int) -> list[Blank]:
    return list(methods.find(problem.method).worksheet(problem, rounds))


def asked_tables(problem: Problem) -> list[str]:
    return list(dict.fromkeys(blank.table for blank in blanks(problem, _ROUNDS_AT_A_TIME)))
