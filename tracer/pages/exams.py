"""An exam's documents: papers for the students; keys, solutions, the marking scheme and an overview for examiners."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from tracer.checking import scoring, worksheet
from tracer.documents.blocks import Block, Document, Paragraph, Section, Text
from tracer.exams.folder import Manifest, Seat
from tracer.pages.exams_keys import KeyPage
from tracer.pages.page import Page, Setting
from tracer.pages.problem_page import ProblemPage
from tracer.pages.solutions import solution, statement, title_of
from tracer.pages.words import merged
from tracer.pages.worksheets import data_tag, empty_tables, name_line, student_table
from tracer.traces.run import Run


class ExamPages:
    def __init__(self, manifest: Manifest, runs: Mapping[tuple[int, str], Run], setting: Setting) -> None:
        self.manifest, self.runs, self.setting = manifest, runs, setting
        self.page = Page(None, setting)
        self.voice = self.page.voice
        self.title = setting.title or manifest.title or self.voice.plain("exam.title")
        # Every variant offers the same number of rounds, so that none hints at its own.
        self._rounds = {question: worksheet.offered_rounds(self._runs_of(question)) for question in manifest.questions}

    def _runs_of(self, question: str) -> list[Run]:
        return [self.runs[variant, question] for variant in self.manifest.variants]

    def _document(self, key: str | None, blocks: Iterable[Block]) -> Document:
        setting = replace(self.setting, title=None, byline=self.setting.byline if key else ())
        return setting.document(self.voice.plain(key, title=self.title) if key else "", blocks, self.page.language)

    def question_title(self, question: str, page: ProblemPage) -> Text:
        number = self.manifest.questions.index(question) + 1
        return self.voice.phrase("exam.question", n=number, title=title_of(page.problem, page))

    def _asked(self, variant: int, question: str, tables: bool, tagged: bool = False) -> Section:
        page, blocks = statement(self.runs[variant, question].problem, self.setting)
        score = page.problem.score
        worth = self.voice.phrase("exam.worth", score=score, n=score if isinstance(score, int) else 2)
        blocks += [Paragraph((data_tag(page.problem, question),), "note")] * tagged
        blocks += empty_tables(page, self._rounds[question], question if tagged else None) if tables else []
        return Section(merged([*self.question_title(question, page), *worth]), tuple(blocks))

    def papers(self, tables: bool) -> Document:
        """All in one file to print, each from a new page."""
        asked = {key: self._asked(*key, tables) for key in self.runs}
        byline = [Paragraph((" · ".join(self.setting.byline),), "note")] * bool(self.setting.byline)

        def paper(seat: Seat) -> Section:
            title = self.voice.phrase("exam.paper", title=self.title, n=seat.variant)
            questions = (asked[seat.variant, question] for question in self.manifest.questions)
            return Section(title, (*byline, name_line(self.page, *_identity(seat)), *questions), new_page=True)

        return self._document(None, map(paper, self.manifest.seats))

    def workbook(self, seat: Seat) -> dict[str, Document]:
        """A sheet for each question; the first also says whose it is."""
        title = self.voice.plain("exam.paper", title=self.title, n=seat.variant)
        opening = [Paragraph((f"[variant {seat.variant}]",), "note"), student_table(self.page, True, *_identity(seat))]
        sheets = {}
        for number, question in enumerate(self.manifest.questions):
            blocks = (*(() if number else opening), self._asked(seat.variant, question, tables=True, tagged=True))
            sheets[question] = replace(self.setting, title=None).document(title, blocks, self.page.language)
        return sheets

    def _by_variant(self, key: str, told: Callable[[Run], tuple[ProblemPage, list[Block]]], new_page: bool) -> Document:
        def section(variant: int) -> Section:
            names = [seat.student.name for seat in self.manifest.seats if seat.variant == variant and seat.student]
            title = self.voice.phrase(
                "exam.variant_of" if len(names) == 1 else "exam.variant", n=variant, name=names[:1]
            )
            pages = {question: told(self.runs[variant, question]) for question in self.manifest.questions}
            parts = (Section(self.question_title(q, page), tuple(blocks)) for q, (page, blocks) in pages.items())
            return Section(title, tuple(parts), new_page=new_page and variant != self.manifest.variants[0])

        return self._document(key, map(section, self.manifest.variants))

    def keys(self) -> Document:
        def key(run: Run) -> tuple[ProblemPage, list[Block]]:
            page = KeyPage(run.problem, self.setting)
            return page, page.tell("exam", "key", run)

        return self._by_variant("exam.keys", key, new_page=False)

    def solutions(self) -> Document:
        return self._by_variant("exam.solutions", lambda run: solution(run, self.setting), new_page=True)

    def scheme(self) -> Document:
        questions = []
        for question in self.manifest.questions:
            runs = self._runs_of(question)
            page = ProblemPage(runs[0].problem, self.setting)
            counts = [scoring.key_cells(run) for run in runs]
            points = [scoring.shares(cells, page.problem.weights, page.problem.score) for cells in counts]
            rows = []
            for table in dict.fromkeys(table for cells in counts for table in cells):
                figures = [
                    (c[table], p[table], p[table] / c[table]) for c, p in zip(counts, points, strict=True) if table in c
                ]
                rows.append([page.tables.caption(table), *map(self._span, zip(*figures, strict=True))])
            questions.append({"title": self.question_title(question, page), "rows": rows, "problem": page.problem})
        charges = {"cap": int(100 * scoring.MISCONCEPTION_CAP), "turn": int(100 * scoring.WRONG_TURN)}
        return self._document("exam.scheme", self.page.tell("exam", "scheme", questions, charges))

    def _span(self, values: Iterable[Any]) -> str:
        """One figure, or the range over the variants."""
        ordered = sorted(values, key=float)
        return "–".join(dict.fromkeys(self.voice.speller.text(end, 2) for end in (ordered[0], ordered[-1])))

    def overview(self) -> Document:
        sections = []
        for question in self.manifest.questions:
            pages = [(KeyPage(run.problem, self.setting), run) for run in self._runs_of(question)]
            rows = [
                [variant, page.short_answer(run)]
                for variant, (page, run) in zip(self.manifest.variants, pages, strict=True)
            ]
            sections.append(
                Section(self.question_title(question, pages[0][0]), tuple(self.page.tell("exam", "overview", rows)))
            )
        return self._document("exam.overview", sections)


def _identity(seat: Seat) -> tuple[str, str]:
    return (seat.student.name, next(iter(seat.student.ids), "")) if seat.student else ("", "")
