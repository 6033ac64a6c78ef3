"""Worksheets."""

from pathlib import Path
from typing import Any

from tracer import formats
from tracer.api.printable import File, encoded, format_named, format_of, setting_from
from tracer.api.traces import Source, problem_of
from tracer.checking import worksheet as sheets
from tracer.files.output import write_files
from tracer.pages.page import Page
from tracer.pages.worksheets import worksheet_document
from tracer.problems.problem import Problem
from tracer.traces.run import Run


class Worksheet:
    """A problem with empty tables. As xlsx or Markdown it can be filled in and checked."""

    FORMATS = ("xlsx", *formats.EXTENSIONS)

    def __init__(self, problem: Problem) -> None:
        sheets.refuse_large(problem)
        self._problem, self._rounds = problem, sheets.offered_rounds([Run(problem)])

    def render(self, format: str = "text", **options: Any) -> str | bytes:
        format, setting = format_named(format, self.FORMATS), setting_from(**options)
        document = worksheet_document(self._problem, self._rounds, setting, tagged=format in ("xlsx", "md"))
        if format != "xlsx":
            return formats.render(document, format, templates=setting.templates).content
        from tracer.formats import xlsx

        return xlsx.form({Page(self._problem, setting).voice.plain("worksheet.sheet"): document})

    def save(self, path: File, format: str | None = None, **options: Any) -> None:
        content = self.render(format_of(Path(path), format, self.FORMATS), **options)
        write_files({Path(path): encoded(content)}, self._problem.inputs)


def worksheet(problem: Source = None, /, **keys: Any) -> Worksheet:
    return Worksheet(problem_of(problem, keys))
