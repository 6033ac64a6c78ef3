import io
import zipfile

import pytest
import xlsxwriter


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes, and give the path."""

    def save(content, name="data.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture(scope="session")
def workbook():
    """An xlsx file from {sheet: {first cell: row}}."""

    def build(**sheets):
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for cell, row in rows.items():
                    sheet.write_row(cell, row)
        return file.getvalue()

    return build


@pytest.fixture(scope="session")
def zipped():
    def build(members):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return file.getvalue()

    return build
