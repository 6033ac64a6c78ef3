"""Small problems that between them reach every step of every method, and every sentence that tells one."""

from functools import cache

import tracer

SIX = [[3, 6], [1, 6], [8, 2], [9, 2], [7, 6], [7, 8]]
TEN = [[5, 10], [6, 12], [2, 3], [5, 5], [7, 5], [8, 11], [9, 9], [10, 8], [8, 9], [2, 9]]
LINE = [[0], [2], [4], [7]]
SQUARE = [[0, 0], [0, 2], [2, 0], [2, 2]]
DECIMALS = [[1, 1.5], [1, 4.5], [2, 1.5], [2, 3.5], [3, 2.5], [5, 6]]
FIVE_FEATURES = [[0, 3, 1, 2, 0], [1, 3, 0, 1, 0], [3, 3, 0, 0, 1], [1, 1, 0, 2, 0], [3, 2, 1, 2, 1]]
BINARY = [[1, 0, 1, 1], [1, 1, 0, 1], [0, 0, 1, 1]]
MATRIX = [[0, 7, 2, 9], [7, 0, 5, 4], [2, 5, 0, 8], [9, 4, 8, 0]]
MANY = [[i * 37 % 101 / 10 + i % 3 * 12, i * 53 % 89 / 10, i % 7] for i in range(150)]
MANY_LABELS = [i % 3 + 1 for i in range(150)]
ISODATA = {"method": "isodata", "k": 3, "min_size": 2, "max_spread": 2, "min_distance": 4, "max_merges": 1, "rounds": 4}


def _cross(x, y, width, height):
    return [[x - width, y], [x + width, y], [x, y - height], [x, y + height]]


def _bayes(*classes, **keys):
    labels = [j for j, points in enumerate(classes, 1) for _ in points]
    return {"method": "bayes", "points": [point for points in classes for point in points], "labels": labels, **keys}


PROBLEMS = {
    "maximin": {"method": "maximin", "points": SIX, "metric": "manhattan", "source": "A lecture", "note": "By hand."},
    "maximin-ties": {"method": "maximin", "points": [*SQUARE, [1, 1]], "ties": "last", "rule": "first-pair"},
    "maximin-joining-tie": {"method": "maximin", "points": [[0], [1], [2]], "marks": False},
    "maximin-one": {"method": "maximin", "points": [[1, 2]]},
    "maximin-equal": {"method": "maximin", "points": [[1, 2]] * 3},
    "maximin-whitened": {"method": "maximin", "points": SIX, "scale": "whiten", "digits": 4},
    "farthest": {"method": "farthest", "points": SIX, "threshold": 3.125, "metric": "chebyshev", "digits": 0},
    "threshold": {"method": "threshold", "points": SIX, "threshold": 2.5, "metric": "minkowski", "p": 3},
    "threshold-tie": {"method": "threshold", "points": LINE, "threshold": 2, "order": [1, 3, 2, 4]},
    "graph": {"method": "threshold-graph", "points": SIX, "threshold": 4, "scale": [1, 0.5]},
    "graph-matrix": {"method": "threshold-graph", "distances": MATRIX, "threshold": 2},
    "kmeans": {"method": "kmeans", "points": SIX, "k": 3, "metric": "manhattan", "names": list("ABCDEF")},
    "kmeans-empty": {"method": "kmeans", "points": [[0], [1], [2]], "centers": [[1], [100]]},
    "kmeans-by-hand": {"method": "kmeans", "points": DECIMALS, "k": 2, "rounding": "each-step", "marks": False},
    "kmeans-partition": {"method": "kmeans", "points": SIX, "partition": [1, 2, 1, 2, 1, 2], "rounds": 1},
    "kmeans-zscore": {"method": "kmeans", "points": SIX, "centers": SIX[:2], "scale": "zscore", "epsilon": 0.125},
    "kmeans-whole": {"method": "kmeans", "points": SIX, "k": 2, "rounding": "each-step", "digits": 0},
    "isodata": {**ISODATA, "points": TEN, "start": [1, 2, 3, 4]},
    "isodata-few": {**ISODATA, "points": SQUARE, "min_size": 5, "max_spread": 0.5, "rounds": 2},
    "isodata-many": {**ISODATA, "points": SQUARE, "k": 1, "min_size": 1, "max_merges": 3, "centers": SQUARE},
    "single": {"method": "hierarchical", "points": FIVE_FEATURES, "metric": "sqeuclidean", "k": 3},
    "complete": {"method": "hierarchical", "points": LINE, "linkage": "complete", "k": 2},
    "average": {"method": "hierarchical", "distances": MATRIX, "linkage": "average", "names": list("abcd")},
    "rms": {"method": "hierarchical", "points": SIX, "linkage": "rms", "threshold": 2.5, "ties": "last"},
    "weighted": {"method": "hierarchical", "points": SIX[:4], "linkage": "weighted", "scale": "minmax"},
    "centroid": {"method": "hierarchical", "points": SIX[:4], "linkage": "centroid"},
    "median": {"method": "hierarchical", "distances": MATRIX, "linkage": "median"},
    "ward": {"method": "hierarchical", "points": [[0], [2], [7]], "linkage": "ward"},
    "ward-squared": {"method": "hierarchical", "points": SIX[:3], "linkage": "ward", "metric": "sqeuclidean"},
    "cosine": {"method": "measures", "points": SIX[:3], "metric": "cosine"},
    "common-features": {"method": "measures", "points": BINARY, "metric": "common-features"},
    "tanimoto": {"method": "hierarchical", "points": BINARY, "metric": "tanimoto"},
    "euclidean": {"method": "measures", "points": DECIMALS[:3]},
    "mahalanobis": {"method": "measures", "points": SIX[:4], "metric": "mahalanobis", "divisor": "n-1"},
    "given-covariance": {
        "method": "measures",
        "points": SQUARE[:3],
        "metric": "mahalanobis",
        "covariance": [[1, 0.925], [0.925, 1]],
    },
    "criterion": {"method": "criterion", "points": DECIMALS, "labels": [2, 1, 2, 1, 2, 1], "metric": "manhattan"},
    "criterion-scaled": {"method": "criterion", "points": SQUARE, "labels": [1, 1, 2, 2], "scale": [2, 1]},
    "criterion-matrix": {"method": "criterion", "distances": MATRIX, "labels": [1, 2, 1, 2]},
    "line": _bayes(SQUARE, [[x + 4, y + 4] for x, y in SQUARE]),
    "parabola": _bayes(_cross(3, 6, 1, 2), _cross(3, -2, 2, 2)),
    "hyperbola": _bayes(_cross(0, 0, 1, 2), _cross(4, 1, 2, 1), priors=[0.3, 0.7]),
    "ellipse": _bayes([[2, 0], [2, 2], [2, 4], [3, 3]], [[0, 3], [-2, 2], [-1, -1], [1, -2], [3, -1]], divisor="n-1"),
    "three-classes": {
        **_bayes(_cross(0, 0, 1, 1), _cross(5, 0, 1, 2), _cross(2, 5, 1, 1)),
        "labels": ["oak"] * 4 + ["elm"] * 4 + ["ash"] * 4,
    },
    "one-feature": _bayes([[0], [1], [2]], [[4], [6], [9]]),
    "long-kmeans": {"method": "kmeans", "points": MANY, "start": [1, 4, 7]},
    "long-hierarchical": {"method": "hierarchical", "points": MANY, "k": 3},
    "long-maximin": {"method": "maximin", "points": MANY},
    "long-threshold": {"method": "threshold", "points": MANY, "threshold": 9},
    "long-graph": {"method": "threshold-graph", "points": MANY, "threshold": 2},
    "long-bayes": {"method": "bayes", "points": MANY, "labels": MANY_LABELS},
}
METHODS = (
    "maximin",
    "farthest",
    "threshold",
    "graph",
    "kmeans",
    "isodata",
    "rms",
    "mahalanobis",
    "criterion",
    "ellipse",
)


@cache
def solved(name):
    return tracer.solve(**PROBLEMS[name])


def told(**keys):
    """A solution as text on one line."""
    options = {key: keys.pop(key) for key in ("lang", "detail", "templates") if key in keys}
    return " ".join(tracer.solve(**keys).render("text", **options).replace("┃", "").split())
