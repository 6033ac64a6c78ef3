"""Reads finished documents back."""

import re
import subprocess
import unicodedata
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
