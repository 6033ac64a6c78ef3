"""A problem with empty tables. A form that comes back to be checked has a tag on each."""

from itertools import groupby

from msgspec.structs import replace

from tracer.checking import worksheet
from tracer.documents.blocks import Block, Cell, Document, Paragraph, Section, Table, Text
from tracer.engine.method import Blank
from tracer.pages.page import Page, Setting
from tracer.pages.problem_page import ProblemPage
from tracer.pages.solutions import statement, title_of
from tracer.problems.problem import Problem


def round_title(page: Page, round: int) -> Text:
    return page.voice.phrase("common.round" if round else "common.start", n=round)


def student_table(page: Page, tagged: bool, name: str = "", number: str = "") -> Table:
    voice = page.voice
    rows = tuple(
        (Cell(voice.phrase(f"worksheet.{key}")), Cell((value,) if value else (), "input"))
        for key, value in (("name", name), ("id", number))
    )
    return Table((voice.plain("worksheet.student") + f" {worksheet.STUDENT_TAG}" * tagged,), (), rows, prose=True)


def name_line(page: Page, name: str = "", number: str = "") -> Paragraph:
    """For paper, where a line to write on takes less room than a table."""
    return Paragraph(page.voice.phrase("worksheet.name_line", name=name or "_" * 36, id=number or "_" * 14))


def empty_tables(page: ProblemPage, rounds: int, question: str | None) -> list[Block]:
    """Instructions, then a section for each round. Without a `question`, even "", there are no tags."""
    blanks = worksheet.blanks(page.problem, rounds)
    spare = len(worksheet.blanks(page.problem, rounds + 1)) > len(blanks)
    names = list(dict.fromkeys(blank.table for blank in blanks))
    blocks = page.tell("worksheet", "instructions", names, spare, question is not None)

    def table(blank: Blank) -> Table:
        empty = page.tables.empty(blank)
        if question is None:
            return empty
        return replace(empty, caption=(*empty.caption, " " + worksheet.tag(question, f"{blank.round}.{blank.table}")))

    for round, tables in groupby(blanks, lambda blank: blank.round):
        blocks.append(Section(round_title(page, round), tuple(map(table, tables))))
    return blocks


def data_tag(problem: Problem, question: str) -> str:
    return worksheet.tag(question, f"data {worksheet.fingerprint(problem)}")


def worksheet_document(problem: Problem, rounds: int, setting: Setting, tagged: bool) -> Document:
    page, task = statement(problem, setting)
    blocks = [student_table(page, tagged) if tagged else name_line(page), *task]
    blocks += [Paragraph((data_tag(problem, ""),), "note")] * tagged
    blocks += empty_tables(page, rounds, "" if tagged else None)
    return setting.document(title_of(problem, page), blocks, page.language)
