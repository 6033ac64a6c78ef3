"""Making an exam's folder."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracer.api.printable import File, document_files, format_named, setting_from
from tracer.checking.gradebook import as_csv
from tracer.documents.blocks import Document
from tracer.errors import TracerError
from tracer.exams.folder import Manifest
from tracer.exams.making import Exam
from tracer.exams.plan import read_plan
from tracer.exams.saving import save
from tracer.files.output import unique_names
from tracer.formats import EXTENSIONS
from tracer.pages import exams_keys, exams_papers, exams_scheme
from tracer.pages.exams import ExamPages
from tracer.traces.progress import Progress, silently

FORMATS = (*EXTENSIONS, "xlsx", "moodle")
_Printouts = Iterator[tuple[str, bytes]]


def exam(
    file: File,
    folder: File,
    /,
    formats: Collection[str] | str = (),
    *,
    tables: bool = False,
    solutions: bool = False,
    redraw: bool = False,
    progress: Progress = silently,
    **options: Any,
) -> Manifest:
    """Draw what the folder lacks, and write the papers and keys. Nothing is written unless all of it can be.

    Whatever earlier runs printed is printed again, so that no paper or key is ever out of date.
    Options: lang, detail, templates, title, course, author, date.
    """
    target, plan = Path(folder), read_plan(Path(file))
    if target.exists() and not target.is_dir():
        raise TracerError(f"{target}: this is a file, and the exam needs a folder")
    asked = [format_named(name, FORMATS) for name in ([formats] if isinstance(formats, str) else formats)]
    byline = {"course": plan.course, "author": plan.author, "date": plan.date}
    setting = setting_from(**byline | {key: value for key, value in options.items() if value is not None})

    made = Exam(plan, target, redraw, progress)
    manifest = replace(
        made.manifest,
        language=setting.language or plan.language or next(iter(made.problems.values())).language,
        formats=tuple(dict.fromkeys([*made.manifest.formats, *asked])) or ("pdf",),
        solutions=solutions or made.manifest.solutions,
    )
    pages = ExamPages(manifest, made.problems, setting)
    return save(made, manifest, dict(progress(_printouts(pages, tables), "writing")))


def _printouts(pages: ExamPages, tables: bool) -> _Printouts:
    manifest = pages.manifest
    on_paper = [format for format in manifest.formats if format in EXTENSIONS]
    for name, document in _documents(pages, tables) if on_paper else _for_examiners(pages):
        for format in on_paper or ["html"]:  # an exam given only as workbooks or in Moodle still needs its keys
            kind = f"-{format}" if format in ("fragment", "beamer") else ""  # these share .tex
            files = document_files(document, Path(name + kind + EXTENSIONS[format]), format, pages.setting.templates)
            yield from ((path.as_posix(), content) for path, content in files.items())
    if manifest.roster_header is not None:
        yield "key/students.csv", as_csv(exams_keys.seating_list(pages))
    if "xlsx" in manifest.formats:
        yield from _workbooks(pages)
    if "moodle" in manifest.formats:
        from tracer.pages.exams_moodle import moodle_xml

        yield "key/moodle.xml", moodle_xml(pages)


def _documents(pages: ExamPages, tables: bool) -> Iterator[tuple[str, Document]]:
    yield "handout/papers", exams_papers.papers(pages, tables)
    yield from _for_examiners(pages)


def _for_examiners(pages: ExamPages) -> Iterator[tuple[str, Document]]:
    yield "key/keys", exams_keys.keys(pages)
    yield "key/marking-scheme", exams_scheme.scheme(pages)
    yield "key/overview", exams_keys.overview(pages)
    if pages.manifest.solutions:
        yield "key/solutions", exams_keys.solutions(pages)


def _workbooks(pages: ExamPages) -> _Printouts:
    from tracer.formats import xlsx

    seats = pages.manifest.seats
    names = unique_names(f"{s.variant}-{s.student.name}" if s.student else f"variant-{s.variant}" for s in seats)
    for seat, name in zip(seats, names, strict=True):
        yield f"handout/{name}.xlsx", xlsx.form(exams_papers.workbook(pages, seat))
