"""The Python interface, which the command line uses too."""

from tracer.api.traces import Comparison, Trace, compare, solve

__all__ = ["Comparison", "Report", "Trace", "check", "compare", "solve"]
