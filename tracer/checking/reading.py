"""Telling what kind of file a submission is."""

from pathlib import PurePosixPath

from tracer.checking.from_json import from_json
from tracer.checking.from_markdown import from_markdown
from tracer.checking.from_workbook import from_workbook
from tracer.checking.submission import Submission
from tracer.errors import TracerError
from tracer.files.settings import read_json
from tracer.files.sheets import decode, is_workbook, read_sheets

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_TEXTS = (".json", ".md", ".markdown", ".txt", "")


def read_submission(data: bytes, name: str, encoding: str | None = None) -> Submission:
    suffix = PurePosixPath(name).suffix.lower()
    if not data.strip():
        raise TracerError("the file is empty")
    if is_workbook(data) and suffix not in (".docx", ".doc", ".odt", ".zip"):  # these are packed like workbooks
        submission = from_workbook(read_sheets(data, name))
    elif suffix in _WORKBOOKS:
        raise TracerError("the workbook is corrupt")
    elif suffix not in _TEXTS:
        raise TracerError(f"{suffix[:10]} files cannot be checked: hand in the worksheet as xlsx, xls, ods or Markdown")
    elif suffix == ".json" or data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{"):
        return from_json(read_json(data, name))
    else:
        submission = from_markdown(decode(data, name, encoding))
    if not submission.questions:
        raise TracerError("it is not a worksheet: no table has a tag such as [1.d]")
    return submission
