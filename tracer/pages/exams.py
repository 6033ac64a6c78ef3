"""What an exam's documents share: its solved problems, its voice and its titles."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict, replace

from tracer.checking import worksheet
from tracer.documents.blocks import Block, Document, Text
from tracer.exams.folder import Manifest
from tracer.pages.page import Page, Setting
from tracer.pages.solutions import title_of
from tracer.problems.problem import Problem
from tracer.traces.run import Run


class ExamPages:
    def __init__(self, manifest: Manifest, problems: Mapping[tuple[int, str], Problem], setting: Setting) -> None:
        self.manifest = manifest
        self.setting = replace(setting, language=manifest.language, title=None)
        self.page = Page(None, self.setting)
        self.voice = self.page.voice
        self.title = setting.title or manifest.title or self.voice.plain("exam.title")
        variants = manifest.variants
        self.runs = {q: {variant: Run(problems[variant, q]) for variant in variants} for q in manifest.questions}
        # Every variant offers the same number of rounds, so that none hints at its own.
        self.offered_rounds = {q: worksheet.offered_rounds(runs.values()) for q, runs in self.runs.items()}

    def first_run(self, question: str) -> Run:
        return next(iter(self.runs[question].values()))

    def distinct_runs(self, question: str) -> dict[int, Run]:
        """By variant; only the first, where all have the same problem."""
        runs = self.runs[question]
        is_fixed = len({_likeness(run.problem) for run in runs.values()}) == 1
        return {min(runs): runs[min(runs)]} if is_fixed else runs

    def question_title(self, question: str) -> Text:
        number = self.manifest.questions.index(question) + 1
        return self.voice.phrase("exam.question", n=number, title=title_of(self.first_run(question).problem, self.page))

    def document(self, key: str, blocks: Iterable[Block]) -> Document:
        return self.setting.document(self.voice.plain(key, title=self.title), blocks, self.page.language)


def _likeness(problem: Problem) -> str:
    """Equal for two files that hold the same problem. A stored one may have been edited by hand."""
    return repr(asdict(problem) | {"data": problem.data.approx.tolist(), "origin": "", "inputs": ()})
