"""The methods again, as naively as their rules allow, in 150-digit decimals. Nothing here comes from `tracer`.

Values that agree to 50 places are equal. Objects and classes count from 0, except in the tables.
"""

from decimal import ROUND_HALF_UP, Decimal, localcontext
from itertools import combinations, count

ZERO = Decimal(0)


class UndefinedError(Exception):
    """The problem has no answer."""


def solve(problem):
    """The tables by (round, name), and the result."""
    with localcontext(prec=150):
        work = Work(problem)
        result = globals()[problem["method"].replace("-", "_")](work, **problem)
        if "labels" in result and "points" in problem:
            result["criterion"] = squared_error(numbers(problem["points"]), result["labels"])
        return work.tables, result


def number(value):
    top, _, bottom = str(value).partition("/")
    return Decimal(top) / Decimal(bottom or 1)


def numbers(rows):
    return [[number(value) for value in row] for row in rows]


def settled(value):
    return [settled(x) for x in value] if isinstance(value, list) else round(Decimal(value), 50)


def root(value):
    return value.sqrt() if value > Decimal("1e-120") else ZERO


def average(values):
    return sum(values, ZERO) / len(values)


def mean(rows):
    return [average(column) for column in zip(*rows, strict=True)]


def dot(x, y):
    return sum(a * b for a, b in zip(x, y, strict=True))


def minus(x, y):
    return [a - b for a, b in zip(x, y, strict=True)]


def square(x, y):
    return dot(minus(x, y), minus(x, y))


def members(items, labels, label):
    return [item for item, own in zip(items, labels, strict=True) if abs(own) == label]


def squared_error(points, labels):
    classes = [members(points, labels, label) for label in set(labels)]
    return sum(square(x, center) for rows in classes for center in [mean(rows)] for x in rows)


def determinant(matrix):
    return sum(x * cofactor(matrix, 0, j) for j, x in enumerate(matrix[0])) if matrix else Decimal(1)


def cofactor(matrix, i, j):
    return (-1) ** (i + j) * determinant([row[:j] + row[j + 1 :] for row in matrix[:i] + matrix[i + 1 :]])


def inverse(matrix):
    if settled(whole := determinant(matrix)) <= 0:
        raise UndefinedError
    return [[cofactor(matrix, j, i) / whole for j in range(len(matrix))] for i in range(len(matrix))]


class Work:
    """The points on their final axes, the metric, the conventions, and the tables written so far."""

    def __init__(self, problem):
        self.problem, self.tables = problem, {}
        self.metric = problem.get("metric", "euclidean")
        self.size = len(problem.get("points") or problem["distances"])
        if "distances" in problem:
            self.points = None
            return
        self.points = self.show(0, "Y", numbers(problem["points"]), given=True)
        self.transform = self._scaling(problem.get("scale"), self.points)
        if "scale" in problem:
            self.points = self.show(0, "Y_scaled", [self.transform(x) for x in self.points])
        if self.metric == "mahalanobis":
            given = problem.get("covariance")
            self.inverse = inverse(numbers(given) if given else self.covariance(self.points))
        if self.metric == "cosine" and not all(any(settled(x)) for x in self.points):
            raise UndefinedError

    def covariance(self, rows):
        divisor = len(rows) - (self.problem.get("divisor") == "n-1")
        if not divisor:
            raise UndefinedError
        columns = list(zip(*(minus(x, mean(rows)) for x in rows), strict=True))
        return [[dot(a, b) / divisor for b in columns] for a in columns]

    def _scaling(self, scale, points):
        if scale is None:
            return lambda x: x
        if isinstance(scale, list):
            return lambda x: [a * number(factor) for a, factor in zip(x, scale, strict=True)]
        if scale == "whiten":  # two features: the root of M is (M + sI)/√(tr M + 2s), with s = √|M|
            (a, b), (_, c) = inverse(self.covariance(points))
            s = root(a * c - b * b)
            return lambda x: [dot(row, x) / root(a + c + 2 * s) for row in ([a + s, b], [b, c + s])]
        if scale == "minmax":
            origin = [min(column) for column in zip(*points, strict=True)]
            widths = minus([max(column) for column in zip(*points, strict=True)], origin)
        else:
            origin, widths = mean(points), [root(row[i]) for i, row in enumerate(self.covariance(points))]
        if not all(widths):
            raise UndefinedError
        return lambda x: [a / width for a, width in zip(minus(x, origin), widths, strict=True)]

    def distance(self, x, y):
        deltas = minus(x, y)
        match self.metric:
            case "euclidean":
                return root(square(x, y))
            case "sqeuclidean":
                return square(x, y)
            case "manhattan":
                return sum(map(abs, deltas))
            case "chebyshev":
                return max(map(abs, deltas))
            case "minkowski":
                p = number(self.problem["p"])
                with localcontext(prec=70):
                    return sum(abs(delta) ** p for delta in deltas) ** (1 / p)
            case "mahalanobis":
                return root(dot(deltas, [dot(row, deltas) for row in self.inverse]))
            case "common-features":
                return 1 - dot(x, y) / len(x)
            case "tanimoto":
                either = dot(x, x) + dot(y, y) - dot(x, y)
                return 1 - dot(x, y) / either if settled(either) else ZERO
        if not settled(dot(x, x)) or not settled(dot(y, y)):
            raise UndefinedError
        return 1 - dot(x, y) / root(dot(x, x) * dot(y, y))

    def by_hand(self, value):
        if self.problem.get("rounding") != "each-step" or not isinstance(value, Decimal):
            return value
        return settled(value).quantize(Decimal(10) ** -self.problem.get("digits", 2), ROUND_HALF_UP)

    def show(self, round, name, rows, given=False):
        self.tables[round, name] = [[x if given else self.by_hand(x) for x in row] for row in rows]
        return [list(row) for row in self.tables[round, name]]

    def best(self, candidates, value, choose=min):
        candidates = list(candidates)
        return choose(
            candidates[:: -1 if self.problem.get("ties") == "last" else 1], key=lambda each: settled(value(each))
        )

    def nearest(self, d, j):
        return self.best(range(len(d)), lambda i: d[i][j]) + 1

    def to_centers(self, round, centers, hidden=()):
        rows = [[None if j in hidden else self.distance(c, x) for j, x in enumerate(self.points)] for c in centers]
        return self.show(round, "d", rows)

    def pairs(self, round=1, points=None):
        if self.points is None:
            return self.show(round, "D", numbers(self.problem["distances"]), given=True)
        points = points or self.points
        return self.show(round, "D", [[self.distance(x, y) for y in points] for x in points])

    def starts(self, start, centers):
        rows = [self.transform(x) for x in numbers(centers)] if centers else [self.points[j - 1] for j in start]
        return self.show(0, "N", rows, given=True)

    def means(self, round, labels, old):
        classes = [members(self.points, labels, i + 1) for i in range(len(old))]
        return self.show(round, "N", [mean(rows) if rows else kept for rows, kept in zip(classes, old, strict=True)])


def maximin(work, start=1, fraction="1/2", rule="mean", threshold=None, marks=True, **_):
    prototypes, Pm, thresholds = [], [0] * work.size, []
    chosen = start - 1
    for round in count(1):
        prototypes.append(chosen)
        Pm[chosen] = -round if marks else round
        work.show(round, "Pm", [Pm])
        centers = [work.points[j] for j in prototypes]
        if round > 1:
            pairs = combinations(centers if rule == "mean" else centers[:2], 2)
            T = number(fraction) * average([work.by_hand(work.distance(x, y)) for x, y in pairs])
            given = threshold is not None
            thresholds += work.show(round, "T", [[number(threshold) if given else T]], given)[0]
        d = work.to_centers(round, centers, prototypes if marks else ())
        least = {j: min(row[j] for row in d) for j in range(work.size) if not Pm[j]}
        if not least:
            break
        if round > 1:
            ranked = sorted(least, key=lambda j: -settled(least[j]))
            work.show(round, "dmin", [[least[j], j + 1, work.nearest(d, j)] for j in ranked])
        chosen = work.best(least, least.get, max)
        top, T = settled(least[chosen]), settled(thresholds[-1] if thresholds else 0)
        if not (top > T or (threshold is not None and top == T > 0)):
            break
    [Pm] = work.show(round + 1, "Pm", [[mark or work.nearest(d, j) for j, mark in enumerate(Pm)]])
    return {"marks": Pm, "labels": list(map(abs, Pm)), "thresholds": thresholds}


farthest = maximin


def threshold(work, threshold, order=None, marks=True, **_):
    first, *rest = [j - 1 for j in order or range(1, work.size + 1)]
    centers, Pm, sign = [work.points[first]], [0] * work.size, -1 if marks else 1
    Pm[first] = sign
    work.show(0, "Pm", [Pm])
    for round, j in enumerate(rest, 1):
        d = work.show(round, "d", [[work.distance(center, work.points[j])] for center in centers])
        if settled(min(d)[0]) <= settled(number(threshold)):
            Pm[j] = work.nearest(d, 0)
        else:
            centers.append(work.points[j])
            Pm[j] = sign * len(centers)
        work.show(round, "Pm", [Pm])
    return {"marks": Pm, "labels": list(map(abs, Pm)), "centers": centers}


def in_order(names):
    return [sorted(set(names)).index(name) + 1 for name in names]


def threshold_graph(work, threshold, **_):
    D, names = work.pairs(), list(range(work.size))
    for i, j in combinations(range(work.size), 2):
        if settled(D[i][j]) < settled(number(threshold)):
            low, high = sorted((names[i], names[j]))
            names = [low if name == high else name for name in names]
    return {"labels": work.show(1, "Pm", [in_order(names)])[0]}


def kmeans(work, k=0, start=None, centers=None, partition=None, epsilon=0, rounds=None, marks=True, **_):
    kept = [0] * work.size
    if partition:
        N = work.means(0, partition, [None] * max(partition))
    else:
        start = () if centers else start or range(1, k + 1)
        N = work.starts(start, centers)
        for i, j in enumerate(start if marks else ()):
            kept[j - 1] = -(i + 1)
    work.show(0, "Pm", [partition or kept])
    history = []
    for round in count(1):
        d = work.to_centers(round, N, [j for j, mark in enumerate(kept) if mark])
        [Pm] = work.show(round, "Pm", [[mark or work.nearest(d, j) for j, mark in enumerate(kept)]])
        history.append(settled(N))
        old, N = N, work.means(round, Pm, N)
        [shift] = work.show(round, "shift", [list(map(work.distance, old, N))])
        moved = [settled(a) != settled(b) for a, b in zip(old, N, strict=True)]
        still = not any(moved) or (epsilon and settled(max(shift)) <= settled(number(epsilon)))
        if stop := "converged" if still else "cycle" if settled(N) in history else "limit" * (round == rounds):
            return {"marks": Pm, "labels": list(map(abs, Pm)), "centers": N, "rounds": round, "stop": stop}
        [turned] = work.show(round, "Pm_turned", [[abs(mark) if moved[abs(mark) - 1] else mark for mark in Pm]])
        [kept] = work.show(round, "Pm_zeroed", [[min(mark, 0) for mark in turned]])
    return None


def isodata(
    work, k, min_size, max_spread, min_distance, max_merges, rounds, split="1/2", start=(1,), centers=None, **_
):
    N, objects = work.starts(start, centers), range(work.size)
    for round in range(1, rounds + 1):
        d = work.to_centers(round, N)
        [Pm] = work.show(round, "Pm", [[work.nearest(d, j) for j in objects]])
        kept = [i for i in range(len(N)) if Pm.count(i + 1) >= min_size]
        kept = kept or [work.best(range(1, len(N) + 1), Pm.count, max) - 1]
        if len(kept) < len(N):
            N, d = [N[i] for i in kept], [d[i] for i in kept]
            [Pm] = work.show(round, "Pm_kept", [[work.nearest(d, j) for j in objects]])
        N = work.means(round, Pm, N)
        classes = [members(work.points, Pm, i + 1) for i in range(len(N))]
        sizes = list(map(len, classes))
        apart = [[work.distance(c, x) for x in rows] or [0] for c, rows in zip(N, classes, strict=True)]
        [spread] = work.show(round, "spread", [list(map(average, apart))])
        if round == rounds:
            break
        following, few = [list(center) for center in N], 2 * len(N) <= k
        if few or (round % 2 and len(N) < 2 * k):
            squares = [[[a * a for a in minus(x, c)] for x in rows or [c]] for c, rows in zip(N, classes, strict=True)]
            for i, sigma in enumerate(work.show(round, "sigma", [list(map(root, mean(rows))) for rows in squares])):
                wide = settled(spread[i]) > settled(dot(spread, sizes) / work.size) and sizes[i] > 2 * (min_size + 1)
                if settled(max(sigma)) > settled(number(max_spread)) and (few or wide):
                    feature = work.best(range(len(sigma)), sigma.__getitem__, max)
                    following.append(list(N[i]))
                    following[i][feature] += number(split) * sigma[feature]
                    following[-1][feature] -= number(split) * sigma[feature]
        if len(following) == len(N) > 1:
            following = _merged(work, work.pairs(round, N), N, sizes, number(min_distance), max_merges)
        N = work.show(round, "N_next", following)
    return {"labels": Pm, "centers": N, "rounds": rounds}


def _merged(work, D, N, sizes, limit, most):
    close = [(i, j) for i, j in combinations(range(len(N)), 2) if settled(D[i][j]) < settled(limit)]
    centers, used = dict(enumerate(N)), set()
    for _ in range(min(most, len(close))):
        i, j = work.best(close, lambda pair: D[pair[0]][pair[1]])
        close.remove((i, j))
        if not used & {i, j}:
            used |= {i, j}
            centers[i] = mean([N[i]] * sizes[i] + [N[j]] * sizes[j] or [N[i], N[j]])
            del centers[j]
    return list(centers.values())


def hierarchical(work, linkage="single", k=1, threshold=None, **_):
    pairs = work.pairs()
    D = {(i, j): pairs[i][j] for i in range(work.size) for j in range(work.size)}
    groups, centers, merges = {i: [i] for i in range(work.size)}, dict(enumerate(work.points or ())), []
    while len(groups) > 1:
        round = len(merges) + 1
        if round > 1:
            work.show(round, "D", [[D[i, j] if i != j else 0 for j in groups] for i in groups], given=True)
        a, b = work.best(combinations(groups, 2), D.get)
        if len(groups) <= k or (threshold is not None and settled(D[a, b]) > settled(number(threshold))):
            break
        merges += work.show(round, "merge", [[a + 1, b + 1, D[a, b]]])
        m, n = len(groups[a]), len(groups[b])
        groups[a] += groups.pop(b)
        others = [c for c in groups if c != a]
        if centers and linkage in ("centroid", "median", "ward"):
            centers[a] = mean([centers[a], centers[b]] if linkage == "median" else [work.points[j] for j in groups[a]])
            row = [work.distance(centers[a], centers[c]) for c in others]
            if linkage == "ward":
                factors = [Decimal(2 * (m + n) * len(groups[c])) / (m + n + len(groups[c])) for c in others]
                row = [x * (root(f) if work.metric == "euclidean" else f) for x, f in zip(row, factors, strict=True)]
        else:
            row = [_updated(linkage, D[a, c], D[b, c], merges[-1][2], m, n, len(groups[c])) for c in others]
        for c, value in zip(others, work.show(round, "new_row", [row])[0] if others else (), strict=True):
            D[a, c] = D[c, a] = value
    names = [next(name for name in groups if j in groups[name]) for j in range(work.size)]
    return {"labels": in_order(names), "merges": [dict(zip(("a", "b", "height"), row, strict=True)) for row in merges]}


def _updated(linkage, x, y, h, m, n, size):
    return {
        "single": lambda: min(x, y),
        "complete": lambda: max(x, y),
        "average": lambda: (m * x + n * y) / (m + n),
        "weighted": lambda: (x + y) / 2,
        "rms": lambda: root((m * x * x + n * y * y) / (m + n)),
        "centroid": lambda: root((m * x * x + n * y * y - m * n * h * h / (m + n)) / (m + n)),
        "median": lambda: root((2 * x * x + 2 * y * y - h * h) / 4),
        "ward": lambda: root(((m + size) * x * x + (n + size) * y * y - size * h * h) / (m + n + size)),
    }[linkage]()


def measures(work, **_):
    similar = work.metric in ("cosine", "tanimoto", "common-features")
    rows = [[1 - work.distance(x, y) if similar else work.distance(x, y) for y in work.points] for x in work.points]
    return {"matrix": work.show(1, "D", rows)}


def criterion(work, labels, **_):
    N = work.means(1, labels, [None] * max(labels))
    sums = [sum(square(x, center) for x in members(work.points, labels, i + 1)) for i, center in enumerate(N)]
    work.show(1, "Je", [[sum(work.show(1, "sums", [sums])[0])]])
    return {"centers": N}
