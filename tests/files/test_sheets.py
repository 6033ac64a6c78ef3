import io
import struct
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracer.errors import TracerError
from tracer.files.sheets import Unreadable, decode, read_bytes, read_sheets

READ_CAPPED = """
import resource, sys
from pathlib import Path
from tracer.errors import TracerError
from tracer.files.sheets import read_sheets
import tracer.files.workbooks
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        read_sheets(path.read_bytes(), path.name)
    except TracerError as error:
        print(error)
"""


@pytest.fixture(scope="module")
def with_formulas():
    book = openpyxl.Workbook()
    book.active.title = "Лист"
    book.active["B2"], book.active["C2"], book.active["D2"], book.active["B3"] = 1.5, "=1/0", '=""', "текст"
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture(scope="module")
def resaved(with_formulas, program, tmp_path_factory):
    """The same workbook as LibreOffice saves it, by extension."""
    folder = tmp_path_factory.mktemp("office")
    (folder / "a.xlsx").write_bytes(with_formulas)
    office = [program("soffice"), f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    for kind in ("xlsx", "xls", "ods"):
        subprocess.run([*office, "--convert-to", kind, "--outdir", "out", "a.xlsx"], cwd=folder, check=True)
    return {path.suffix[1:]: path.read_bytes() for path in (folder / "out").iterdir()}


@pytest.fixture
def refusals(tmp_path):
    """Read every file of the test's folder within 1 GB."""
    pytest.importorskip("resource")

    def run():
        command = [sys.executable, "-c", READ_CAPPED, tmp_path]
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout.splitlines()

    return run


def ods(zipped, rows):
    content = f'<office:spreadsheet><table:table table:name="a">{rows}</table:table></office:spreadsheet>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def parts_of(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def test_text_keeps_its_position():
    assert read_sheets(b"\n,a\n1,2,3", "a.csv")[0].rows == [["", "", ""], ["", "a", ""], ["1", "2", "3"]]


def test_a_formula_without_a_value_is_not_an_empty_cell(with_formulas):
    (sheet,) = read_sheets(with_formulas, "a.xlsx")
    assert sheet.rows == [[""] * 4, ["", 1.5, Unreadable("=1/0"), Unreadable('=""')], ["", "текст", "", ""]]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_what_libreoffice_saves(resaved, kind):
    (sheet,) = read_sheets(resaved[kind], "a")
    assert (sheet.name, sheet.rows[1][1], sheet.rows[2][1]) == ("Лист", 1.5, "текст")
    assert isinstance(sheet.rows[1][2], Unreadable)
    assert sheet.rows[1][3:] in ([], [""])


def test_bombs_are_refused_within_a_memory_cap(saved, workbook, zipped, refusals):
    small = parts_of(workbook(a={"A1": ["x"]}))
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    cell = '<table:table-cell table:number-columns-repeated="{}" office:value-type="string">{}</table:table-cell>'
    bombs = [
        workbook(a={"A1": [1], "XFD1048576": [1]}),
        workbook(a={"A1": [1], "GJH5000": [1]}),
        workbook(a={f"A{i}": ["x" * 32000] * 100 for i in range(1, 400)}),
        zipped(small | {"xl/worksheets/sheet1.xml": b" " * 30_000_000}),
        zipped(small | {"xl/sharedStrings.xml": b'<sst uniqueCount="4000000000"><si><t>x</t></si></sst>'}),
        ods(zipped, row.format(1048576, cell.format(16384, ""))),
        ods(zipped, row.format(1, cell.format(1, '<text:p><text:s text:c="2000000000"/></text:p>'))),
        b"," * 100_000 + b"\n1,2" * 100_000,
    ]
    for number, bomb in enumerate(bombs):
        saved(bomb, str(number))
    assert ["too large" in line for line in refusals()] == [True] * len(bombs)


def test_an_xls_cell_far_away_is_refused(saved, resaved, refusals):
    data = resaved["xls"]
    at = data.index(struct.pack("<HHHH", 0xFD, 10, 2, 1)) + 4
    saved(data[:at] + struct.pack("<HH", 65535, 16383) + data[at + 4 :], "far.xls")
    assert "too large" in refusals()[0]


def test_damaged_workbooks_never_end_the_process(saved, resaved, zipped, refusals):
    for at in range(0, len(data := resaved["xls"]) - 4, 7):
        saved(data[:at] + b"\xff\xff\xff\x7f" + data[at + 4 :], f"{at}.xls")
    for kind, data in resaved.items():
        saved(data[: len(data) // 2], f"cut.{kind}")
    saved(zipped({"word/document.xml": "<a/>"}), "essay.docx")
    assert {"cut.xlsx", "cut.xls", "cut.ods", "essay.docx"} <= {line.partition(":")[0] for line in refusals()}


@given(st.sampled_from([b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\xff\xfe"]), st.binary())
def test_any_bytes_end_in_sheets_or_our_error(start, rest):
    with suppress(TracerError):
        read_sheets(start + rest, "a")


def test_encoding_can_be_given():
    assert decode("Müller".encode("cp1252"), "a", "cp1252") == "Müller"
    for encoding in ("utf-8", "nonsense", "hex"):
        with pytest.raises(TracerError, match="`encoding`"):
            decode(b"\xfc", "a", encoding)


def test_read_bytes(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1,2")))
    assert read_bytes(Path("-")) == b"1,2"
    for path in (tmp_path, tmp_path / "absent", saved("1234")):
        with pytest.raises(TracerError, match=path.name):
            read_bytes(path, limit=3)
