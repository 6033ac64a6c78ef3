"""Making an exam's folder."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracer import formats
from tracer.api.printable import File, document_files, format_named, setting_from
from tracer.checking.gradebook import Value, as_csv
from tracer.errors import TracerError
from tracer.exams.folder import MANIFEST, Manifest
from tracer.exams.making import make_exam
from tracer.exams.plan import read_plan
from tracer.files.output import unique_names, write_files
from tracer.pages.exams import ExamPages
from tracer.traces.progress import Progress, silently
from tracer.traces.run import Run

FORMATS = (*formats.EXTENSIONS, "xlsx", "moodle")
_EXTRAS = ("tables", "solutions")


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
    """Draw what the folder lacks, and write the papers and keys. Nothing is written unless all of it can be."""
    target, plan = Path(folder), read_plan(Path(file))
    if target.exists() and not target.is_dir():
        raise TracerError(f"{target}: this is a file, and the exam needs a folder")
    asked = [format_named(name, FORMATS) for name in ([formats] if isinstance(formats, str) else formats)]
    own = {"course": plan.course, "author": plan.author, "date": plan.date}
    setting = setting_from(**own | {key: value for key, value in options.items() if value is not None})

    made = make_exam(plan, target, redraw, progress)
    manifest, first = made.manifest, next(iter(made.problems.values()))
    language = setting.language or plan.language or first.language
    # What was printed before is printed again when it is out of date, so that no stale paper stays about.
    earlier = manifest.outputs if made.changed or not asked else ()
    extras = [name for name, wanted in zip(_EXTRAS, (tables, solutions), strict=True) if wanted]
    outputs = list(dict.fromkeys([*asked, *earlier, *extras]))
    outputs += ["pdf"] * all(name in _EXTRAS for name in outputs)

    keys = [(variant, question) for variant in manifest.variants for question in manifest.questions]
    pages = ExamPages(manifest, {key: Run(made.problems[key]) for key in keys}, replace(setting, language=language))
    printed: dict[Path, bytes] = {}
    for files in progress(_printed(pages, outputs, target), "writing"):
        printed |= files

    names = [path.relative_to(target).as_posix() for path in printed]
    stale = [name for name in manifest.files if made.changed and name not in names]
    manifest = replace(
        manifest,
        language=language,
        outputs=tuple(dict.fromkeys([*manifest.outputs, *outputs])),
        files=tuple(name for name in dict.fromkeys([*manifest.files, *names]) if name not in stale),
    )
    write_files({**made.files, **printed, target / MANIFEST: manifest.encoded()}, made.inputs)
    for name in stale:
        if Path(name).parts[0] in ("handout", "key") and ".." not in Path(name).parts:
            (target / name).unlink(missing_ok=True)
    return manifest


def _printed(pages: ExamPages, outputs: list[str], folder: Path) -> Iterator[dict[Path, bytes]]:
    documents = [name for name in outputs if name in formats.EXTENSIONS]
    parts = {"key/keys": pages.keys(), "key/marking-scheme": pages.scheme(), "key/overview": pages.overview()}
    parts |= {"key/solutions": pages.solutions()} if "solutions" in outputs else {}
    parts |= {"handout/papers": pages.papers("tables" in outputs)} if documents else {}
    for format in documents or ["html"]:  # an exam given only as workbooks or in Moodle still needs its keys
        kind = f"-{format}" if format in ("fragment", "beamer") else ""
        for name, document in parts.items():
            path = folder / f"{name}{kind}{formats.EXTENSIONS[format]}"
            yield document_files(document, path, format, pages.setting.templates)
    manifest = pages.manifest
    if manifest.roster_header is not None:
        rows: list[list[Value]] = [[*manifest.roster_header, pages.voice.plain("check.column_variant")]]
        rows += [[*seat.student.cells, seat.variant] for seat in manifest.seats if seat.student]
        yield {folder / "key" / "students.csv": as_csv(rows)}
    if "xlsx" in outputs:
        from tracer.formats import xlsx

        names = unique_names(
            f"{seat.variant}-{seat.student.name}" if seat.student else f"variant-{seat.variant}"
            for seat in manifest.seats
        )
        for seat, name in zip(manifest.seats, names, strict=True):
            yield {folder / "handout" / f"{name}.xlsx": xlsx.form(pages.workbook(seat))}
    if "moodle" in outputs:
        from tracer.pages.exams_moodle import moodle_xml

        yield {folder / "key" / "moodle.xml": moodle_xml(pages)}
