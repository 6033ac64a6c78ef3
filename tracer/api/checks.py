"""Checking one paper or a class."""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracer import formats
from tracer.api.printable import (
    FORMATS,
    File,
    Printable,
    format_named,
    setting_from,
)
from tracer.api.traces import Source, problem_of
from tracer.checking.batch import Assignment, Examiner, Graded
from tracer.checking.gradebook import as_csv, gradebook_rows
from tracer.checking.overrides import Overrides, read_overrides
from tracer.checking.reading import from_json
from tracer.documents.blocks import Document
from tracer.errors import TracerError
from tracer.files.output import unique_names, write_files
from tracer.files.rosters import read_roster
from tracer.files.submissions import Upload, collect
from tracer.pages import classes
from tracer.pages.feedback import feedback
from tracer.pages.page import Page, Setting
from tracer.problems.problem import Language
from tracer.traces.export import plain
from tracer.traces.loading import blaming
from tracer.traces.progress import Progress, silently
from tracer.traces.run import Run

OVERRIDES = "overrides.toml"


class _Checked(Printable):
    def __init__(self, examiner: Examiner, language: Language, inputs: tuple[Path, ...]) -> None:
        self._examiner, self._language, self._inputs = examiner, language, inputs

    @property
    def inputs(self) -> tuple[Path, ...]:
        return self._inputs

    def _spoken(self, setting: Setting) -> Setting:
        return replace(setting, language=setting.language or self._language)


class Report(_Checked):
    """One marked paper. `score`, `max_score`, `follows`, `review` and `mistakes` are as in its JSON."""

    def __init__(self, paper: Graded, examiner: Examiner, language: Language, inputs: tuple[Path, ...]) -> None:
        super().__init__(examiner, language, inputs)
        self.paper = paper

    def document(self, setting: Setting) -> Document:
        return feedback(self.paper, self._examiner.assignment.title, self._spoken(setting))

    def data(self, setting: Setting | None = None) -> dict[str, Any]:
        paper = self.paper
        each = {question: marking.data() for question, marking in paper.markings.items()}
        data = {"file": paper.origin, "student": paper.name, "score": plain(paper.score)}
        if paper.failure:
            return data | {"max_score": plain(self._examiner.max_score()), "error": paper.failure}
        if "" in each:
            return data | each[""]
        return data | {
            "max_score": plain(self._examiner.max_score()),
            "variant": paper.variant,
            "claimed_variant": paper.claimed,
            **{count: sum(part[count] for part in each.values()) for count in ("follows", "blank")},
            **{
                kind: [{"question": q, **item} for q, part in each.items() for item in part[kind]]
                for kind in ("review", "mistakes")
            },
            "questions": {question: part["score"] for question, part in each.items()},
        }

    def __getattr__(self, name: str) -> Any:
        if name not in ("score", "max_score", "follows", "blank", "review", "mistakes"):
            raise AttributeError(f"a report has no attribute {name!r}")
        return self.data().get(name)

    def __repr__(self) -> str:
        return f"<Report on {self.paper.origin}: {self.score} of {self.max_score}>"


class ClassReport(_Checked):
    """A marked class. It renders as the summary; `reports` has each file's report."""

    def __init__(
        self, papers: Sequence[Graded], examiner: Examiner, language: Language, inputs: tuple[Path, ...]
    ) -> None:
        super().__init__(examiner, language, inputs)
        self._papers, self._rows = papers, gradebook_rows(papers, examiner)
        self.reports = [Report(paper, examiner, language, inputs) for paper in papers]

    def document(self, setting: Setting) -> Document:
        return classes.summary(self._papers, self._rows, self._examiner, self._spoken(setting))

    def data(self, setting: Setting) -> Any:
        return {
            "papers": [report.data() for report in self.reports],
            "missing": [row.student.name for row in self._rows if row.student and "missing" in row.notes],
        }

    def outcome(self, folder: Path) -> str:
        """One line on what needs the teacher's eye."""
        counts = {
            "graded": sum(row.score is not None for row in self._rows),
            "files not checked": sum(bool(paper.failure) for paper in self._papers),
            "missing": sum("missing" in row.notes for row in self._rows),
            "to review": sum(bool({"review", "claimed", "several", "not_listed"} & {*row.notes}) for row in self._rows),
            "overrides that match nobody": len(self._examiner.unused_overrides),
        }
        told = ", ".join(f"{name}: {count}" for name, count in counts.items() if count or name == "graded")
        return f"{told}; see the summary and the gradebook in {folder}"

    def write(self, folder: File, format: str = "html", progress: Progress = silently, **options: Any) -> None:
        """Write each student's feedback, the gradebook, the summary and, unless there is one, an overrides file."""
        from tracer.formats import xlsx

        target, format, setting = Path(folder), format_named(format, FORMATS), self._spoken(setting_from(**options))
        suffix = formats.EXTENSIONS.get(format, ".json")
        table = classes.gradebook(self._rows, self._examiner, setting)
        files = {
            target / "gradebook.csv": as_csv(table),
            target / "gradebook.xlsx": xlsx.listing(Page(None, setting).voice.plain("check.gradebook"), plain(table)),
        }
        graded = [report for report in self.reports if report.paper.markings]
        pages: list[tuple[Printable, Path]] = [(self, target / f"summary{suffix}")]
        names = unique_names(f"{report.paper.name} {report.paper.id}" for report in graded)
        pages += [(report, target / "feedback" / f"{name}{suffix}") for report, name in zip(graded, names, strict=True)]
        for page, path in progress(pages, "feedback"):
            files |= page.files(path, format, setting)
        if not (target / OVERRIDES).exists():
            files[target / OVERRIDES] = _overrides_to_fill(self._papers).encode()
        write_files(files, self.inputs)


def _own_files(folder: Path) -> list[Path]:
    return [folder / "feedback", folder / OVERRIDES, *folder.glob("gradebook.*"), *folder.glob("summary.*")]


def _overrides_to_fill(papers: Sequence[Graded]) -> str:
    lines = [
        "# Your last word on any paper. Checking into this folder again reads this file, and never changes it.",
        "# Under a file's or a student's name, give what a cell says, a verdict, or the score:",
        '#   ["paper.xlsx"]',
        '#   "1.d.2.5" = "1/2"       # round 1, table d, row 2, column 5; in an exam, "q1.1.d.2.5"',
        '#   "2.N.1.1" = "right"     # or "wrong"',
        "#   score = 9               # in an exam also one question's: q1.score",
    ]
    for paper in papers:
        if cells := classes.cells_to_review(paper):
            lines += ["", f"[{json.dumps(paper.origin, ensure_ascii=False)}]"]
            lines += [
                f'# "{key}" = "right"   # it says {json.dumps(text, ensure_ascii=not text.isprintable())}'
                for key, text in cells
            ]
    return "\n".join(lines) + "\n"


def _assignment(source: Source, keys: Mapping[str, Any]) -> tuple[Assignment, Language, tuple[Path, ...]]:
    if source is None or isinstance(source, Run | Mapping) or not Path(source).is_dir():
        problem = problem_of(source, keys)
        return (
            Assignment(problem.title, ("",), (0,), lambda variant, question: problem),
            problem.language,
            problem.inputs,
        )
    from tracer.exams.folder import MANIFEST, read_manifest, stored_problem

    folder = Path(source)
    manifest = read_manifest(folder)
    if manifest is None or not manifest.seats or not manifest.questions:
        raise TracerError(
            f"{folder}: this folder holds no exam ({MANIFEST} is missing); name a problem file or an exam's folder"
        )
    if keys:
        raise TracerError(f"`{next(iter(keys))}` is not an option here: an exam is checked against its stored problems")
    variants = tuple(sorted({seat.variant for seat in (*manifest.seats, *manifest.former_seats)}))
    stored = lambda variant, question: stored_problem(folder, variant, question)  # noqa: E731
    return Assignment(manifest.title, manifest.questions, variants, stored, manifest.roster), manifest.language, ()


def check_class(
    problem: Source,
    submissions: File | Sequence[File],
    /,
    *,
    only: Collection[str] | str | None = None,
    roster: File | None = None,
    overrides: File | None = None,
    encoding: str | None = None,
    folder: Path | None = None,
    progress: Progress = silently,
    **keys: Any,
) -> ClassReport:
    """Mark files, folders and zips. What an earlier check has written to `folder` is not taken for a paper."""
    examiner, language, inputs = _examiner(problem, only, roster, overrides, encoding, keys)
    paths = [Path(each) for each in (submissions if isinstance(submissions, list | tuple) else [submissions])]  # type: ignore[arg-type]
    for path in paths:
        if not path.exists():
            raise TracerError(f"{path}: there is no such file or folder")
    uploads = collect(paths, passed_over=[*inputs, *(_own_files(folder) if folder else ())])
    if not uploads:
        raise TracerError(f"{paths[0]}: there are no papers to check")
    papers = [examiner.grade(upload) for upload in progress(uploads, "checking")]
    sources = tuple(upload.file for upload in uploads if upload.file)
    return ClassReport(papers, examiner, language, (*inputs, *sources))


def check(
    problem: Source,
    submission: File | Mapping[str, Any] | Printable,
    /,
    *,
    only: Collection[str] | str | None = None,
    roster: File | None = None,
    overrides: File | None = None,
    encoding: str | None = None,
    **keys: Any,
) -> Report:
    """Mark one paper: a filled worksheet, a JSON file, the same as a dict, or a trace."""
    examiner, language, inputs = _examiner(problem, only, roster, overrides, encoding, keys)
    if isinstance(submission, Printable | Mapping):
        with blaming("the submission"):
            steps = from_json(submission.data(Setting()) if isinstance(submission, Printable) else dict(submission))
        paper = examiner.grade_submission(Upload("the submission", "", bytes), steps)
    else:
        uploads, inputs = collect([Path(submission)]), (*inputs, Path(submission))
        if len(uploads) != 1:
            raise TracerError(f"{submission}: this holds {len(uploads)} papers, not one; use check_class")
        paper = examiner.grade(uploads[0])
    if paper.failure:
        raise TracerError(f"{paper.origin}: {paper.failure}")
    return Report(paper, examiner, language, inputs)


def _examiner(
    source: Source,
    only: Collection[str] | str | None,
    roster: File | None,
    overrides: File | None,
    encoding: str | None,
    keys: Mapping[str, Any],
) -> tuple[Examiner, Language, tuple[Path, ...]]:
    assignment, language, inputs = _assignment(source, keys)
    if roster is not None:
        if assignment.roster is not None:
            raise TracerError(f"{roster}: this exam was made with a roster, which decides the variants; give no other")
        assignment = replace(assignment, roster=read_roster(Path(roster), encoding))
    rulings: Overrides = {} if overrides is None else read_overrides(Path(overrides))
    tables = [table.strip() for table in only.split(",")] if isinstance(only, str) else only
    named = tuple(Path(file) for file in (roster, overrides) if file is not None)
    return Examiner(assignment, tables, rulings, encoding), language, (*inputs, *named)
