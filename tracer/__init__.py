"""Worked solutions, homework checking and exams for classical clustering."""

from typing import TYPE_CHECKING, Any

from tracer.errors import TracerError

if TYPE_CHECKING:
    from tracer.api import Comparison, Report, Trace, check, compare, solve

__all__ = ["Comparison", "Report", "Trace", "TracerError", "check", "compare", "solve"]


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that the command line can set NumPy up before it is imported."""
    if name not in __all__:
        raise AttributeError(f"module 'tracer' has no attribute {name!r}")
    from tracer import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
