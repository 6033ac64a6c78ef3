"""ISODATA (Ball and Hall, 1965), in the form of Tou and Gonzalez, Pattern Recognition Principles, 1974."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tracer.engine.method import Blank, Method
from tracer.engine.steps import SINGLE, Choice, Comparison, Decision, Result, Snapshot, Steps, always, numbered
from tracer.maths.decisions import Contest, row_contest
from tracer.maths.formula import Formula, Value, formula
from tracer.maths.grid import Grid, Ints, Quantity, Vector, Whole, known
from tracer.maths.numbers import Number, absolute, divide
from tracer.methods.pieces.assignment import assign
from tracer.methods.pieces.means import means_table
from tracer.methods.pieces.space import Space, lay_out
from tracer.methods.pieces.spreads import deviations_table, overall_spread, overall_working, spread_table
from tracer.methods.pieces.starts import at_most_one, refuse_too_many, starting_centers
from tracer.methods.pieces.sums import factor
from tracer.problems import keys
from tracer.problems.problem import Problem


def isodata(
    problem: Problem,
    *,
    k: int,
    min_size: int,
    max_spread: Number,
    min_distance: Number,
    max_merges: int,
    rounds: int,
    split: Number = Fraction(1, 2),
    start: tuple[int, ...] | None = None,
    centers: tuple[Vector, ...] | None = None,
) -> Steps[Result]:
    space = yield from lay_out(problem)
    N = yield starting_centers(space, start, centers)
    for round in range(1, rounds + 1):
        d = yield space.to_centers(round, N)
        Pm = (yield assign(round, d, space.last)).ints()[0]
        Pm, N = yield from _discard(round, space, d, Pm, N, min_size)
        N = yield means_table(round, space.points, Pm, N)
        spread = yield spread_table(round, space, Pm, N)
        if round == rounds:
            break

        sizes = np.bincount(Pm, minlength=len(N) + 1)[1:].tolist()
        few = Comparison(known(len(N)), "≤", known(divide(k, 2)), "N_c", "K/2", counts=True)
        room = Comparison(known(len(N)), "<", known(2 * k), "N_c", "2K", counts=True)
        tests = (few,) if few.holds or round % 2 == 0 else (few, room)
        changes: list[_Center] = []
        if (yield Decision(round, "try_split", tests[-1].holds, tests, ("split-not-tried", "split-tried"))):
            overall = None if few.holds else overall_spread(spread, sizes)
            facts = {"overall": overall, "overall_working": partial(overall_working, spread, sizes)}
            sigma = yield replace(deviations_table(round, space, Pm, N), facts=facts)
            limits = _Limits(known(max_spread), overall, 2 * (min_size + 1))
            changes = yield from _split(round, N, sigma, spread, sizes, limits, split, space.last)
        if not changes and len(N) > 1:
            D = yield space.all_pairs(round, N)
            changes = yield from _merge(round, N, D, sizes, known(min_distance), max_merges, space.last)
        N = yield _next_centers(round, space, N, changes)
    return Result(labels=Pm, centers=N, rounds=rounds, stop="limit")


def _discard(round: int, space: Space, d: Grid, Pm: Ints, N: Grid, min_size: int) -> Steps[tuple[Ints, Grid]]:
    sizes = np.bincount(Pm, minlength=len(N) + 1)[1:]
    kept = np.flatnonzero(sizes >= min_size)
    if not len(kept):
        largest = row_contest(Whole(sizes), 0, space.last)
        kept = np.array([(yield Choice(round, "largest", largest.winner, always(largest))) - 1])
    small = {j + 1: size for j, size in enumerate(sizes.tolist()) if j not in kept}
    if not (yield Decision(round, "discard", bool(small), (), ("class-not-discarded", "") if small else None, small)):
        return Pm, N
    numbers = np.zeros(len(N) + 1, dtype=np.intp)
    numbers[kept + 1] = range(1, len(kept) + 1)
    step = replace(
        assign(round, d.take(kept), space.last, numbers[Pm], "Pm_kept"),
        form="partition",
        allowed=lambda _: range(1, len(N) + 1),
        also=lambda: [assign(round, d.take(kept), space.last).grid],  # every object assigned afresh
    )
    sent = (yield step).ints()[0]
    # A student may keep the old class numbers; the later classes move up all the same.
    Pm = numbers[sent] if sent.max() > len(kept) and numbers[sent].all() else np.minimum(sent, len(kept))
    return Pm, N.take(kept)


class _Center(Struct, frozen=True):
    """A row of N_next: Σ weight·(row of N), plus `step`·σ along one feature."""

    weights: dict[int, int]
    feature: int | None = None
    step: Number = 0
    sigma: Quantity | None = None


class _Limits(Struct, frozen=True):
    deviation: Quantity
    spread: Quantity | None  # None where the classes are so few that only the deviation counts
    size: int


def _split(
    round: int, N: Grid, sigma: Grid, spread: Grid, sizes: list[int], limits: _Limits, share: Number, last: bool
) -> Steps[list[_Center]]:
    plus, minus = [_Center({j: 1}) for j in range(len(N))], []
    for j in range(len(N)):
        widest = row_contest(sigma, j, last)
        tests = [Comparison(widest.best, ">", limits.deviation, f"σ_{{{j + 1}}}", "θ_S")]
        if limits.spread is not None:
            tests.append(Comparison(spread.at(0, j), ">", limits.spread, rf"\bar D_{{{j + 1}}}", r"\bar D"))
            tests.append(Comparison(known(sizes[j]), ">", known(limits.size), f"n_{{{j + 1}}}", "2(θ_N + 1)", True))
        holding = [test.holds for test in tests]
        tried = tuple(tests if all(holding) else tests[: holding.index(False) + 1])
        if (yield Decision(round, "split", all(holding), tried, ("class-not-split", "class-split"), j + 1)):
            feature = (yield Choice(round, "widest", widest.winner, always(widest), j + 1)) - 1
            plus[j] = _Center({j: 1}, feature, share, sigma.at(j, feature))
            minus.append(replace(plus[j], step=-share))
    return plus + minus if minus else []


def _merge(
    round: int, N: Grid, D: Grid, sizes: list[int], limit: Quantity, most: int, last: bool
) -> Steps[list[_Center]]:
    centers = {j: _Center({j: 1}) for j in range(len(N))}
    pairs = [(i + 1, j + 1) for i in range(len(N)) for j in range(i + 1, len(N))]
    merged: set[int] = set()
    for _ in range(min(most, len(pairs))):
        rows, columns = np.array(pairs).T - 1
        nearest = Contest(D, (rows, columns), tuple(pairs).__getitem__, last=last)
        a, b = pair = yield Choice(round, "nearest", nearest.winner, always(nearest))
        pairs.remove(pair)
        near = Comparison(D.at(a - 1, b - 1), "<", limit, f"d(N_{{{a}}}, N_{{{b}}})", "θ_C")
        taken = bool(merged & {a, b})
        causes = None if taken else ("classes-not-merged", "classes-merged")
        if not (yield Decision(round, "skip" if taken and near.holds else "merge", near.holds, (near,), causes, pair)):
            break
        if not taken:
            merged |= {a, b}
            weights = {j - 1: sizes[j - 1] for j in pair}
            centers[a - 1] = _Center(weights if any(weights.values()) else dict.fromkeys(weights, 1))
            del centers[b - 1]
    return list(centers.values()) if merged else []


def _next_centers(round: int, space: Space, N: Grid, changes: list[_Center]) -> Snapshot:
    rows = numbered("center", len(changes or N))
    if not changes:
        return Snapshot(round, "N_next", rows, space.features, N, "optional")

    def value(center: _Center, k: int, exact: bool) -> Number:
        read: Callable[[Quantity], Number] = (lambda cell: cell.exact) if exact else float
        mean: Number = divide(
            sum(read(N.at(j, k)) * n for j, n in center.weights.items()), sum(center.weights.values())
        )
        return mean + read(center.sigma) * center.step if center.sigma and k == center.feature else mean

    def table(centers: list[_Center]) -> Grid:
        floats = np.array([[value(c, k, False) for k in range(N.shape[1])] for c in centers])
        error = 2 * N.error + max(c.sigma.grid.error + 1e-14 * float(c.sigma) if c.sigma else 0 for c in centers)
        return Grid((len(centers), N.shape[1]), lambda: floats, lambda i, k: value(centers[i], k, True), error)

    def working(i: int, k: int) -> Formula | None:
        center, name = changes[i], formula("N_{#i,#k}", i=i + 1, k=k + 1)
        (j, m), *merged = center.weights.items()
        if center.sigma and k == center.feature:
            source = "#name = #x + #f · #s" if float(center.step) > 0 else "#name = #x - #f · #s"
            return formula(
                source, name=name, x=N[j, k], f=Value(absolute(center.step), "ratio"), s=factor(center.sigma.exact)
            )
        for other, n in merged:
            values: dict[str, Formula | Number] = {"m": m, "n": n, "x": factor(N[j, k]), "y": factor(N[other, k])}
            return formula(r"#name = \frac{#m · #x + #n · #y}{#m + #n}", name=name, **values)
        return None

    def rivals() -> Iterator[tuple[str, Grid]]:
        yield "merge-not-weighted", table([replace(c, weights=dict.fromkeys(c.weights, 1)) for c in changes])

    return Snapshot(
        round, "N_next", rows, space.features, table(changes), "asked", "unordered", working=working, rivals=rivals
    )


def _check(problem: Problem) -> None:
    at_most_one(problem, "start", "centers")
    given = problem.options
    refuse_too_many(problem, max(given["k"], len(given["start"] or given["centers"] or ())))


def _blanks(problem: Problem, rounds: int) -> Iterator[Blank]:
    given = problem.options
    objects, features = numbered("object", problem.size), numbered("feature", problem.dimensions)
    most = len(given["start"] or given["centers"] or (1,))
    for round in range(1, given["rounds"] + 1):
        centers = numbered("center", most)
        yield Blank(round, "d", centers, objects)
        yield Blank(round, "Pm", SINGLE, objects)
        yield Blank(round, "Pm_kept", SINGLE, objects)
        yield Blank(round, "N", centers, features)
        yield Blank(round, "spread", SINGLE, centers)
        if round < given["rounds"]:
            yield Blank(round, "sigma", centers, features)
            if most > 1:
                yield Blank(round, "D", centers, centers, triangle=True)
            # Each class may split, if there are few enough; and only one with two members has any deviation.
            splitting = min(most, 2 * given["k"] - 1 if round % 2 else given["k"] // 2)
            most = max(most, splitting + min(splitting, problem.size // 2))
            yield Blank(round, "N_next", numbered("center", most), features)


METHOD = Method(
    run=isodata,
    keys={
        "k": keys.class_count,
        "min_size": keys.whole(0),
        "max_spread": keys.not_negative,
        "min_distance": keys.not_negative,
        "max_merges": keys.whole(0),
        "rounds": keys.whole(1, 1000),
        "split": keys.at_least(0, strictly=True, at_most=1),
        "start": keys.objects,
        "centers": keys.list_of(keys.vector),
    },
    check=_check,
    blanks=_blanks,
)
