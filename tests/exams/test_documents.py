"""Papers, keys, the marking scheme and the overview."""

import re
from io import BytesIO
from zipfile import ZipFile

import openpyxl
import pytest

from tests.exams.setting import EVERY_METHOD, KMEANS
from tests.formats.reading import pdf_text, squeezed, strays, typeset_text, word_text
from tracer.api.exams import FORMATS

SIX = [[3, 6], [1, 6], [8, 2], [9, 2], [7, 6], [7, 8]]
HOSTILE = ["a_1", "R&D", "50%", "#2", "<b>", "$x$", r"\input{x}", "]]>", "=1+1", "张伟", "Эльвира"]


def rows(markdown):
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in markdown.split("\n") if line[:1] == "|"]


@pytest.mark.parametrize("language", ["en", "ru", "zh"])
def test_every_method_in_every_format(course, program, language):
    course.write(*EVERY_METHOD, variants=1, language=language).make(FORMATS, tables=language != "ru")
    files = course.files()
    endings = (".txt", ".md", ".tex", "-fragment.tex", "-beamer.tex", ".pdf", ".html", ".docx")
    documents = ("handout/papers", "key/keys", "key/marking-scheme", "key/overview")
    printed = {name + ending for name in documents for ending in endings} | {"handout/variant-1.xlsx", "key/moodle.xml"}
    assert {name for name in files if name.startswith(("handout", "key"))} == printed
    assert {"en": "Variant 1", "ru": "Вариант 1", "zh": "第1卷"}[language] in course.text("key/keys.md")
    for name in documents:
        assert not strays(program, files[f"{name}.pdf"]), name


def test_the_maximin_key_gives_each_rounds_test(course):
    """Object 4 lies 10 from object 1, so T = 5; then 6 lies 6 and 8 from these, so T = (10 + 6 + 8)/3/2 = 4."""
    course.write({"method": "maximin", "metric": "manhattan", "points": SIX}, variants=2).make("md")
    key = [
        [re.sub(r"[$`\\ ]", "", cell.replace("gt", ">").replace("lt", "<")) for cell in row]
        for row in rows(course.text("key/keys.md"))
    ]
    assert key[3][:2] == ["2", "−100−200"]
    assert [row[2] for row in key[2:6]] == ["", "6>T=5", "2<T=4", ""]
    assert rows(course.text("key/overview.md"))[2:] == [["All", "{1, 2} {3, 4} {5, 6}"]]


def test_the_kmeans_key_and_its_marking_scheme(course):
    """From centres 0 and 2, the classes are {0} {2, 10}, then {0, 2} {10}; object 1 keeps its mark for two rounds."""
    question = {"method": "kmeans", "k": 2, "points": [0, 2, 10], "score": 12, "weights": {"d": 2, "shift": 0}}
    course.write(question, variants=1).make("md")
    assert rows(course.text("key/keys.md"))[2:] == [
        ["1", "−1 −2 2", "0, 6", "0, 4"],
        ["2", "−1 1 2", "1, 10", "1, 4"],
        ["3", "1 1 2", "1, 10", "0, 0"],
    ]
    scheme = [row[1:] for row in rows(course.text("key/marking-scheme.md"))[2:]]
    assert scheme == [["12", "6", "0.5"], ["9", "3", "0.333"], ["6", "3", "0.5"], ["6", "0", "0"]]


def test_each_paper_starts_a_page_and_every_page_names_its_variant(course, program):
    course.write(roster="Name,ID\nAnn Ash,007\nBob Birch,12\n").make("pdf", tables=True)
    pages = pdf_text(program, course.files()["handout/papers.pdf"]).split("\f")[:-1]
    half = len(pages) // 2
    assert half > 1
    assert [set(re.findall(r"Variant (\d)", page)) for page in pages] == [{"1"}] * half + [{"2"}] * half
    assert "AnnAshID:007" in squeezed(pages[0])
    assert "Bob Birch" in pages[half]


def test_handouts_hold_no_answer_and_no_seed(course):
    """Apart from the data, all variants' papers are alike; so nothing on them can tell of an answer."""
    course.write(*EVERY_METHOD, seed=918273645, variants=2).make(["md", "xlsx", "docx"], tables=True, solutions=True)
    for name, content in course.files("handout").items():
        if not name.endswith(".md"):
            content = b"".join(map(ZipFile(BytesIO(content)).read, ZipFile(BytesIO(content)).namelist()))
        assert b"918273645" not in content

    def sheets(variant):
        book = openpyxl.load_workbook(course.folder / "handout" / f"variant-{variant}.xlsx")
        return [[cell for row in sheet.values for cell in row] for sheet in book]

    for number, (first, second) in enumerate(zip(sheets(1), sheets(2), strict=True), 1):
        problem = course.problem(1, f"q{number}")
        data = {str(x) for row in [*problem["points"], problem.get("labels", [])] for x in row}
        differing = {str(a) for a, b in zip(first, second, strict=True) if a != b}
        assert all(re.search(r"(?i)variant 1|\.data \w{8}\]", text) for text in differing - data)
    first, second = re.split(r"(?m)^#+ Exam\. Variant \d", course.text("handout/papers.md"))[1:]
    assert [line for line in first.strip().split("\n") if not re.fullmatch(r"\|.*\|( +\d+ +\|)+", line)] == [
        line for line in second.strip().split("\n") if not re.fullmatch(r"\|.*\|( +\d+ +\|)+", line)
    ]


def test_hostile_titles_and_names_stay_text(course, program, tmp_path):
    title, roster = " ".join(HOSTILE), "Name\n" + "".join(f"{name}\n" for name in HOSTILE)
    question = KMEANS | {"title": title, "names": HOSTILE[:6], "features": HOSTILE[6:8]}
    course.write(question, title=title, course=title, roster=roster).make(["pdf", "docx", "xlsx", "html", "tex"])
    files = course.files()
    for name in ("handout/papers", "key/keys"):
        for text in (pdf_text(program, files[f"{name}.pdf"]), word_text(files[f"{name}.docx"])):
            assert squeezed(text).count(squeezed(title)) > len(HOSTILE)
        assert "<b>" not in course.text(f"{name}.html")
    assert squeezed(" ".join(HOSTILE[1:6])) in typeset_text(program, tmp_path, "xelatex", course.text("key/keys.tex"))
    assert "'=1+1" in course.text("key/students.csv")
    books = [openpyxl.load_workbook(BytesIO(content)) for name, content in files.items() if name.endswith(".xlsx")]
    assert len(books) == len(HOSTILE)
    assert all(cell.data_type != "f" for book in books for row in book.active for cell in row)
