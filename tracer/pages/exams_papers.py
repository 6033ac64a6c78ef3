"""What the students get: papers to print, or a workbook each."""

from functools import cache

from msgspec.structs import replace

from tracer.checking import worksheet
from tracer.documents.blocks import Block, Cell, Document, Paragraph, Section, Table
from tracer.exams.folder import Seat
from tracer.pages.exams import ExamPages
from tracer.pages.problem_page import ProblemPage
from tracer.pages.solutions import statement
from tracer.pages.words import joined, merged
from tracer.pages.worksheets import data_tag, empty_tables, name_line, student_table


def papers(pages: ExamPages, tables: bool) -> Document:
    """All in one file, each from a new page."""
    setting = pages.setting
    byline = [Paragraph((" · ".join(setting.byline),), "note")] if setting.byline else []
    rounds = {question: _rounds_on_paper(pages, question) for question in pages.runs}

    @cache
    def asked(variant: int, question: str) -> Section:
        page, task = statement(pages.runs[question][variant].problem, setting)
        task = task if page.problem.is_matrix else list(map(_lying_down, task))
        work = empty_tables(page, rounds[question], None) if tables else _what_to_write(page)
        return _question(pages, question, [*task, *work])

    def paper(seat: Seat) -> Section:
        title = pages.voice.phrase("exam.paper", title=pages.title, n=seat.variant)
        questions = (asked(seat.variant, question) for question in pages.runs)
        return Section(title, (*byline, name_line(pages.page, *identity(seat)), *questions), new_page=True)

    return replace(setting, byline=()).document("", map(paper, pages.manifest.seats), pages.page.language)


def workbook(pages: ExamPages, seat: Seat) -> dict[str, Document]:
    """A sheet for each question; the first also says whose it is."""
    title = pages.voice.plain("exam.paper", title=pages.title, n=seat.variant)
    opening: list[Block] = [
        Paragraph((f"[variant {seat.variant}]",), "note"),
        student_table(pages.page, True, *identity(seat)),
    ]
    sheets: dict[str, Document] = {}
    for question, runs in pages.runs.items():
        page, task = statement(runs[seat.variant].problem, pages.setting)
        tag = Paragraph((data_tag(page.problem, question),), "note")
        asked = _question(pages, question, [*task, tag, *empty_tables(page, pages.offered_rounds[question], question)])
        sheets[question] = pages.setting.document(title, [asked] if sheets else [*opening, asked], page.language)
    return sheets


def _question(pages: ExamPages, question: str, blocks: list[Block]) -> Section:
    score = pages.first_run(question).problem.score
    # A score such as 2.5 takes the same form of "points" as 2 does, in Russian too.
    count = int(float(score)) if float(score).is_integer() else 2
    worth = pages.voice.phrase("exam.worth", score=pages.voice.speller.text(score), n=count)
    return Section(merged([*pages.question_title(question), *worth]), tuple(blocks))


def _what_to_write(page: ProblemPage) -> list[Block]:
    captions = [page.tables.caption(table) for table in worksheet.asked_tables(page.problem)]
    return page.tell("exam", "what_to_write", joined(" · ", captions))


def _rounds_on_paper(pages: ExamPages, question: str) -> int:
    """One or two to spare: a workbook's many would cost pages, and always one would tell where to stop."""
    return max(run.kept[-1].number for run in pages.runs[question].values()) // 2 * 2 + 2


def _lying_down(block: Block) -> Block:
    """A tall table of points takes a third of the room with a column for each object."""
    if not isinstance(block, Table) or len(block.rows) <= len(block.header):
        return block
    head, *rows = zip(map(Cell, block.header), *block.rows, strict=True)
    return Table(block.caption, tuple(cell.text for cell in head), tuple(rows))


def identity(seat: Seat) -> tuple[str, str]:
    return (seat.student.name, next(iter(seat.student.ids), "")) if seat.student else ("", "")
