"""An exam as Moodle XML: a category for each question, and in it a Cloze question for each variant.

Moodle marks each gap alone, so a gap takes the exact value and also the one that hand rounding leads to.
"""

from base64 import b64encode
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from tracer.checking import scoring
from tracer.checking.judging import tolerance
from tracer.documents.blocks import Block, Cell, Gap, Section, Table
from tracer.documents.jinja import environment
from tracer.engine.steps import Snapshot
from tracer.exams.screening import attempt
from tracer.formats.characters import escape_xml
from tracer.formats.formula_text import plain
from tracer.formats.html import html_fragment
from tracer.pages.exams import ExamPages
from tracer.pages.problem_page import ProblemPage
from tracer.pages.solutions import solution, statement
from tracer.pages.worksheets import round_title
from tracer.traces.export import decimal_text
from tracer.traces.run import Run

_GUARD_DIGITS = 2
_LEAST_WEIGHT = 10  # gap weights are whole numbers; this keeps their rounding within 5%


def moodle_xml(pages: ExamPages) -> bytes:
    categories = []
    for question in pages.manifest.questions:
        variants = [_question(pages, variant, question) for variant in pages.manifest.variants]
        path = "/".join(name.replace("/", "//").strip() for name in (pages.title, question))
        categories.append({"path": f"$course$/top/{path}", "questions": variants})
    template = environment(pages.setting.templates).get_template("exams/moodle.xml")
    return template.render(categories=categories, text=escape_xml).encode()


def _question(pages: ExamPages, variant: int, question: str) -> dict[str, Any]:
    run, setting = pages.runs[variant, question], pages.setting
    page, blocks = statement(run.problem, setting)
    tables = list(dict.fromkeys(step.table for step in run if step.role == "asked"))
    blocks += [*page.tell("exam", "moodle", tables), *_gap_tables(page, run)]
    pictures: dict[str, str] = {}

    def address(png: bytes) -> str:
        name = f"figure-{len(pictures) + 1}.png"
        pictures[name] = b64encode(png).decode()
        return f"@@PLUGINFILE@@/{name}"

    def html(content: Iterable[Block]) -> str:
        return html_fragment(content, page.language, maths="tex", image=address, templates=setting.templates)

    _, worked = solution(run, setting, with_statement=False)
    name = pages.voice.plain("exam.paper", title=plain(pages.question_title(question, page)), n=variant)
    return {"name": name, "text": html(blocks), "feedback": html(worked), "pictures": pictures}


def _gap_tables(page: ProblemPage, run: Run) -> list[Block]:
    problem, places = run.problem, run.problem.digits + _GUARD_DIGITS
    by_hand = {(step.round, step.table): step for step in attempt(problem, problem.rounding == "exact").tables}
    cells = scoring.key_cells(run)
    worth = {table: share / cells[table] for table, share in scoring.shares(cells, problem.weights).items() if share}
    unit = min(worth.values(), default=1) / (1 if len(set(worth.values())) < 2 else _LEAST_WEIGHT)
    asked = [step for step in run if step.role == "asked" and step.table in worth and step.new_cells().any()]
    # A box is as wide as its longest answer, which would hint at it; a long wrong answer makes all the same.
    longest = max((len(decimal_text(v, places)) for s in asked for row in s.values for v in row if v), default=1)
    filler = f"%0%-{'9' * min(longest + 1, 14)}:0"

    def table(step: Snapshot) -> Table:
        new, other = step.new_cells(), by_hand.get((step.round, step.table))
        weight = round(worth[step.table] / unit)

        def gap(i: int, j: int) -> Cell:
            if not new[i, j]:
                return Cell()
            values = [step.grid[i, j]]
            if step.is_measured(j) and other is not None and other.grid.shape == new.shape and step.form != "ranking":
                values.append(other.grid[i, j])
            slack = tolerance(problem.digits) if step.is_measured(j) else 0
            answers = dict.fromkeys(f"={decimal_text(value, places)}:{slack:.8g}" for value in values)
            return Cell((Gap(f"{{{weight}:NUMERICAL:{'~'.join([*answers, filler])}}}"),))

        return page.tables.frame(step.facts.get("caption", step.table), step.rows, step.columns, gap)

    rounds = groupby(asked, lambda step: step.round)
    return [Section(round_title(page, number), tuple(map(table, steps))) for number, steps in rounds]
