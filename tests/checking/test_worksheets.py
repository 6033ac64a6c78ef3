"""Worksheets go out, are filled in, and come back."""

import datetime
import random
import subprocess
import zipfile

import openpyxl
import pytest

import tracer
from tests.checking.papers import EIGHT, HOSTILE, KMEANS, LINE, is_perfect, places
from tests.students import Student, fill_markdown, fill_workbook, random_problem, slipping
from tracer import methods


def workbook(problem, folder, student=None, name="paper"):
    tracer.worksheet(problem).save(folder / "blank.xlsx")
    return fill_workbook(folder / "blank.xlsx", folder / f"{name}.xlsx", student or Student(problem), "Эльвира", "007")


def markdown(problem, folder, student=None, edit=str):
    text = fill_markdown(tracer.worksheet(problem).render("md"), student or Student(problem))
    (folder / "paper.md").write_text(edit(text), "utf-8")
    return folder / "paper.md"


def edited(path, tag, edit):
    """`edit` gets the sheet and the row of a table's header."""
    book = openpyxl.load_workbook(path)
    edit(book.active, next(cell.row + 1 for cell in book.active["A"] if tag in str(cell.value)))
    book.save(path)
    return path


@pytest.mark.parametrize("language", ["en", "ru", "zh"])
@pytest.mark.parametrize("method", methods.NAMES)
def test_a_filled_worksheet_checks(method, language, tmp_path):
    rng = random.Random(f"{method} {language}")
    problem = random_problem(method, rng) | {"language": language}
    if language == "ru":
        problem |= {"names": [*HOSTILE, "张伟"][: len(problem["points"])], "features": ["2", "1"]}
    elif language == "zh" and method != "bayes":
        problem |= {"scale": "minmax"}
    slipper = slipping(problem, rng)
    for fill in (workbook, markdown):
        assert is_perfect(problem, fill(problem, tmp_path))
        report = tracer.check(problem, fill(problem, tmp_path, slipper))
        assert [place[:2] for place in places(report)] == [(slipper.planted["round"], slipper.planted["table"])]
        assert report.render("html")
    assert tracer.check(problem, tmp_path / "blank.xlsx").score == 0


@pytest.mark.parametrize("format", ["xlsx", "xls", "ods"])
def test_worksheets_saved_by_libreoffice(format, program, tmp_path, tmp_path_factory):
    problems = {method: random_problem(method, random.Random(method)) for method in methods.NAMES}
    papers = [workbook(problem, tmp_path, name=method) for method, problem in problems.items()]
    profile = f"-env:UserInstallation={(tmp_path_factory.getbasetemp() / 'office').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", format, "--outdir", tmp_path / "saved"]
    subprocess.run([*command, *papers], check=True, capture_output=True, timeout=120)
    for method, problem in problems.items():
        report = tracer.check(problem, tmp_path / "saved" / f"{method}.{format}")
        assert (report.score, report.paper.name, report.paper.id) == (10, "Эльвира", "007")


@pytest.mark.parametrize("keys", [{"method": "kmeans", "k": 2}, {"method": "maximin"}, {"method": "hierarchical"}])
def test_a_worksheet_gives_nothing_away(keys):
    """Other data, with another answer and another number of rounds, has the same empty tables."""
    data = [[[x] for x in line] for line in ([0, 1, 2, 3, 40, 41], [0, 40, 1, 41, 2, 42], [0, 1, 30, 31, 50, 51])]
    sheets = [tracer.worksheet(keys | {"points": points}).render("md") for points in data]
    assert len({sheet[sheet.index("## Round 1") : sheet.index("Keep this line")] for sheet in sheets}) == 1


def test_a_workbook_hides_nothing_and_keeps_its_cells_as_text(tmp_path):
    tracer.worksheet(LINE | {"names": HOSTILE[4:]}).save(path := tmp_path / "blank.xlsx")
    (sheet,) = openpyxl.load_workbook(path)
    cells = [cell for row in sheet.iter_rows() for cell in row]
    inputs = [cell for cell in cells if cell.number_format == "@"]
    assert len(inputs) > 42
    assert not any(cell.value for cell in inputs)
    assert all(cell.data_type != "f" for cell in cells)
    assert "=1+1" in [cell.value for cell in cells]
    with zipfile.ZipFile(path) as archive:
        assert not any(b"7.33" in (part := archive.read(name)) or b"hidden=" in part for name in archive.namelist())


@pytest.mark.parametrize("format", ["text", "pdf", "docx", "html", "tex"])
def test_a_worksheet_for_paper_has_no_tags_and_no_source(format):
    sheet = str(tracer.worksheet(LINE | {"source": "Answers, page 7"}).render(format))
    assert "[1.d]" not in sheet
    assert "page 7" not in sheet


@pytest.mark.parametrize("value", [datetime.date(2027, 1, 2), "=1/2", "#DIV/0!"])
def test_a_date_or_a_formula_without_its_value_is_for_review(value, tmp_path):
    def spoil(sheet, top):
        sheet.cell(top + 1, 2, value).number_format = "d-mmm"

    report = tracer.check(LINE, edited(workbook(LINE, tmp_path), "[2.N]", spoil))
    assert (report.mistakes, [cell["expected"] for cell in report.review]) == ([], ["0.5"])


def swap_rows(sheet, top):
    for a, b in zip(sheet[top + 1], sheet[top + 2], strict=True):
        a.value, b.value = b.value, a.value


def add_a_column_of_notes(sheet, top):
    sheet.move_range(f"D{top}:I{top + 2}", cols=1)
    for row, text in enumerate(("sum", 17, 18), top):
        sheet.cell(row, 4, text)


@pytest.mark.parametrize(
    "edit",
    [
        swap_rows,
        add_a_column_of_notes,
        lambda sheet, top: sheet.cell(top + 1, 12, "my notes"),
        lambda sheet, top: sheet.move_range(f"A{top - 1}:I{top + 2}", cols=12),
        lambda sheet, top: sheet.insert_rows(top + 2),
    ],
)
def test_a_rearranged_workbook_is_read_by_its_labels(edit, tmp_path):
    assert is_perfect(KMEANS, edited(workbook(KMEANS, tmp_path), "[1.d]", edit))


def test_a_table_that_lost_a_heading_is_refused(tmp_path):
    path = edited(workbook(KMEANS, tmp_path), "[1.d]", lambda sheet, top: setattr(sheet.cell(top, 5), "value", None))
    with pytest.raises(tracer.TracerError, match="table d of round 1 no longer has its 8 columns"):
        tracer.check(KMEANS, path)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\\[", "[").replace("\\]", "]"),
        lambda text: text.replace(" 7.33 ", r" $\frac{22}{3}$ ").replace(" 6.33 ", " **6,33** "),
        lambda text: text.replace("[1.d\\]\n", "[1.d\\]\n\nI used |x - y|.\n"),
        lambda text: "\n".join("  " + line for line in text.splitlines() if line),
    ],
)
def test_markdown_as_editors_leave_it(edit, tmp_path):
    assert is_perfect(LINE, markdown(LINE, tmp_path, edit=edit))


def test_a_markdown_row_that_lost_a_bar_is_refused(tmp_path):
    with pytest.raises(tracer.TracerError, match="a row of table shift of round 1 has too few"):
        tracer.check(LINE, markdown(LINE, tmp_path, edit=lambda text: text.replace("| 0 | 6.33", "| 0 6.33")))


def test_the_worksheet_of_another_problem_is_refused(tmp_path):
    with pytest.raises(tracer.TracerError, match="worksheet of another problem"):
        tracer.check(KMEANS | {"points": EIGHT[::-1]}, workbook(KMEANS, tmp_path))
