"""Checking one paper or a class."""

from collections.abc import Collection, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracer.api.printable import File, Printable
from tracer.api.reports import OVERRIDES, ClassReport, Report, own_files
from tracer.api.traces import Source, problem_of
from tracer.checking.batch import Assignment, Examiner
from tracer.checking.from_json import from_json
from tracer.checking.overrides import read_overrides
from tracer.errors import TracerError
from tracer.files.rosters import read_roster
from tracer.files.submissions import Upload, collect
from tracer.pages.page import Setting
from tracer.traces.loading import blaming
from tracer.traces.progress import Progress, silently
from tracer.traces.run import Run

__all__ = ["OVERRIDES", "ClassReport", "Report", "check", "check_class"]


def check(problem: Source, submission: File | Mapping[str, Any] | Printable, /, **options: Any) -> Report:
    """Mark one paper: a filled worksheet, a JSON file, the same as a dict, or a trace.

    Options: only, roster, overrides, encoding, and any key of the problem.
    """
    examiner, inputs = _examiner(problem, **options)
    if isinstance(submission, Printable | Mapping):
        with blaming("the submission"):
            steps = from_json(submission.data(Setting()) if isinstance(submission, Printable) else dict(submission))
        paper = examiner.grade(Upload("the submission", "", bytes), steps)
    else:
        uploads, inputs = collect([Path(submission)]), (*inputs, Path(submission))
        if len(uploads) != 1:
            raise TracerError(f"{submission}: this holds {len(uploads)} papers, not one; use check_class")
        paper = examiner.grade(uploads[0])
    if paper.failure:
        raise TracerError(f"{paper.origin}: {paper.failure}")
    return Report(paper, examiner, inputs)


def check_class(
    problem: Source,
    submissions: File | Sequence[File],
    /,
    *,
    folder: File | None = None,
    progress: Progress = silently,
    **options: Any,
) -> ClassReport:
    """Mark files, folders and zips, with the options of `check`. Earlier results in `folder` are passed over."""
    examiner, inputs = _examiner(problem, **options)
    paths = list(map(Path, [submissions] if isinstance(submissions, str | PathLike) else submissions))
    for path in paths:
        if not path.exists():
            raise TracerError(f"{path}: there is no such file or folder")
    uploads = collect(paths, passed_over=[*inputs, *(own_files(Path(folder)) if folder else ())])
    if not uploads:
        raise TracerError(f"{', '.join(map(str, paths))}: there are no papers to check")
    papers = [examiner.grade(upload) for upload in progress(uploads, "checking")]
    return ClassReport(papers, examiner, (*inputs, *{upload.file for upload in uploads if upload.file}))


def _examiner(
    source: Source,
    /,
    only: Collection[str] | str | None = None,
    roster: File | None = None,
    overrides: File | None = None,
    encoding: str | None = None,
    **keys: Any,
) -> tuple[Examiner, tuple[Path, ...]]:
    """The examiner, and the teacher's files that it was made from."""
    inputs = tuple(Path(file) for file in (roster, overrides) if file is not None)
    if source is None or isinstance(source, Run | Mapping) or not Path(source).is_dir():
        problem = problem_of(source, keys)
        assignment = Assignment(problem.title, problem.language, ("",), (0,), lambda variant, question: problem)
        inputs += problem.inputs
    elif keys:
        raise TracerError(f"`{next(iter(keys))}` is not an option here: an exam is checked against its stored problems")
    else:
        assignment = _exam(Path(source))
    if roster is not None:
        if assignment.roster is not None:
            raise TracerError(f"{roster}: this exam was made with a roster, which decides the variants; give no other")
        assignment = replace(assignment, roster=read_roster(Path(roster), encoding))
    tables = [table.strip() for table in only.split(",")] if isinstance(only, str) else only
    sections = {} if overrides is None else read_overrides(Path(overrides))
    return Examiner(assignment, tables, sections, encoding), inputs


def _exam(folder: Path) -> Assignment:
    from tracer.exams.folder import MANIFEST, read_manifest, stored_problem

    manifest = read_manifest(folder)
    if manifest is None or not manifest.seats or not manifest.questions:
        raise TracerError(
            f"{folder}: this folder holds no exam ({MANIFEST} is missing); name a problem file or an exam's folder"
        )
    return Assignment(
        manifest.title,
        manifest.language,
        manifest.questions,
        tuple(manifest.issued),
        lambda variant, question: stored_problem(folder, variant, question),
        manifest.roster,
    )
