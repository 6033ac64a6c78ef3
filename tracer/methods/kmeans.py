"""K-means with the lecture's marks (Tou and Gonzalez, Pattern Recognition Principles, 1974)."""

from collections.abc import Iterator
from itertools import count

import numpy as np
from msgspec.structs import replace

from tracer.engine.method import Blank, Method
from tracer.engine.steps import GOING_ON, SINGLE, Comparison, Decision, Result, Rivals, Snapshot, Steps, numbered
from tracer.errors import TracerError
from tracer.maths.decisions import doubt, equal_rows, row_contest
from tracer.maths.formula import Formula, formula
from tracer.maths.grid import Grid, Ints, Mask, Vector, Whole, known
from tracer.maths.numbers import Number
from tracer.methods.pieces.assignment import assign, marks_table, signed
from tracer.methods.pieces.distances import other_metrics, paired
from tracer.methods.pieces.leads import Leads
from tracer.methods.pieces.means import means_table
from tracer.methods.pieces.space import Space, lay_out
from tracer.methods.pieces.starts import at_most_one, refuse_too_many, starting_centers
from tracer.problems import keys
from tracer.problems.problem import Problem


def kmeans(
    problem: Problem,
    *,
    k: int | None = None,
    start: tuple[int, ...] | None = None,
    centers: tuple[Vector, ...] | None = None,
    partition: keys.Partition | None = None,
    epsilon: Number = 0,
    rounds: int | None = None,
    marks: bool = True,
) -> Steps[Result]:
    space = yield from lay_out(problem)
    if partition is None and centers is None:
        start = start or tuple(range(1, _class_count(problem) + 1))
    starters = np.array(start or (), dtype=np.intp) - 1
    kept = np.zeros(problem.size, dtype=np.intp)  # the negative marks
    kept[starters] = -np.arange(1, len(starters) + 1) * marks
    if partition is None:
        N = yield starting_centers(space, start, centers)
    else:
        N = yield means_table(0, space.points, partition.labels, role="optional")
    yield marks_table(0, kept if partition is None else partition.labels)

    earlier: list[Grid] = []
    leads = Leads(problem.size, space.last)
    for round in count(1):
        d = yield space.to_centers(round, N, kept == 0, earlier[-1] if earlier else None)
        Pm = (yield _assign(round, d, space, leads, kept, starters if marks else starters[:0])).ints()[0]
        earlier.append(N)
        N = yield means_table(round, space.points, Pm, N, starters=starters if round == 1 else np.flatnonzero(Pm < 0))
        moved = ~equal_rows(N, earlier[-1])
        shift = yield _shift(round, space, earlier[-1], N, moved)

        stop, verdict = _should_stop(round, shift, moved, epsilon, _repeats(N, earlier[:-1]), round == rounds)
        if not (yield verdict):
            break
        kept = yield from _turn_marks(round, Pm, moved)
    return Result(labels=np.abs(Pm), marks=Pm, centers=N, rounds=round, stop=stop)


def _assign(round: int, d: Grid, space: Space, leads: Leads, kept: Ints, starters: Ints) -> Snapshot:
    step = assign(round, d, space.last, kept if kept.any() else None, leads=leads)

    def rivals() -> Rivals:
        marks = step.grid.ints()[0]
        unturned = marks.copy()
        unturned[starters] = -np.arange(1, len(starters) + 1)
        return [("negative-mark-missing", Whole(np.abs(marks))), ("negative-mark-not-turned", Whole(unturned))]

    return replace(step, allowed=lambda _: signed(len(d)), rivals=rivals)


def _shift(round: int, space: Space, old: Grid, new: Grid, moved: Mask) -> Snapshot:
    space.refuse_zero(new, "centre")

    def working(_: int, j: int) -> Formula:
        return formula("Δ_#j = #value", j=j + 1, value=space.metric.working(old.row(j), new.row(j)))

    return Snapshot(
        *(round, "shift", SINGLE, numbered("center", len(new)), paired(space.metric, old, new)),
        working=working,
        rivals=lambda: other_metrics(space.metric, lambda metric, measure: paired(metric, old, new, measure)),
        facts={"old": old, "moved": tuple((np.flatnonzero(moved) + 1).tolist())},
    )


def _repeats(centers: Grid, earlier: list[Grid]) -> bool:
    """Whether these centres have stood before. One comparison of floats rules out most rounds."""
    if not earlier:
        return False
    apart = np.abs(np.array([old.approx for old in earlier]) - centers.approx)
    near = (apart <= doubt(centers.approx, centers.error + max(old.error for old in earlier))).all(axis=(1, 2))
    return any(equal_rows(centers, earlier[round]).all() for round in np.flatnonzero(near).tolist())


def _should_stop(
    round: int, shift: Grid, moved: Mask, epsilon: Number, repeats: bool, is_last: bool
) -> tuple[str | None, Decision]:
    # With no tolerance the centres themselves decide, since a small shift may round to 0.
    tests: tuple[Comparison, ...] = ()
    if epsilon and moved.any():
        tests = (Comparison(row_contest(shift, 0).best, ">", known(epsilon), r"\op{max} Δ_j", "ε"),)
    moving = tests[0].holds if tests else bool(moved.any())
    stop = "converged" if not moving else "cycle" if repeats else "limit" if is_last else None

    def shifts_disagree() -> bool:
        return not tests and not repeats and not is_last and bool(shift.approx.any()) != moving

    return stop, Decision(round, "go_on", stop is None, tests, GOING_ON, stop, shifts_disagree)


def _turn_marks(round: int, Pm: Ints, moved: Mask) -> Steps[Ints]:
    """Free the objects whose centres have moved, then clear the positive marks."""
    kept, turned = np.minimum(Pm, 0), Pm
    freed = [j for j in np.flatnonzero(kept).tolist() if moved[-Pm[j] - 1]]
    causes = ("negative-mark-not-turned", "negative-mark-missing") if freed else None
    turn = Decision(round, "turn" if freed else "keep", True, causes=causes, subject=tuple(j + 1 for j in freed))
    if kept.any() and (yield turn):
        kept[freed], turned = 0, Pm.copy()
        turned[freed] *= -1
    yield marks_table(round, turned, "Pm_turned")
    yield marks_table(round, kept, "Pm_zeroed")
    return kept


def _class_count(problem: Problem) -> int:
    given = problem.options
    start = given["start"] or given["centers"] or (given["partition"] and given["partition"].names)
    if not start and not given["k"]:
        raise TracerError("kmeans needs `k`, or one of `start`, `centers` and `partition`")
    if start and given["k"] not in (None, len(start)):
        raise TracerError(f"`k` is {given['k']}, but the start has {len(start)} classes")
    return len(start) if start else int(given["k"])


def _check(problem: Problem) -> None:
    at_most_one(problem, "start", "centers", "partition")
    refuse_too_many(problem, _class_count(problem))


def _blanks(problem: Problem, rounds: int) -> Iterator[Blank]:
    centers = numbered("center", _class_count(problem))
    objects, features = numbered("object", problem.size), numbered("feature", problem.dimensions)
    if problem.options["partition"]:
        yield Blank(0, "N", centers, features)
    for round in range(1, min(rounds, problem.options["rounds"] or rounds) + 1):
        yield Blank(round, "d", centers, objects)
        yield Blank(round, "Pm", SINGLE, objects)
        yield Blank(round, "N", centers, features)
        yield Blank(round, "shift", SINGLE, centers)


METHOD = Method(
    run=kmeans,
    keys={
        "k": keys.class_count,
        "start": keys.objects,
        "centers": keys.list_of(keys.vector),
        "partition": keys.partition,
        "epsilon": keys.not_negative,
        "rounds": keys.whole(1),
        "marks": keys.flag,
    },
    check=_check,
    blanks=_blanks,
)
