"""What traces, comparisons and reports have in common: they render, save and display themselves."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import Any

from tracer import formats
from tracer.documents.blocks import Document, Section
from tracer.errors import TracerError
from tracer.files.output import write_files
from tracer.pages.page import Setting
from tracer.problems import keys
from tracer.traces.export import to_json
from tracer.traces.loading import LANGUAGE

FORMATS = (*formats.EXTENSIONS, "json")
_SPELLINGS = {"markdown": "md", "latex": "tex", "txt": "text", "htm": "html", "word": "docx", "slides": "beamer"}
File = str | PathLike[str]


def format_named(name: str, known: Collection[str] = FORMATS) -> str:
    spellings = {other: format for other, format in _SPELLINGS.items() if format in known}
    return str(keys.read_keys({"format": name}, {"format": keys.one_of(known, spellings)}, keys.Shape())["format"])


def format_of(path: Path | None, name: str | None, known: Collection[str] = FORMATS) -> str:
    """The format that was named, or else the one that the file's extension stands for."""
    if name is not None or path is None or not path.suffix:
        return format_named(name or "text", known)
    try:
        return format_named(path.suffix[1:], known)
    except TracerError:
        raise TracerError(f"{path}: {path.suffix} names no format; give `--format`: {', '.join(known)}") from None


def names_a_document(path: Path) -> bool:
    """Whether a path is meant as one file and not as a folder."""
    return str(path) == "-" or (not path.is_dir() and path.suffix.lower() in (*formats.EXTENSIONS.values(), ".json"))


def setting_from(
    *,
    lang: str | None = None,
    detail: str | None = None,
    templates: File | None = None,
    title: str | None = None,
    course: str | None = None,
    author: str | None = None,
    date: str | None = None,
) -> Setting:
    given = {key: value for key, value in (("lang", lang), ("detail", detail)) if value is not None}
    read = keys.read_keys(given, {"lang": LANGUAGE, "detail": keys.one_of(("full", "tables", "summary"))}, keys.Shape())
    if templates is not None and not Path(templates).is_dir():
        raise TracerError(f"{templates}: there is no such folder of templates")
    return Setting(
        language=read.get("lang"),
        detail=read.get("detail"),
        templates=None if templates is None else Path(templates).absolute(),
        title=title,
        byline=tuple(part for part in (course, author, date) if part),
    )


def encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def document_files(document: Document, path: Path, format: str, templates: Path | None) -> dict[Path, bytes]:
    """The document and any figures that lie beside it, the document last."""
    rendered = formats.render(
        document, format, templates=templates, assets=f"{path.stem}-figures" if path.suffix else None
    )
    return {
        **{path.parent / name: content for name, content in rendered.files.items()},
        path: encoded(rendered.content),
    }


class Printable:
    @property
    def inputs(self) -> tuple[Path, ...]:
        """The files that saving must not replace."""
        return ()

    def document(self, setting: Setting) -> Document:
        raise NotImplementedError

    def data(self, setting: Setting) -> Any:
        raise NotImplementedError

    def render(self, format: str = "text", **options: Any) -> str | bytes:
        """Bytes for pdf and docx, else a string. Options: lang, detail, templates, title, course, author, date."""
        format, setting = format_named(format), setting_from(**options)
        if format == "json":
            return to_json(self.data(setting))
        return formats.render(self.document(setting), format, templates=setting.templates).content

    def save(self, path: File, format: str | None = None, **options: Any) -> None:
        """Write a file, in the format of its extension. Markdown's figures go into a folder beside it."""
        write_files(self.files(Path(path), format_of(Path(path), format), setting_from(**options)), self.inputs)

    def files(self, path: Path, format: str, setting: Setting) -> dict[Path, bytes]:
        if format == "json":
            return {path: encoded(to_json(self.data(setting)))}
        return document_files(self.document(setting), path, format, setting.templates)

    def _repr_html_(self) -> str:
        from tracer.formats.html import html_fragment

        document = self.document(Setting())
        return html_fragment([Section((document.title,), document.blocks)], document.language)

    def __str__(self) -> str:
        return str(self.render())
