"""A class list: a bare list of names, a teacher's table, or an export from Moodle or Canvas."""

import re
import unicodedata
from pathlib import Path

import msgspec

from tracer.errors import TracerError
from tracer.files.cells import cell_text
from tracer.files.headings import counts_up, key, words
from tracer.files.sheets import file_name, read_bytes, read_sheets

_HEADINGS = {
    "name": words(
        "name names student students fullname studentname studentsname studentfullname фио фиостудента "
        "фиообучающегося студент студенты ученик учащийся обучающийся полноеимя фамилияимя фамилияимяотчество "
        "фамилияиимя 姓名 学生 学生姓名 全名"
    ),
    "first": words("firstname givenname forename first имя 名 名字"),
    "last": words("lastname surname familyname last фамилия 姓 姓氏"),
    "middle": words("middlename patronymic отчество"),
    "id": words(
        "id idnumber studentid studentno studentnumber userid sisuserid sisloginid sisid integrationid identifier "
        "email emailaddress mail login loginid username netid индивидуальныйномер идентификатор логин почта "
        "электроннаяпочта элпочта адресэлектроннойпочты номерзачетки noзачетки зачетка номерзачетнойкнижки "
        "noзачетнойкнижки номерстуденческого студенческийбилет табельныйномер код 学号 学生编号 用户名 账号 邮箱 "
        "电子邮件 电子邮箱 电子邮件地址 id号"
    ),
    "number": words("# no noпп nпп пп n номер 序号 编号"),
    "variant": words("variant version вариант номерварианта noварианта 卷 卷号 卷别 试卷 版本"),
    "group": words(
        "section group groups class institution department rootaccount группа группы подгруппа класс учреждение "
        "учреждениеорганизация отдел 班级 班 小组 院系 专业 机构 部门 系别"
    ),
}
_KINDS = {heading: kind for kind, known in _HEADINGS.items() for heading in known}
_NAME_PARTS = ("name", "first", "last", "middle")
_POINTS_ROW = "pointspossible"
_NOT_STUDENTS = words(
    f"{_POINTS_ROW} studenttest teststudent total average overallaverage "
    "итого всего среднее общеесреднее 合计 总计 平均"
)


class Student(msgspec.Struct, frozen=True):
    name: str
    ids: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()
    variant: str | None = None


class Roster(msgspec.Struct, frozen=True):
    header: tuple[str, ...]
    students: tuple[Student, ...]
    points_row: bool = False  # Canvas wants its Points Possible row back


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    name = file_name(path)
    header, kinds, rows = _table(_numbered_rows(path, encoding), name)
    kept = [j for j, kind in enumerate(kinds) if kind]
    students = []
    for number, row in rows:
        student = _student([row[j] for j in kept], [kinds[j] for j in kept])
        if row == header or _NOT_STUDENTS & {key(student.name), key(row[0])}:
            continue
        if student.name:
            students.append(student)
        elif student.variant:
            raise TracerError(f"{name}, row {number}: the student's name is missing")
    if not students:
        raise TracerError(f"{name}: the roster lists no students")
    return Roster(tuple(header[j] for j in kept), tuple(students), any(key(row[0]) == _POINTS_ROW for _, row in rows))


Rows = list[tuple[int, list[str]]]


def _numbered_rows(path: Path, encoding: str | None) -> Rows:
    """The filled rows and columns of the one sheet that lists students."""
    name = file_name(path)
    tables = []
    for sheet in read_sheets(read_bytes(path), name, encoding, spaces=False):
        rows = [[unicodedata.normalize("NFC", " ".join(cell_text(cell).split())) for cell in row] for row in sheet.rows]
        used = [j for j, column in enumerate(zip(*rows, strict=True)) if any(column)]
        if used and not sheet.hidden:
            tables.append([(number, [row[j] for j in used]) for number, row in enumerate(rows, 1) if any(row)])
    tables = [rows for rows in tables if _header_row(rows) is not None] or tables
    if len(tables) != 1:
        cause = "several sheets may list students; keep one" if tables else "the roster lists no students"
        raise TracerError(f"{name}: {cause}")
    return tables[0]


def _header_row(rows: Rows) -> int | None:
    """The row near the top that has the most known headings, a name or an id among them."""
    found = [[_KINDS[key(text)] for text in row if key(text) in _KINDS] for _, row in rows[:20]]
    headed = [i for i, kinds in enumerate(found) if {*_NAME_PARTS, "id"} & set(kinds)]
    return max(headed, key=lambda i: len(found[i]), default=None)


def _table(rows: Rows, name: str) -> tuple[list[str], list[str], Rows]:
    """The header, the kind of each column ('' for grades and the like), and the rows below."""
    at = _header_row(rows)
    if at is None:
        return _bare_list(rows, name)
    header, rows = rows[at][1], rows[at + 1 :]
    kinds = [_KINDS.get(key(text), "") for text in header]
    if "last" in kinds and "first" not in kinds:  # "Surname, Name"
        kinds = ["first" if key(text) == "name" else kind for text, kind in zip(header, kinds, strict=True)]
    if [kind for kind in kinds if kind] == ["name"] and header[0] and not any(header[1:]):
        return header[:1], ["name"], [(number, [", ".join(filter(None, row))]) for number, row in rows]
    for j, kind in enumerate(kinds):
        if kind == "number" and not counts_up([row[j].rstrip(".") for _, row in rows if row[j][:1].isdigit()]):
            kinds[j] = "id"
    return header, kinds, rows


def _bare_list(rows: Rows, name: str) -> tuple[list[str], list[str], Rows]:
    """Without a header, the contents of a column must show what it is."""
    rows = [(number, row) for number, row in rows if not row[0].startswith("#")]
    kinds = [_kind_of(column) for column in zip(*(row for _, row in rows), strict=True)]
    if "" in kinds or kinds.count("name") > 3:
        raise TracerError(
            f"{name}: cannot tell what the columns hold; start the roster with a header such as Name, ID, Variant"
        )
    kinds = ["middle" if kind == "name" and kinds.count("name") > 1 else kind for kind in kinds]
    if kinds == ["name"]:  # a typed list: 1. Ivanov
        rows = [(number, [re.sub(r"^\d{1,3}[.)、]\s*(?=\D)", "", row[0])]) for number, row in rows]
    return [{"id": "ID", "number": "No"}.get(kind, "Name") for kind in kinds], kinds, rows


def _kind_of(column: tuple[str, ...]) -> str:
    filled = [text for text in column if text]
    if counts_up(filled) and len(filled) > 1:
        return "number"
    ids = [bool(re.fullmatch(r"\S+@\S+|[A-Za-z-]{0,4}\d[\w/-]{2,}", text)) for text in filled]
    if all(ids):
        return "id" if len(set(filled)) == len(filled) else ""
    return "name" if not any(ids) and all(re.search(r"[^\W\d]", text) for text in filled) else ""


def _student(cells: list[str], kinds: list[str]) -> Student:
    def of(*wanted: str) -> list[str]:
        return [text for text, kind in zip(cells, kinds, strict=True) if text and kind in wanted]

    parts = of("name")[:1] or of(*_NAME_PARTS)
    chinese = all(re.fullmatch(r"[\u3400-\u9fff]+", part) for part in parts)
    name = "".join(of("last") + of("first", "middle")) if chinese and not of("name") else " ".join(parts)
    variant = next((unicodedata.normalize("NFKC", text).removesuffix(".0") for text in of("variant")), None)
    ids = tuple(dict.fromkeys(of("id")))
    return Student(name or next(iter(ids), ""), ids, tuple(cells), variant)
