"""A problem with empty tables. A form that comes back to be checked has a tag on each."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from tracer.checking import worksheet
from tracer.documents.blocks import Block, Cell, Document, Paragraph, Section, Table, Text
from tracer.engine.method import Blank
from tracer.engine.steps import Axis
from tracer.pages.page import Page, Setting
from tracer.pages.problem_page import ProblemPage
from tracer.pages.solutions import statement, title_of
from tracer.pages.words import joined
from tracer.problems.problem import Problem

_ONE_PASS = ("measures", "criterion", "threshold-graph")


def has_rounds(page: ProblemPage) -> bool:
    return page.problem.method not in _ONE_PASS


def round_title(page: ProblemPage, round: int) -> Text:
    """Bayes has a round for each class, and then one for the boundary."""
    key = "common.round" if has_rounds(page) else "worksheet.work"
    if page.problem.method == "bayes":
        key = "worksheet.class" if round <= len(page.options["labels"].names) else "worksheet.boundary"
    return page.voice.phrase(key if round else "common.start", n=round)


def student_table(page: Page, tagged: bool, name: str = "", number: str = "") -> Table:
    voice = page.voice
    rows = tuple(
        (Cell(voice.phrase(f"worksheet.{key}")), Cell((value,) if value else (), "input"))
        for key, value in (("name", name), ("id", number))
    )
    return Table((voice.plain("worksheet.student") + f" {worksheet.STUDENT_TAG}" * tagged,), (), rows, prose=True)


def name_line(page: Page, name: str = "", number: str = "") -> Paragraph:
    """For paper, where a line to write on takes less room than a table."""
    return Paragraph(page.voice.phrase("worksheet.name_line", name=name or "_" * 28, id=number or "_" * 10))


def empty_tables(page: ProblemPage, rounds: int, question: str | None) -> list[Block]:
    """Instructions, then a section for each round. Without a `question`, even "", there are no tags."""
    blanks = worksheet.blanks(page.problem, rounds)
    spare = len(worksheet.blanks(page.problem, rounds + 1)) > len(blanks)
    blocks = page.tell("worksheet", "instructions", worksheet.asked_tables(page.problem), spare, question is not None)
    if question is None and page.problem.method == "threshold":
        return [*blocks, *_stacked(page, _all_visits(blanks))]
    laid_out = partial(_stacked, page) if question is None else partial(_tagged, page, question=question)
    rounds_of = groupby(blanks, lambda blank: blank.round)
    return blocks + [Section(round_title(page, round), tuple(laid_out(group))) for round, group in rounds_of]


def _tagged(page: ProblemPage, blanks: Iterable[Blank], question: str) -> Iterator[Table]:
    for blank in blanks:
        table, tag = page.tables.empty(blank), worksheet.tag(question, f"{blank.round}.{blank.table}")
        yield replace(table, caption=(*table.caption, f" {tag}"))


def _stacked(page: ProblemPage, blanks: Iterable[Blank]) -> Iterator[Table]:
    """To save paper, neighbours with a column for each object share one header."""
    for columns, group in groupby(blanks, lambda blank: blank.columns):
        tables = list(map(page.tables.empty, group))
        if columns.kind != "object" or len({table.header for table in tables}) > 1:
            yield from tables
            continue
        caption = joined(" · ", (table.caption for table in tables))
        yield replace(tables[0], caption=caption, rows=tuple(row for table in tables for row in table.rows))


def _all_visits(blanks: list[Blank]) -> list[Blank]:
    """The threshold method fills one column a round, so on paper a single d and Pm hold them all."""
    objects = Axis("object", tuple(blank.columns.items[0] for blank in blanks if blank.table == "d"))
    last = {blank.table: blank for blank in blanks}
    return [replace(blank, columns=objects) if blank.round else blank for blank in last.values()]


def data_tag(problem: Problem, question: str) -> str:
    return worksheet.tag(question, f"data {worksheet.fingerprint(problem)}")


def worksheet_document(problem: Problem, rounds: int, setting: Setting, tagged: bool) -> Document:
    page, task = statement(replace(problem, source=""), setting)  # the source may print the answer
    blocks = [student_table(page, tagged) if tagged else name_line(page), *task]
    blocks += empty_tables(page, rounds, "" if tagged else None)
    blocks += [Paragraph(page.voice.phrase("worksheet.data", tag=data_tag(problem, "")), "note")] * tagged
    return setting.document(title_of(problem, page), blocks, page.language)
