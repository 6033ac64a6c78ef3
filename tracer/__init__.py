"""Worked solutions, homework checking and exams for classical clustering."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tracer.errors import TracerError

if TYPE_CHECKING:
    from tracer.api.checks import ClassReport, Report, check, check_class
    from tracer.api.exams import exam
    from tracer.api.traces import Comparison, Trace, compare, solve
    from tracer.api.worksheets import Worksheet, worksheet

__all__ = [
    "ClassReport",
    "Comparison",
    "Report",
    "Trace",
    "TracerError",
    "Worksheet",
    "check",
    "check_class",
    "compare",
    "exam",
    "solve",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    """Each part loads on first use: imports are most of a short run, and the command line sets NumPy up first."""
    for part in ("traces", "worksheets", "checks", "exams") if name in __all__ else ():
        if hasattr(module := import_module(f"tracer.api.{part}"), name):
            return getattr(module, name)
    raise AttributeError(f"module 'tracer' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
