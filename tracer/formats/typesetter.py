"""Runs Typst with the fewest fonts that can print the text: scanning the system's costs more than a handout."""

import re
from functools import cache, lru_cache
from pathlib import Path

import typst

from tracer import figures
from tracer.errors import TracerError
from tracer.formats.formula_typst import string

CJK_FONTS = (
    *("Noto Serif CJK SC", "Source Han Serif SC", "Noto Serif SC", "Songti SC", "SimSun"),
    *("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", "WenQuanYi Zen Hei", "FandolSong"),
)
_NOTO_FOLDERS = ("opentype/noto", "noto-cjk", "google-noto-serif-cjk-fonts")  # Debian, Arch, Fedora
_BUILT_IN = re.compile(r"[\0-\u017fΑ-Ρα-ωΣА-яЁё\u200b–—‘’“”„†…′№−≈≠≤≥√∑∈∪∅→⇒⊤∞‖₀-₉]+")
_LOST_GLYPH = re.compile(r'the text `"(.*)"` could not be displayed')


def pdf(source: str) -> bytes:
    return _compile(_compiler_for(source), source)


def png(drawing: figures.Drawing, templates: Path | None) -> bytes:
    svg = figures.svg(drawing, templates)
    source = f"#set page(width: auto, height: auto, margin: 0pt)\n{_FONTS}#image(bytes({string(svg)}))"
    image = _compiler_for(svg).compile(input=source.encode(), format="png", ppi=250)
    assert isinstance(image, bytes)
    return image


_FONTS = f"#set text(font: ({', '.join(map(string, ('New Computer Modern', *CJK_FONTS)))}))\n"


def _compiler_for(source: str) -> typst.Compiler:
    return _compiler_with("".join(sorted(set(_BUILT_IN.sub("", source)))))


@lru_cache(maxsize=1024)
def _compiler_with(characters: str) -> typst.Compiler:
    """The characters are tried on a page of their own, because Typst loses them silently in a figure."""
    if not characters:
        return _compiler("built-in")
    probe = f"{_FONTS}#{string(characters)}"
    for fonts in ("built-in", "noto"):
        try:
            _compile(_compiler(fonts), probe)
        except TracerError:
            continue
        return _compiler(fonts)
    _compile(_compiler("system"), probe)
    return _compiler("system")


@cache
def _compiler(fonts: str) -> typst.Compiler:
    folders = [Path("/usr/share/fonts", folder) for folder in _NOTO_FOLDERS if fonts == "noto"]
    found = typst.Fonts(include_system_fonts=fonts == "system", font_paths=list(filter(Path.is_dir, folders)))
    return typst.Compiler(font_paths=found, ignore_system_fonts=True)


def _compile(compiler: typst.Compiler, source: str) -> bytes:
    """PDF/A makes a missing glyph an error, and a fixed time makes the bytes repeat."""
    try:
        content = compiler.compile(
            input=source.encode(), format="pdf", pdf_standards="a-2b", timestamp=0, pdf_tags=False
        )
    except typst.TypstError as error:
        raise TracerError(_explained(error.message)) from error
    assert isinstance(content, bytes)
    return content


def _explained(message: str) -> str:
    if lost := _LOST_GLYPH.search(message):
        return (
            f"no installed font can print “{lost[1]}”. Install one that has it: for Chinese, Noto Serif CJK "
            "(on Debian and Ubuntu, apt install fonts-noto-cjk); for most other scripts, fonts-noto-core"
        )
    return f"Typst could not set the document: {message}"
