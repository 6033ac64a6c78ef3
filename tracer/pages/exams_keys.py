"""What the examiner gets: keys, full solutions, an overview of the answers, and who has which variant."""

from collections.abc import Callable
from typing import Any

from tracer.documents.blocks import Block, Document, Section
from tracer.pages.exams import ExamPages
from tracer.pages.exams_digest import Digest
from tracer.pages.exams_papers import identity
from tracer.pages.solutions import solution
from tracer.traces.run import Run


def keys(pages: ExamPages) -> Document:
    def key(run: Run) -> list[Block]:
        return Digest(run, pages.setting).tell("exam", "key", run.result)

    # Three questions about fill a page, which then serves to mark one paper.
    return pages.document("exam.keys", _by_variant(pages, key, new_page=len(pages.runs) >= 3))


def solutions(pages: ExamPages) -> Document:
    sections = _by_variant(pages, lambda run: solution(run, pages.setting)[1], new_page=True)
    return pages.document("exam.solutions", sections)


def _by_variant(pages: ExamPages, told: Callable[[Run], list[Block]], new_page: bool) -> list[Section]:
    holders: dict[int, list[str]] = {variant: [] for variant in pages.manifest.variants}
    for seat in pages.manifest.seats:
        holders[seat.variant] += [seat.student.name] if seat.student else []

    def section(variant: int, names: list[str]) -> Section:
        title = pages.voice.phrase("exam.variant_of" if len(names) == 1 else "exam.variant", n=variant, name=names)
        parts = (Section(pages.question_title(q), tuple(told(runs[variant]))) for q, runs in pages.runs.items())
        return Section(title, tuple(parts), new_page)

    return [section(variant, names) for variant, names in holders.items()]


def overview(pages: ExamPages) -> Document:
    def section(question: str) -> Section:
        runs = pages.distinct_runs(question)
        shared = len(runs) < len(pages.runs[question]) and pages.voice.plain("exam.all")
        rows = {shared or variant: Digest(run, pages.setting).short_answer() for variant, run in runs.items()}
        blocks = pages.page.tell("exam", "overview", *Digest.in_columns(rows))
        return Section(pages.question_title(question), tuple(blocks))

    return pages.document("exam.overview", map(section, pages.runs))


def seating_list(pages: ExamPages) -> list[list[Any]]:
    header = [pages.voice.plain(f"exam.{key}") for key in ("student", "id", "variant_column")]
    return [header, *([*identity(seat), seat.variant] for seat in pages.manifest.seats)]
