"""One module per method, each with a generator that reads like its textbook and a `METHOD` that declares it."""

from importlib import import_module
from pathlib import Path

from tracer.engine.method import Method

NAMES = tuple(sorted(path.stem.replace("_", "-") for path in Path(__file__).parent.glob("[a-z]*.py")))

SPELLINGS = {
    "k-mean": "kmeans",
    "lloyd": "kmeans",
    "max-min": "maximin",
    "farthest-point": "farthest",
    "furthest": "farthest",
    "leader": "threshold",
    "agglomerative": "hierarchical",
    "hclust": "hierarchical",
    "agnes": "hierarchical",
    "je": "criterion",
    "bayesian": "bayes",
}


def find(name: str) -> Method:
    method: Method = import_module(f"{__name__}.{name.replace('-', '_')}").METHOD
    return method
