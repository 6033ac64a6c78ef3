"""Worked solutions and bare statements as documents."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracer.documents.blocks import Block, Document, Section
from tracer.pages.page import Page, Setting
from tracer.pages.problem_page import ProblemPage
from tracer.problems.problem import Problem
from tracer.traces.run import OPENING_ROUNDS, Round, Run

_READABLE_CELLS, _READABLE_ROUNDS = 2500, 40


def title_of(problem: Problem, page: Page) -> str:
    return problem.title or page.voice.plain(f"{problem.method}.name")


def _is_long(run: Run) -> bool:
    if not run.problem.hand_size:
        return True
    return run.cells > _READABLE_CELLS or len(run.kept) > _READABLE_ROUNDS


def _told_rounds(run: Run, abridged: bool) -> Iterator[Round]:
    if not abridged:
        return run.rounds()
    return (round for round in run.kept if round.number <= OPENING_ROUNDS or round in run.kept[-2:])


def solution(run: Run, setting: Setting, with_statement: bool = True) -> tuple[ProblemPage, list[Block]]:
    abridged = setting.detail != "full" and _is_long(run)
    page = ProblemPage(run.problem, setting, abridged)
    blocks = page.tell("solution", "statement") if with_statement else []
    return page, blocks + page.tell("solution", "work", run, _told_rounds(run, abridged))


def statement(problem: Problem, setting: Setting) -> tuple[ProblemPage, list[Block]]:
    """The problem with its rules, as a student gets it: the data is never cut short."""
    page = ProblemPage(problem, replace(setting, detail="full"))
    return page, page.tell("solution", "exercise")


def _numbered(number: int, page: ProblemPage, blocks: list[Block]) -> Section:
    """The problem's own heading takes the place of the one over its statement."""
    first, *rest = blocks
    title = page.voice.phrase("common.numbered_problem", n=number, title=title_of(page.problem, page))
    return Section(title, (*(first.blocks if isinstance(first, Section) else [first]), *rest))


def handout(parts: Sequence[Run | Problem], setting: Setting) -> Document:
    """Runs are solved; bare problems are only stated."""
    if len(parts) > 1 and setting.language is None:
        first = parts[0].problem if isinstance(parts[0], Run) else parts[0]
        setting = replace(setting, language=first.language)
    told = [solution(part, setting) if isinstance(part, Run) else statement(part, setting) for part in parts]
    page, blocks = told[0]
    if len(told) == 1:
        return setting.document(title_of(page.problem, page), blocks, page.language)
    sections = [_numbered(number, each, blocks) for number, (each, blocks) in enumerate(told, 1)]
    title = page.voice.plain("common.solutions" if isinstance(parts[0], Run) else "common.exercises")
    return setting.document(title, sections, page.language)
