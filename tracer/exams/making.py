"""From an exam file and what its folder already holds, to the problems of every variant. Nothing is written here."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from tracer.checking.worksheet import refuse_large
from tracer.errors import TracerError
from tracer.exams.drawing import Drawer
from tracer.exams.fixed import written_out
from tracer.exams.folder import Manifest, Recipe, problem_path, problem_text, read_manifest, stored_variants
from tracer.exams.plan import Plan, Question
from tracer.exams.seating import seat
from tracer.exams.trials import Trial
from tracer.files.settings import read_toml
from tracer.problems.problem import Problem
from tracer.traces.loading import Settings, blaming, build
from tracer.traces.progress import Progress

_FREE_KEYS = ("score", "weights", "title", "source", "note", "language")


class Exam:
    def __init__(self, plan: Plan, folder: Path, redraw: bool, progress: Progress) -> None:
        self.folder, self._plan, self._redraw, self._progress = folder, plan, redraw, progress
        self._before = read_manifest(folder) or Manifest()
        self.manifest = self._seated()
        self.problems: dict[tuple[int, str], Problem] = {}  # by variant and question
        self.files: dict[Path, bytes] = {}  # the problem files that are new or changed
        self.replaced: list[Path] = []  # those of them that held other problems
        self.inputs = list(plan.inputs)
        # Every question is checked before any is drawn, so that a slip in the last is reported at once.
        checked = [self._checked(question) for question in plan.questions]
        for question, drawer, kept in checked:
            self._add(question, drawer, kept)

    def _seated(self) -> Manifest:
        plan, before = self._plan, self._before
        with blaming(str(plan.path)):
            seats, former = seat(plan, (*before.seats, *before.former_seats), self._redraw)
        return replace(
            before,
            title=plan.title,
            questions=tuple(question.id for question in plan.questions),
            seats=seats,
            former_seats=former,
            roster_header=plan.roster.header if plan.roster else None,
            points_row=bool(plan.roster and plan.roster.points_row),
            recipes=dict(before.recipes),
        )

    def _checked(self, question: Question) -> tuple[Question, Drawer | None, dict[int, Settings]]:
        """The question standing alone, its drawer unless its data is fixed, and the stored problems that stay."""
        plan, drawer = self._plan, None
        with blaming(f"{plan.path}: question {question.id}"):
            if question.random:
                drawer = Drawer(question.settings, question.random, f"{plan.seed}/{question.id}")
            else:
                problem = build(question.settings | _data_beside(question.settings, plan.path))
                refuse_large(problem)
                Trial(problem)
                self.inputs += problem.inputs
                question = replace(question, settings=written_out(question.settings, problem))
            self.manifest.recipes[question.id] = _recipe(question, plan.seed)
            return question, drawer, self._kept(question)

    def _kept(self, question: Question) -> dict[int, Settings]:
        paths = {v: problem_path(self.folder, v, question.id) for v in stored_variants(self.folder, question.id)}
        recipe = self.manifest.recipes[question.id]
        old = self._before.recipes.get(question.id, recipe)
        if changed := [key for key in recipe.binding | old.binding if recipe.binding.get(key) != old.binding.get(key)]:
            self._confirm(f"`{changed[0]}` has changed since its problems were stored", "Undo the change")
            self.replaced += paths.values()
            return {}
        if question.id in self._before.questions and (lost := set(self._before.issued) - paths.keys()):
            self._confirm(f"{problem_path(self.folder, min(lost), question.id)} is missing", "Put it back")
        kept = {variant: read_toml(path) for variant, path in paths.items()}
        if recipe.free != old.free:
            kept = {variant: _split(keys)[0] | _split(question.settings)[1] for variant, keys in kept.items()}
            self.files |= {paths[variant]: problem_text(keys) for variant, keys in kept.items()}
        return kept

    def _confirm(self, cause: str, remedy: str) -> None:
        if not self._redraw:
            raise TracerError(f"{cause}, and papers may have been handed out. {remedy}, or draw anew with --redraw")

    def _add(self, question: Question, drawer: Drawer | None, kept: dict[int, Settings]) -> None:
        # Problems that are replaced are all drawn anew, so that none of the old kind stays behind.
        new = sorted({*self.manifest.issued, *stored_variants(self.folder, question.id)} - kept.keys())
        for variant in self._progress([*kept, *new], question.id):
            path = problem_path(self.folder, variant, question.id)
            with blaming(f"{self._plan.path}: question {question.id}, variant {variant}"):
                settings = kept[variant] if variant in kept else drawer.draw(variant) if drawer else question.settings
            problem = self.problems[variant, question.id] = build(settings, path)
            if variant not in kept:
                self.files[path] = problem_text(settings)
            elif drawer and new:
                drawer.keep(Trial(problem))


def _data_beside(settings: Settings, exam_file: Path) -> Settings:
    """A data file is named from the exam file's folder."""
    name = settings.get("data")
    return {"data": str(exam_file.parent / name)} if isinstance(name, str) else {}


def _split(settings: Settings) -> tuple[Settings, Settings]:
    """The keys that bind the data and the answer, and the free ones."""
    free = {key: value for key, value in settings.items() if key in _FREE_KEYS}
    return {key: value for key, value in settings.items() if key not in free}, free


def _recipe(question: Question, seed: str) -> Recipe:
    binding, free = _split(question.settings)
    binding |= {"random": question.random, "seed": seed} if question.random else {}
    return msgspec.json.decode(msgspec.json.encode(Recipe(binding, free)), type=Recipe)
