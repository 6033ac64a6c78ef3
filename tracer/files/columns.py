"""Which columns of a table are features, and which hold names, classes or row numbers."""

import re
from enum import Enum, auto

from tracer import limits
from tracer.errors import TracerError
from tracer.files import headings
from tracer.files.dataset import Dataset, ReadOptions
from tracer.files.tables import Table
from tracer.files.values import is_number, read_values
from tracer.maths.parsing import quoted

_AMOUNT = r"[-+−(]?[$€£¥₽]\s?[-−]?\d.*|[-+−]?\d[\d ]*([.,]\d+\s*[^\d.,]*|\s*[%$€£¥₽])"
_WITH_UNIT = r"[-+−(]?\d[\d.,]*\s*[^\d\s]{1,5}"


class Role(Enum):
    FEATURE = auto()
    NAME = auto()
    TEXT = auto()  # names, if nothing better turns up and no two are alike
    ID = auto()
    OTHER = auto()


def check_size(objects: int, features: int, name: str) -> None:
    if objects > limits.OBJECTS:
        raise TracerError(f"{name}: {objects:,} objects are too many: the limit is {limits.OBJECTS:,}")
    if features > limits.FEATURES:
        raise TracerError(f"{name}: {features:,} features are too many: the limit is {limits.FEATURES:,}")


def pick_columns(header: list[str] | None, body: Table, options: ReadOptions, source: str | None) -> Dataset:
    check_size(len(body.rows), 0 if options.columns else len(body.columns) - 3, body.name)
    labels = None if options.labels is None else _find(options.labels, "labels", header, body)
    roles = {j: _role(j, header, body) for j in range(len(body.columns)) if j != labels}
    features = _features(roles, header, body, options)
    check_size(len(body.rows), len(features), body.name)
    others = {j: role for j, role in roles.items() if j not in features}
    _refuse_totals(body, list(others))
    names = _names_column(others, body)
    titles = [(header[j] if header else "") or f"#{number}" for j, number in enumerate(body.columns.tolist())]
    return Dataset(
        values=read_values(body.part(columns=features), options.decimal),
        names=None if names is None else _names(body.cells[:, names].tolist()),
        features=tuple(" ".join(titles[j].split()) for j in features) if _has_names(header, features) else None,
        left_out=tuple(titles[j] for j in others if j != names),
        source=source,
        label_column=None if labels is None else _labels(body, labels),
    )


def _has_names(header: list[str] | None, features: list[int]) -> bool:
    """pandas calls unnamed columns 0, 1, 2."""
    return header is not None and not headings.counts_up([header[j] for j in features], range(1))


def _find(wanted: str | int, option: str, header: list[str] | None, body: Table) -> int:
    """A column by its heading or, failing that, by its number in the file."""
    for spell in (str.strip, str.casefold, headings.key) if isinstance(wanted, str) and header else ():
        found = [j for j, title in enumerate(header or ()) if title and spell(title) == spell(str(wanted))]
        if len(found) > 1:
            raise TracerError(f"{body.name}: several columns are headed {quoted(wanted)}; give `{option}` a number")
        if found:
            return found[0]
    numbers = list(map(str, body.columns.tolist()))
    if str(wanted) not in numbers:
        known = ", ".join(map(quoted, header[:20])) if header else f"{numbers[0]} to {numbers[-1]}, with no header"
        raise TracerError(f"{body.name}: `{option}` names {quoted(wanted)}, but the columns are {known}")
    return numbers.index(str(wanted))


def _features(roles: dict[int, Role], header: list[str] | None, body: Table, options: ReadOptions) -> list[int]:
    if options.columns:
        features = [_find(wanted, "columns", header, body) for wanted in options.columns]
        if len(set(features) & set(roles)) < len(features):
            raise TracerError(f"{body.name}: `columns` names a column twice, or the one that holds `labels`")
        return features
    features = [j for j, role in roles.items() if role is Role.FEATURE]
    if not features:
        raise TracerError(f"{body.name}: no column holds a feature; pick them with `columns`, or set `transpose`")
    for j in features:
        if header and not header[j]:
            raise body.error(
                int(body.cells[:, j].astype(bool).argmax()),
                j,
                "this column has no heading; look for a stray cell or unquoted decimal commas, or set `columns`",
            )
    if features[0] == 0 and len(features) > 1:
        _refuse_doubtful_count(header[0] if header else "", body)
    return features


def _role(j: int, header: list[str] | None, body: Table) -> Role:
    column = body.cells[:, j]
    heading = headings.key(header[j]) if header else None
    if heading in headings.IDS or (heading == "" and j == 0 and _is_index(column[:50].tolist())):
        return Role.ID
    if heading in headings.CLASSES | headings.NOTES or not (heading or column.any()):
        return Role.OTHER
    sample = [text for text in column[:: len(column) // 50 + 1].tolist() if text]
    numbers = sum(map(is_number, sample))
    if heading in headings.NAMES | headings.COUNTERS and headings.counts_up(column.tolist()):
        return Role.ID
    if heading in headings.NAMES and (numbers < len(sample) or heading not in ("point", "points")):
        return Role.NAME
    if j == 0 and 0 < 2 * numbers < len(sample) and not _is_symbol(heading) and len(set(sample)) == len(sample):
        return Role.TEXT  # names, a few of them numbers
    # One number is enough: a feature with bad cells must be refused, not left out.
    if numbers or all(map(headings.is_missing, sample)):
        return Role.FEATURE
    if j and _is_symbol(heading) and all(re.match(r"\W*\d", text) for text in sample):  # numbers turned into dates
        return Role.FEATURE
    measured = _AMOUNT if j == 0 else f"{_AMOUNT}|{_WITH_UNIT}"  # in the first column, 1a and 2b are names
    return Role.FEATURE if all(re.fullmatch(measured, text) for text in sample) else Role.TEXT


def _is_symbol(heading: str | None) -> bool:
    return bool(heading and re.fullmatch(r"(?:[a-zа-яα-ω]|feature|признак|特征|属性)?\d*", heading))


def _is_index(texts: list[str]) -> bool:
    return all(text.isdecimal() for text in texts)


def _refuse_doubtful_count(heading: str, body: Table) -> None:
    """A first column 1, 2, 3… under no heading, or one that is neither a known word nor a symbol such as x₁."""
    symbol = _is_symbol(headings.key(heading))
    least = 4 if len(body.columns) > 2 else 5
    if not symbol and len(body.rows) >= least and headings.counts_up(body.cells[:, 0].tolist()):
        cause = "this column counts up, so it may hold row numbers or a feature; name the features with `columns`"
        raise body.error(0, 0, cause)


def _refuse_totals(body: Table, others: list[int]) -> None:
    for j in others:
        if len(body.rows) > 2 and headings.key(text := body.cells[-1, j]) in headings.TOTALS:
            raise body.error(-1, j, f"{quoted(text)} looks like a row of totals, not an object; remove or rename it")


def _names_column(roles: dict[int, Role], body: Table) -> int | None:
    for wanted in (Role.NAME, Role.TEXT, Role.ID):
        for j in (j for j, role in roles.items() if role is wanted):
            texts = body.cells[:, j].tolist()
            if wanted is Role.NAME or (not headings.counts_up(texts) and all(texts) and len(set(texts)) == len(texts)):
                return j
    return None


def _names(texts: list[str]) -> tuple[str, ...]:
    return tuple(texts if all(texts) else (text or str(number) for number, text in enumerate(texts, 1)))


def _labels(body: Table, j: int) -> tuple[str, ...]:
    labels = tuple(body.cells[:, j].tolist())
    if "" in labels:
        raise body.error(labels.index(""), j, "the class is missing")
    return labels
