"""What checking gives back: a report on one paper, or on a class."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracer import formats
from tracer.api.printable import File, Printable, document_files, format_named, setting_from
from tracer.checking.batch import Examiner, Graded
from tracer.checking.gradebook import as_csv, gradebook_rows
from tracer.checking.overrides import overrides_to_fill
from tracer.documents.blocks import Document
from tracer.errors import TracerError
from tracer.files.output import unique_names, write_files
from tracer.pages.classes import summary
from tracer.pages.feedback import Feedback
from tracer.pages.gradebooks import gradebook
from tracer.pages.page import Page, Setting
from tracer.traces.export import plain
from tracer.traces.progress import Progress, silently

OVERRIDES = "overrides.toml"
_FILES_AT_A_TIME = 500  # a large class's feedback is not all held in memory


def own_files(folder: Path) -> list[Path]:
    """What `ClassReport.write` may have left in a folder."""
    return [folder / "feedback", folder / OVERRIDES, *folder.glob("gradebook.*"), *folder.glob("summary.*")]


class _Checked(Printable):
    def __init__(self, examiner: Examiner, inputs: tuple[Path, ...]) -> None:
        self._examiner, self._inputs = examiner, inputs

    @property
    def inputs(self) -> tuple[Path, ...]:
        return self._inputs

    def _spoken(self, setting: Setting) -> Setting:
        return replace(setting, language=setting.language or self._examiner.assignment.language)


class Report(_Checked):
    """One marked paper. `score`, `max_score`, `follows`, `blank`, `review` and `mistakes` are as in its JSON."""

    def __init__(self, paper: Graded, examiner: Examiner, inputs: tuple[Path, ...]) -> None:
        super().__init__(examiner, inputs)
        self.paper = paper

    def document(self, setting: Setting) -> Document:
        if self.paper.failure:
            raise TracerError(f"{self.paper.origin}: {self.paper.failure}")
        return Feedback(self._examiner.assignment.title, self._spoken(setting)).document(self.paper)

    def data(self, setting: Setting | None = None) -> dict[str, Any]:
        paper = self.paper
        parts = {question: marking.data() for question, marking in paper.markings.items()}
        data = {"file": paper.origin, "student": paper.name, "score": plain(paper.score)}
        data["max_score"] = plain(self._examiner.max_score())
        if paper.failure:
            return data | {"error": paper.failure}
        if "" in parts:
            return data | parts[""]
        data |= {"variant": paper.variant, "claimed_variant": paper.claimed}
        for count in ("follows", "blank"):
            data[count] = sum(part[count] for part in parts.values())
        for kind in ("review", "mistakes"):
            data[kind] = [{"question": question, **item} for question, part in parts.items() for item in part[kind]]
        return data | {"questions": {question: part["score"] for question, part in parts.items()}}

    def __getattr__(self, name: str) -> Any:
        if name not in ("score", "max_score", "follows", "blank", "review", "mistakes"):
            raise AttributeError(f"a report has no attribute {name!r}")
        return self.data().get(name)

    def __repr__(self) -> str:
        return f"<Report on {self.paper.origin}: {self.score} of {self.max_score}>"


class ClassReport(_Checked):
    """A marked class. It renders as the summary; `reports` has each file's report."""

    def __init__(self, papers: Sequence[Graded], examiner: Examiner, inputs: tuple[Path, ...]) -> None:
        super().__init__(examiner, inputs)
        self._papers, self._rows = papers, gradebook_rows(papers, examiner)
        self._as_html = 0
        self.reports = [Report(paper, examiner, inputs) for paper in papers]

    def document(self, setting: Setting) -> Document:
        return summary(self._papers, self._rows, self._examiner, self._spoken(setting))

    def data(self, setting: Setting | None = None) -> dict[str, Any]:
        missing = [row.name for row in self._rows if "missing" in row.notes]
        return {"papers": [report.data() for report in self.reports], "missing": missing}

    def outcome(self, folder: Path) -> str:
        """One line on what needs the teacher's eye."""
        counts = {
            "graded": sum(row.score is not None for row in self._rows),
            "files not checked": sum(bool(paper.failure) for paper in self._papers),
            "missing": sum("missing" in row.notes for row in self._rows),
            "to review": sum(bool({"review", "claimed", "several", "not_listed"} & {*row.notes}) for row in self._rows),
            "overrides that match nobody": len(self._examiner.unused_overrides),
            "written as HTML, since the format could not print them": self._as_html,
        }
        told = ", ".join(f"{name}: {count}" for name, count in counts.items() if count or name == "graded")
        return f"{told}; see the summary and the gradebook in {folder}"

    def write(self, folder: File, format: str = "html", progress: Progress = silently, **options: Any) -> None:
        """Write each student's feedback, the gradebook, the summary and, unless there is one, an overrides file."""
        target, format, setting = Path(folder), format_named(format), self._spoken(setting_from(**options))
        self._as_html = 0
        files = self._teachers_files(target, format, setting)
        feedback = Feedback(self._examiner.assignment.title, setting)
        for report, name in progress(list(self._named_reports()), "feedback"):
            document = None if format == "json" else feedback.document(report.paper)
            files |= self._printed(report, document, target / "feedback" / name, format, setting)
            if len(files) >= _FILES_AT_A_TIME:
                write_files(files, self.inputs)
                files = {}
        write_files(files, self.inputs)

    def _teachers_files(self, folder: Path, format: str, setting: Setting) -> dict[Path, bytes]:
        from tracer.formats import xlsx

        table, sheet = (
            gradebook(self._rows, self._examiner, setting),
            Page(None, setting).voice.plain("check.gradebook"),
        )
        files = {folder / "gradebook.csv": as_csv(table), folder / "gradebook.xlsx": xlsx.listing(sheet, plain(table))}
        if not (folder / OVERRIDES).exists():
            review = {paper.origin: cells for paper in self._papers if (cells := paper.review)}
            files[folder / OVERRIDES] = overrides_to_fill(review).encode()
        document = None if format == "json" else self.document(setting)
        return files | self._printed(self, document, folder / "summary", format, setting)

    def _printed(
        self, report: Printable, document: Document | None, stem: Path, format: str, setting: Setting
    ) -> dict[Path, bytes]:
        path = Path(f"{stem}{formats.EXTENSIONS.get(format, '.json')}")
        if document is None:
            return report.files(path, format, setting)
        try:
            return document_files(document, path, format, setting.templates)
        except TracerError:
            if format != "pdf" or setting.templates:
                raise
            self._as_html += 1  # a letter that no font has, typed by one student, must not stop the batch
            return document_files(document, path.with_suffix(".html"), "html", None)

    def _named_reports(self) -> Iterator[tuple[Report, str]]:
        """Students who share a name and have no ids are told apart by their files."""
        marked = [report for report in self.reports if report.paper.markings]
        names = [f"{report.paper.name} {report.paper.id}" for report in marked]
        times = Counter(names)
        told_apart = (
            f"{name} {report.paper.origin}" if times[name] > 1 else name
            for name, report in zip(names, marked, strict=True)
        )
        return zip(marked, unique_names(told_apart), strict=True)
