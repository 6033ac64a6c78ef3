"""A whole class: who gets which grade, and what is written."""

import csv
import json
import shutil
import subprocess
import sys
import zipfile

import openpyxl
import pytest

import tracer
from tests.checking.papers import HOSTILE, KMEANS, LINE, changed
from tests.methods.reading import EXAMPLES
from tests.students import Student, fill_workbook
from tracer import limits

RIGHT = Student(LINE).paper
SLIP = changed(RIGHT, 1, "d", 2, 3, 12.34)  # 41 cells of 42: 9.76
UNREADABLE = changed(RIGHT, 1, "d", 2, 3, "nine")


def signed(work, name="", id=""):
    return json.dumps(work | {"student": name, "id": id})


def folder_of(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def zip_of(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def gradebook(folder):
    assert (folder / "gradebook.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.reader((folder / "gradebook.csv").read_text("utf-8-sig").splitlines()))


@pytest.fixture
def graded(tmp_path):
    """Check papers into tmp_path/out, given the texts of a roster and of overrides. Returns the gradebook."""

    def grade(papers, format="html", **texts):
        files = {"roster": tmp_path / "roster.csv", "overrides": tmp_path / "mine.toml"}
        for name, text in texts.items():
            files[name].write_text(text, "utf-8")
        tracer.check_class(LINE, papers, **{name: files[name] for name in texts}).write(tmp_path / "out", format)
        return gradebook(tmp_path / "out")

    return grade


def test_the_sample_class_and_regrading_it_in_place(tmp_path):
    """The key has 20 + 24 + 24 = 68 cells. A cell is worth 0.15; the early stop loses 24 of them, and 0.5."""
    shutil.copytree(EXAMPLES / "class", tmp_path, dirs_exist_ok=True)
    out = tmp_path / "submissions" / "results"

    def check():
        arguments = ["check", "problem.toml", "submissions", "--roster", "roster.csv", "-o", out]
        subprocess.run([sys.executable, "-m", "tracer", *arguments], cwd=tmp_path, check=True, capture_output=True)
        return gradebook(out)

    expected = [
        ["Name", "ID", "Score", "Notes"],
        ["Sample Student 1", "001", "10", ""],
        ["Sample Student 2", "002", "9.85", ""],
        ["Sample Student 3", "003", "8", ""],
        ["Студент Образцовый", "004", "5.97", ""],
        ["示例学生", "005", "9.85", "cells to review"],
        ["Sample Student 6", "006", "", "missing"],
    ]
    assert check() == expected
    rows = list(openpyxl.load_workbook(out / "gradebook.xlsx").active.values)
    assert [row[1:3] for row in rows[2::2]] == [("002", 9.85), ("004", 5.97), ("006", None)]
    assert "the Manhattan distance was used" in (out / "summary.html").read_text("utf-8")

    settled = (out / "overrides.toml").read_text("utf-8").replace('# "1.d.1.3"', '"1.d.1.3"')
    (out / "overrides.toml").write_text(settled, "utf-8")
    expected[5][2:] = "10", ""
    assert check() == expected
    assert (out / "overrides.toml").read_text("utf-8") == settled


def test_bad_files_are_listed_with_a_cause_and_no_grade(graded, tmp_path):
    tracer.worksheet(KMEANS).save(tmp_path / "other.xlsx")
    other = (tmp_path / "other.xlsx").read_bytes()
    bad = {
        "cut.xlsx": (other[:900], "corrupt"),
        "empty.md": (b"", "empty"),
        "essay.docx": (tracer.solve(LINE).render("docx"), ".docx files cannot be checked"),
        "essay.md": (b"I could not do it.", "not a worksheet"),
        "half.json": (b'{"steps": [', "JSON"),
        "huge.json": (b" " * (limits.SUBMISSION_BYTES + 1), "too large"),
        "other.xlsx": (other, "another problem"),
        "papers.zip": (b"PK\x03\x04", "corrupt"),
        "scan.pdf": (b"%PDF-1.7", ".pdf files cannot be checked"),
    }
    files = {name: content for name, (content, _) in bad.items()}
    *failed, good = graded(folder_of(tmp_path / "in", files | {"zoe.json": signed(SLIP)}))[1:]
    assert good == ["zoe", "", "zoe.json", "9.76", ""]
    for (_, _, file, score, note), (name, (_, cause)) in zip(failed, bad.items(), strict=True):
        assert (file, score, cause in note) == (name, "", True), note
    assert [path.name for path in (tmp_path / "out" / "feedback").iterdir()] == ["zoe.html"]


def test_a_moodle_zip(graded, tmp_path):
    roster = "First name,Last name,ID number,Quiz 1\nAnna,Lee,007,5\nAnna,Lee,008,6\nИван,Петров,009,7\nBo,Wu,010,8\n"
    papers = {
        "Anna Lee_11_assignsubmission_file/work.json": signed(SLIP, id="008"),
        "Anna Lee_12_assignsubmission_file/work.json": signed(RIGHT, id="007"),
        "Иван Петров_13_assignsubmission_file_work.json": signed(RIGHT, "Bo Wu", "010"),  # the LMS knows better
        "Иван Петров_13_assignsubmission_file_scan.pdf": "%PDF",
        "Eve Out_14_assignsubmission_file/work.json": signed(RIGHT),
    }
    *listed, stranger = graded(zip_of(tmp_path / "moodle.zip", papers), roster=roster)
    assert listed == [
        ["First name", "Last name", "ID number", "Score", "Notes"],
        ["Anna", "Lee", "007", "10", ""],
        ["Anna", "Lee", "008", "9.76", ""],
        ["Иван", "Петров", "009", "10", ""],
        ["Bo", "Wu", "010", "", "missing"],
    ]
    assert stranger[:4] == ["Eve Out", "", "", "10"]
    feedback = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out" / "feedback").iterdir()}
    assert sorted(feedback) == ["Anna_Lee_007", "Anna_Lee_008", "Eve_Out", "Иван_Петров_009"]
    for text, owner in (("12.34", "Anna_Lee_008"), ("Петров", "Иван_Петров_009"), ("Eve Out", "Eve_Out")):
        assert [name for name, page in feedback.items() if text in page] == [owner]


def test_a_canvas_zip(graded, tmp_path):
    roster = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12),Final Score\n    Points Possible,,,,,5,(read only)\n"
        '"Lee, Anna",31,a1,al,A,4,80\n"Lee, Anna",32,a2,al2,A,5,99\n"Student, Test",99,,t,A,,\n'
    )
    papers = {"leeanna_LATE_32_5001_work.json": signed(SLIP), "leeanna_31_5002_work.json": signed(RIGHT)}
    assert graded(zip_of(tmp_path / "canvas.zip", papers), roster=roster) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "The K-means algorithm", "Notes"],
        ["    Points Possible", "", "", "", "", "10", ""],
        ["Lee, Anna", "31", "a1", "al", "A", "10", ""],
        ["Lee, Anna", "32", "a2", "al2", "A", "9.76", "late"],
    ]


def test_two_students_with_one_name_both_keep_their_results(graded, tmp_path):
    papers = folder_of(tmp_path / "in", {"a.json": signed(RIGHT, "Li Wei"), "b.json": signed(SLIP, "Li Wei")})
    assert [row[2:4] for row in graded(papers)[1:]] == [["a.json", "10"], ["b.json", "9.76"]]
    assert len(list((tmp_path / "out" / "feedback").iterdir())) == 2
    roster = "Name,ID\nLi Wei,1001\nLi Wei,1002\n"
    assert [row[2] for row in graded(papers, roster=roster)[1:]] == ["", "", "10", "9.76"]
    told = '["a.json"]\nstudent = "1002"\n["b.json"]\nstudent = 1001'
    assert [row[1:3] for row in graded(papers, roster=roster, overrides=told)[1:]] == [["1001", "9.76"], ["1002", "10"]]
    with pytest.raises(tracer.TracerError, match="fits several students"):
        graded(papers, overrides='["Li Wei"]\nscore = 5')


def test_no_name_writes_outside_the_output_folder(graded, tmp_path):
    papers = {"../../up.json": signed(RIGHT, "../../../up"), "/root.json": signed(SLIP, "C:\\x"), "..\\b.json": "{"}
    graded(zip_of(tmp_path / "class.zip", papers))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "out"]
    assert len(list((tmp_path / "out" / "feedback").iterdir())) == 2


@pytest.mark.parametrize("format", ["html", "md", "tex", "pdf", "docx", "text", "json"])
def test_hostile_names_and_cells_stay_text(format, graded, tmp_path):
    texts = [*HOSTILE[3:], "<script>x</script>", "@SUM(A1)", "\x00\x1b[2J", "\U00013000"]
    papers = {f"{n}.json": signed(changed(RIGHT, 1, "d", 1, 3, text), text) for n, text in enumerate(texts)}
    names = [row[0] for row in graded(folder_of(tmp_path / "in", papers), format)[1:]]
    assert names[:7] == ["a|b", "<b>", "$x$", r"\input{x}", "'=1+1", "<script>x</script>", "'@SUM(A1)"]
    cells = openpyxl.load_workbook(tmp_path / "out" / "gradebook.xlsx").active["A"]
    assert (cells[5].value, cells[5].data_type) == ("=1+1", "s")
    pages = [path.read_bytes() for path in (tmp_path / "out" / "feedback").iterdir()]
    assert len(pages) == len(texts)
    for live in {"html": [b"<script>x"], "md": [b"<script>x"], "tex": [rb"\input{x}"], "text": [b"\x1b"]}.get(
        format, []
    ):
        assert not any(live in page for page in pages)


@pytest.mark.parametrize(
    ("line", "score", "mistakes"),
    [('"1.d.2.3" = 9', 10, 0), ('1.d.2.3 = "right"', 10, 0), ('"1.d.2.3" = "wrong"', 9.76, 1), ("score = 7.5", 7.5, 0)],
)
def test_an_override_settles_a_cell_or_the_score(line, score, mistakes, tmp_path):
    folder_of(tmp_path, {"a.json": signed(UNREADABLE), "mine.toml": f'["a.json"]\n{line}'})
    report = tracer.check(LINE, tmp_path / "a.json", overrides=tmp_path / "mine.toml")
    assert (report.score, len(report.mistakes)) == (score, mistakes)
    assert report.render()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("score = 11", "above the maximum"),
        ("mark = 1", "is not `score`"),
        ('"1.d.2.3" = "fine"', "expected a number"),
        ('"9.d.2.3" = "right"', "names no cell"),
        ('student = "Nobody"', "no one student"),
        ("q2.score = 1", "is no question"),
    ],
)
def test_a_mistyped_override_is_refused(line, cause, tmp_path):
    folder_of(tmp_path, {"a.json": signed(UNREADABLE), "mine.toml": f'["a.json"]\n{line}'})
    with pytest.raises(tracer.TracerError, match=cause):
        tracer.check(LINE, tmp_path / "a.json", overrides=tmp_path / "mine.toml")


def test_overrides_grade_a_scan_and_a_missing_student(graded, tmp_path):
    papers = folder_of(tmp_path / "in", {"Anna Lee.pdf": "%PDF"})
    overrides = '["Anna Lee.pdf"]\nscore = 8\n["Bo Wu"]\nscore = 6\n["Nobody"]\nscore = 1'
    assert [row[:2] for row in graded(papers, roster="Name\nAnna Lee\nBo Wu\n", overrides=overrides)[1:]] == [
        ["Anna Lee", "8"],
        ["Bo Wu", "6"],
    ]
    assert "Nobody" in (tmp_path / "out" / "summary.html").read_text("utf-8")


def test_a_student_with_two_papers_keeps_both(graded, tmp_path):
    tracer.worksheet(LINE).save(tmp_path / "blank.xlsx")
    papers = folder_of(tmp_path / "in", {"again.json": signed(SLIP, "Bo Wu")})
    fill_workbook(tmp_path / "blank.xlsx", papers / "first.xlsx", Student(LINE), "Wu Bo")
    rows = graded(papers, roster="Name\nBo Wu\n")[1:]
    assert [(row[1], "several papers" in row[2]) for row in rows] == [("9.76", True), ("10", True)]
