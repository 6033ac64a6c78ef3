"""From an exam file and what its folder already holds, to the problems of every variant."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tracer.checking.worksheet import refuse_large
from tracer.errors import TracerError
from tracer.exams.drawing import Drawer
from tracer.exams.folder import Manifest, problem_path, problem_text, read_manifest
from tracer.exams.plan import Plan, Question
from tracer.exams.seating import seat
from tracer.files.settings import read_toml
from tracer.files.sheets import read_bytes
from tracer.maths.numbers import Number
from tracer.problems.problem import Problem
from tracer.traces.loading import DATA_KEYS, READING, Settings, blaming, build
from tracer.traces.progress import Progress

_FREE_KEYS = ("score", "weights", "title", "source", "note", "language")
"""These change neither the data nor the answer, so a rerun carries them into the stored problems."""


class Exam(Struct, frozen=True):
    manifest: Manifest
    problems: dict[tuple[int, str], Problem]  # by variant and question
    files: dict[Path, bytes]  # the problem files that are new or changed
    inputs: tuple[Path, ...]
    changed: bool  # whether earlier printouts are out of date


def make_exam(plan: Plan, folder: Path, redraw: bool, progress: Progress) -> Exam:
    before = read_manifest(folder) or Manifest()
    with blaming(str(plan.path)):
        seats, former = seat(plan, (*before.seats, *before.former_seats))
    manifest = replace(
        before,
        title=plan.title,
        questions=tuple(question.id for question in plan.questions),
        seats=seats,
        former_seats=former,
        roster_header=plan.roster and plan.roster.header,
        points_row=bool(plan.roster and plan.roster.points_row),
        drawn_from=dict(before.drawn_from),
        marked_by=dict(before.marked_by),
    )
    exam = Exam(manifest, {}, {}, plan.inputs, False)
    inputs = [path for question in plan.questions for path in _add(question, plan, folder, exam, redraw, progress)]
    changed = bool(exam.files) or (seats, manifest.questions) != (before.seats, before.questions)
    return replace(exam, inputs=(*plan.inputs, *inputs), changed=changed)


def _add(
    question: Question, plan: Plan, folder: Path, exam: Exam, redraw: bool, progress: Progress
) -> tuple[Path, ...]:
    """Add the question's problems to the exam, and return the files that it read."""
    manifest = exam.manifest
    with blaming(f"{plan.path}, question {question.id}"):
        fixed, inputs = (
            _written_out(question.settings, plan.path) if question.random is None else (question.settings, ())
        )
        drawer = question.random and Drawer(question, question.random, plan.seed)
        free = {key: value for key, value in fixed.items() if key in _FREE_KEYS}
        recipe = _signature([{k: v for k, v in fixed.items() if k not in free}, question.random, drawer and plan.seed])
        stored = _stored_variants(folder, question.id)
        if stored and manifest.drawn_from.get(question.id, recipe) != recipe:
            if not redraw:
                raise TracerError(
                    f"it has changed since its problems were stored in {folder / 'problems'}, and they may have been "
                    "handed out. Undo the change, give the question a new `id`, or replace them with --redraw"
                )
            exam.files.update(_set_aside(folder, stored.values()))
        restyled = manifest.marked_by.get(question.id, _signature(free)) != _signature(free)
        replacing = manifest.drawn_from.get(question.id, recipe) != recipe
        manifest.drawn_from[question.id], manifest.marked_by[question.id] = recipe, _signature(free)

    wanted = sorted({*manifest.variants, *stored})
    kept = {} if replacing else stored
    for variant in progress([*sorted(kept), *(number for number in wanted if number not in kept)], question.id):
        path = problem_path(folder, variant, question.id)
        if variant in kept:
            settings = read_toml(path)
            settings = {k: v for k, v in settings.items() if k not in _FREE_KEYS} | free if restyled else settings
        else:
            with blaming(f"{plan.path}, question {question.id}, variant {variant}"):
                settings = drawer.draw(variant) if drawer else fixed
        problem = exam.problems[variant, question.id] = build(settings, path)
        if variant not in kept or restyled:
            exam.files[path] = problem_text(settings)
        if drawer and variant in kept and len(wanted) > len(kept):
            drawer.keep(problem)
    return inputs


def _signature(value: Any) -> str:
    return msgspec.json.encode(value, order="sorted").decode()


def _stored_variants(folder: Path, question: str) -> dict[int, Path]:
    numbers = (path.name.removesuffix(f"-{question}.toml") for path in (folder / "problems").glob(f"*-{question}.toml"))
    return {int(number): problem_path(folder, int(number), question) for number in numbers if number.isdecimal()}


def _set_aside(folder: Path, paths: Any) -> dict[Path, bytes]:
    """Copies of the problems that --redraw replaces, in a folder of their own."""
    number = len(list((folder / "replaced").glob("*"))) + 1
    return {folder / "replaced" / str(number) / path.name: read_bytes(path) for path in paths}


def _written_out(settings: Settings, path: Path) -> tuple[Settings, tuple[Path, ...]]:
    """A fixed question with the numbers of its data file in it, so that the stored problem stands alone."""
    problem = build(settings, path)
    refuse_large(problem)
    if "data" not in settings:
        return settings, ()
    rows = [[value if isinstance(value, int) else _exactly(value) for value in row] for row in problem.data.rows()]
    own: Settings = {"distances" if problem.is_matrix else "points": rows}
    own |= {key: list(names) for key, names in (("names", problem.names), ("features", problem.features)) if names}
    for key in ("labels", "partition"):
        if given := problem.options.get(key):
            own[key] = [given.names[j - 1] for j in given.labels.tolist()]
    return {key: value for key, value in settings.items() if key not in (*DATA_KEYS, *READING)} | own, problem.inputs


def _exactly(value: Number) -> Decimal | str:
    short = Decimal(repr(float(value)))
    return short if isinstance(value, Fraction) and short == value else str(value)
