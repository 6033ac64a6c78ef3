import re
import tomllib

import pytest

from tracer.documents.jinja import search_path
from tracer.pages.voice import Voice
from tracer.pages.words import plural

LANGUAGES = ("en", "ru", "zh")
HAN = "[\u4e00-\u9fff]"


def catalogue(language):
    files = sorted((search_path(None)[0] / "words" / language).glob("*.toml"))
    return {
        f"{file.stem}.{key}": entry for file in files for key, entry in tomllib.loads(file.read_text("utf-8")).items()
    }


def prose(entry):
    return re.sub(r"\$[^$]+\$", "x", entry)


def printed_values(entry):
    formulas = " ".join(re.findall(r"\$[^$]+\$", entry))
    return {*re.findall(r"\{(\w+)\}", prose(entry)), *re.findall(r"#([a-zA-Z]+)", formulas)}


@pytest.mark.parametrize("language", ["ru", "zh"])
def test_translations_have_the_same_entries_and_values(language):
    english, other = (
        {key: printed_values(entry) for key, entry in catalogue(each).items()} for each in ("en", language)
    )
    assert other == english


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_can_be_filled(language):
    voice = Voice(None, language)
    for key, entry in catalogue(language).items():
        values = dict.fromkeys(printed_values(entry) | set(re.findall(r"\{(\w+)\|", entry)), 2)
        words = "".join(part for part in voice.phrase(key, **values) if isinstance(part, str))
        assert not re.search(r"\$|\*\*|\{\w+[|}]", words), key


def test_russian_counts_have_three_forms():
    forms = ["объект", "объекта", "объектов"]
    assert [forms.index(plural(n, forms)) for n in (1, 2, 5, 11, 12, 21, 24, 111, 0)] == [0, 1, 2, 2, 2, 0, 1, 2, 2]
    for key, entry in catalogue("ru").items():
        assert not re.search(r"\{([nk])\} \{\1\|[^|}]*\|[^|}]*\}", entry), key


def test_chinese_has_its_own_punctuation_and_no_stray_spaces():
    stray = {
        key for key, entry in catalogue("zh").items() if re.search(f"{HAN}[,;:?!]|{HAN}\\.$|{HAN} {HAN}", prose(entry))
    }
    assert stray == set()
