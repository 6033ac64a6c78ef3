"""Seeded problems, full of ties, that use every option."""

import random
from decimal import Decimal

LINKAGES = ("single", "complete", "average", "rms", "weighted", "centroid", "median", "ward")
DISTANCES = ("euclidean", "sqeuclidean", "manhattan", "chebyshev", "minkowski", "mahalanobis")
METRICS = (*DISTANCES, "cosine", "tanimoto", "common-features")
METHODS = (
    *("maximin", "farthest", "threshold", "threshold-graph", "kmeans"),
    *("isodata", "hierarchical", "measures", "criterion"),
)

DATA = {
    "grid": lambda rng: rng.randint(0, 4),
    "signed": lambda rng: rng.randint(-3, 3),
    "tenths": lambda rng: Decimal(rng.randint(0, 9)) / 10,
    "thirds": lambda rng: f"{rng.randint(0, 9)}/3",
    "offset": lambda rng: 10**9 + Decimal(rng.randint(0, 9)) / 10,
    "long": lambda rng: rng.randint(0, 3) + Decimal(rng.randint(0, 3)) / 10**16,
    "mixed": lambda rng: rng.randint(0, 2) * 10**8 + rng.randint(0, 2),
    "tiny": lambda rng: Decimal(rng.randint(0, 5)) / 10**7,
}
PLAIN, AWKWARD = ("grid", "signed", "tenths", "thirds"), ("offset", "long", "mixed", "tiny")


def draw(method, seed, kinds=PLAIN, sizes=(1, 12), **fixed):
    rng = random.Random(f"{method} {seed}")
    size, kind = rng.randint(*sizes), rng.choice(kinds)
    problem = {"method": method, "ties": rng.choice(("first", "last"))}
    if rng.random() < 0.25:
        problem |= {"rounding": "each-step", "digits": rng.randint(0, 3)}
    if method in ("hierarchical", "threshold-graph") and rng.random() < 0.3 and not fixed.keys() & {"metric", "scale"}:
        upper = [[DATA["grid" if kind == "signed" else kind](rng) for _ in range(size)] for _ in range(size)]
        problem["distances"] = [
            [upper[min(i, j)][max(i, j)] if i != j else 0 for j in range(size)] for i in range(size)
        ]
    else:
        problem |= _space(rng, size, DATA[kind], fixed)
    problem |= _options(rng, method, size, problem) | fixed
    if problem.get("linkage") == "ward" and problem.get("metric", "euclidean") not in DISTANCES[:2]:
        problem["linkage"] = "average"
    return {key: value for key, value in problem.items() if value is not None}


def _space(rng, size, cell, fixed):
    metric = fixed.get("metric") or rng.choice(("euclidean",) * 4 + METRICS)
    scale = fixed.get("scale", rng.choice((None,) * 6 + ("factors", "minmax", "zscore", "whiten")))
    width = 2 if scale == "whiten" else rng.choice((1, 2, 2, 2, 3))
    if metric == "common-features":
        return {"metric": metric, "points": [[rng.randint(0, 1) for _ in range(width + 2)] for _ in range(size)]}
    given = metric == "mahalanobis" and rng.random() < 0.5
    return {
        "points": [[cell(rng) for _ in range(width)] for _ in range(size)],
        "metric": metric,
        "p": rng.choice((1, 2, 3, 4)) if metric == "minkowski" else None,
        "covariance": [[0.3 if i == j else 0.1 for j in range(width)] for i in range(width)] if given else None,
        "scale": [rng.choice((1, 2, 0.1, "1/3")) for _ in range(width)] if scale == "factors" else scale,
        "divisor": rng.choice(("n", "n-1")),
    }


def _options(rng, method, size, problem):
    def length():
        return rng.choice((0, 0.1, 0.2, 0.3, 0.5, "2/3", 1, 1, 2, 2, 3))

    def start():
        return rng.choice(({"start": rng.sample(objects, k)}, {"centers": rng.choices(problem["points"], k=k)}))

    objects, k = range(1, size + 1), rng.randint(1, min(size, 4))
    marks = {"marks": rng.random() < 0.7}
    labels = rng.sample([*range(1, k + 1), *rng.choices(range(1, k + 1), k=size - k)], size)
    match method:
        case "maximin":
            rule, fraction = rng.choice(("mean", "first-pair")), rng.choice(("1/2", "1/2", "1/3", 0.7, 1))
            return marks | {"start": rng.choice(objects), "rule": rule, "fraction": fraction}
        case "farthest":
            return marks | {"start": rng.choice(objects), "threshold": length()}
        case "threshold":
            return marks | {"threshold": length(), "order": rng.choice((None, rng.sample(objects, size)))}
        case "threshold-graph":
            return {"threshold": length()}
        case "kmeans":
            stops = {"epsilon": rng.choice((0, 0, length())), "rounds": rng.choice((None, None, 1, 2))}
            return marks | stops | rng.choice(({"k": k}, {"partition": labels}, start(), start()))
        case "isodata":
            counts = {"k": rng.randint(1, min(size, 6)), "min_size": rng.randint(0, 3), "max_merges": rng.randint(0, 3)}
            limits = {"max_spread": length(), "min_distance": length(), "split": rng.choice((None, 1, 0.3))}
            return counts | limits | {"rounds": rng.randint(1, 6)} | rng.choice(({}, start(), start()))
        case "hierarchical":
            return {"linkage": rng.choice(LINKAGES), **rng.choice(({}, {}, {"k": k}, {"threshold": length()}))}
        case "criterion":
            return {"labels": labels}
    return {}
