"""Reads finished documents back."""

import re
import subprocess
import unicodedata
from contextlib import contextmanager
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
MARGIN = 20 / 25.4 * 72


def squeezed(text):
    """Without the spaces and line ends that typesetting moves."""
    return re.sub(r"[\s\u200b]", "", unicodedata.normalize("NFKC", text)).replace("’", "'")


def pdf_text(program, content, *options):
    command = [program("pdftotext"), *(options or ["-raw"]), "-", "-"]
    return subprocess.run(command, input=content, capture_output=True, check=True).stdout.decode()


def strays(program, content, margin=MARGIN):
    """The words that stand in a side margin or run off the foot of a page. Punctuation may hang by half an em."""
    pages = pdf_text(program, content, "-bbox").split("<page ")[1:]
    found = []
    for page in pages:
        width, height = map(float, re.match(r'width="(.+?)" height="(.+?)"', page).groups())
        for left, right, bottom, word in re.findall(r'xMin="(.+?)" \S+ xMax="(.+?)" yMax="(.+?)">(.*?)<', page):
            if float(left) < margin - 6 or float(right) > width - margin + 6 or float(bottom) > height - 15:
                found.append(word)
    assert pages
    return found


def word_part(content, name="word/document.xml"):
    return ElementTree.fromstring(ZipFile(BytesIO(content)).read(name))


def word_text(content):
    return "".join(node.text or "" for node in word_part(content).iter() if node.tag in (f"{W}t", f"{M}t"))


def tex_log(program, folder, engine, source):
    """Compile the source to main.pdf in the folder."""
    (folder / "main.tex").write_text(source, encoding="utf-8")
    subprocess.run([program(engine), "-interaction=batchmode", "main.tex"], cwd=folder, capture_output=True)
    return (folder / "main.log").read_text(encoding="utf-8", errors="replace")


def typeset_text(program, folder, engine, source):
    """The text of the PDF, once it has compiled with no error and nothing overfull."""
    faults = re.findall(r"(?m)^(?:!|Overfull|Missing character).*", tex_log(program, folder, engine, source))
    assert not faults, faults
    return squeezed(pdf_text(program, (folder / "main.pdf").read_bytes()))


@contextmanager
def chromium(program):
    """An offline page, on which any error or request fails the test."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720}, offline=True)
        surprises = []
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("request", lambda request: surprises.append(request))
        yield page
    assert not surprises, surprises
