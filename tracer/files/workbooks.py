"""xlsx, xls and ods through calamine, which aborts the process if a sheet outgrows the memory: so survey it first."""

import io
import zipfile
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from tracer import limits
from tracer.errors import TracerError
from tracer.files.archives import open_zip, unpack
from tracer.files.cells import Cell, Sheet, Unreadable, check_span
from tracer.files.surveys import Survey, survey_ods, survey_xlsx
from tracer.files.xls import survey_xls

_UNUSED = ("docProps/", "xl/theme/", "xl/drawings/", "xl/media/", "customXml/", "Pictures/", "Thumbnails/")


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    try:
        data, survey = _vet(data, name)
        check_span(survey.cells, len(data), name)
        if survey.text > 2 * limits.FILE_BYTES:
            raise TracerError(f"{name}: the workbook is too large: its cells repeat too much text")
        return _sheets(data, name, survey)
    except (TracerError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in Rust is no Exception
        raise TracerError(
            f"{name}: cannot be read as xlsx, xls or ods: it is corrupt, has a password, or is another kind of file"
        ) from None


def _vet(data: bytes, name: str) -> tuple[bytes, Survey]:
    if not data.startswith(b"PK"):
        return data, survey_xls(data)
    parts = _parts(data, name)
    survey = survey_ods(parts["content.xml"]) if "content.xml" in parts else survey_xlsx(parts)
    # Calamine gets the very bytes that were surveyed, since an archive can understate its sizes.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in parts.items():
            archive.writestr(zipfile.ZipInfo(path), content)
    return packed.getvalue(), survey


def _parts(data: bytes, name: str) -> dict[str, bytes]:
    archive = open_zip(data, name)
    members = [
        member
        for member in archive.infolist()
        if member.filename.endswith((".xml", ".rels", "mimetype")) and not member.filename.startswith(_UNUSED)
    ]
    limit = min(limits.FILE_BYTES, max(limits.SUBMISSION_BYTES, limits.PACKING * len(data)))
    if sum(member.file_size for member in members) > limit:
        raise TracerError(f"{name}: the workbook is too large: it unpacks to more than {limit // 2**20} MB")
    return {member.filename.replace("\\", "/"): unpack(archive, member, name, limit) for member in members}


def _sheets(data: bytes, name: str, survey: Survey) -> list[Sheet]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, cells = [], 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        cells += (sheet.end[0] + 1) * (sheet.end[1] + 1) if sheet.end else 0
        check_span(cells, len(data), name)  # many sheets may share one part
        rows = _with_errors(sheet.to_python(skip_empty_area=False, preserve_errors=True))
        _mark(rows, survey.unreadable.get(about.name, {}))
        sheets.append(Sheet(about.name, rows, about.visible != SheetVisibleEnum.Visible))
    return sheets


def _with_errors(rows: list[list[Any]]) -> list[list[Cell]]:
    for row in rows:
        if CellError in map(type, row):
            row[:] = [Unreadable(cell.value) if isinstance(cell, CellError) else cell for cell in row]
    return rows


def _mark(rows: list[list[Cell]], unreadable: dict[tuple[int, int], str]) -> None:
    """Put in the cells that calamine took for empty, which may lie beyond its last row and column."""
    if not unreadable:
        return
    rows += [[] for _ in range(len(rows), max(i for i, _ in unreadable) + 1)]
    width = max(len(rows[0]), max(j for _, j in unreadable) + 1)
    for row in rows:
        row += [""] * (width - len(row))
    for (i, j), text in unreadable.items():
        rows[i][j] = Unreadable(text)
