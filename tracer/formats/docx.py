"""Word: the parts of the package come from a template and are zipped with a fixed date."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from msgspec.structs import replace

from tracer.documents.blocks import Document
from tracer.formats import Options, Rendered
from tracer.formats.atoms import is_numeric
from tracer.formats.characters import BREAK, escape_xml, tied
from tracer.formats.formula_omml import omml
from tracer.formats.formula_text import plain, unicode
from tracer.formats.page import A4, Picture
from tracer.formats.printer import Markup, Printer, Style
from tracer.maths.formula import Formula

# Word wraps a cell that is a hair too narrow, and a reader may see a wider font; LibreOffice sets formulas at 12 pt.
_PAGE = replace(A4, measure=lambda inline: (1.15 if isinstance(inline, str) else 1.28) * A4.measure(inline))
# Each part of the package, with the macro that writes it.
_PARTS = {
    "[Content_Types].xml": "content_types",
    "_rels/.rels": "package_links",
    "word/_rels/document.xml.rels": "document_links",
    "word/styles.xml": "styles",
    "word/numbering.xml": "numbering",
    "word/settings.xml": "settings",
    "word/footer.xml": "footer",
}


def write(document: Document, options: Options) -> Rendered:
    images: list[bytes] = []

    def embed(picture: Picture) -> int:
        from tracer.formats.typesetter import png

        images.append(png(picture.drawing, options.templates))
        return len(images)

    printer = Printer(_STYLE, options.templates, embed=embed, images=images, language=document.language)
    main = printer.whole(document, printer.flow(document, _PAGE))
    parts = {name: printer.call(macro).encode() for name, macro in _PARTS.items()}
    media = {f"word/media/figure{number}.png": image for number, image in enumerate(images, 1)}
    return Rendered(_zipped(parts | {"word/document.xml": main.encode()} | media))


def _zipped(parts: dict[str, bytes]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            entry = ZipInfo(name)  # dated 1980
            entry.create_system = 0
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()


def _escape(text: str) -> str:
    return escape_xml(text).replace(BREAK, "")  # Word breaks long words itself


def _run(text: str) -> str:
    # Word never breaks between two equations that touch, so a break that stands alone is kept.
    return f'<w:r><w:t xml:space="preserve">{text if text == BREAK else _escape(tied(text))}</w:t></w:r>'


def _math(formula: Formula) -> str:
    if is_numeric(formula):
        return _run(unicode(formula).replace(" ", "\xa0"))
    return f"<m:oMath>{omml(formula)}</m:oMath>"


def _bold(run: str) -> str:
    return run.replace("<w:r>", "<w:r><w:rPr><w:b/></w:rPr>")


_MARKUP = Markup(_run, _math, _bold, lambda gap: _run("_" * 8))
_STYLE = Style(
    "docx.xml",
    {
        "escape": _escape,
        "inline": _MARKUP,
        "plain": plain,
        "math": omml,
        "twips": lambda ems: round(ems * A4.size * 20),
    },
)
