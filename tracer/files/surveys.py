"""A look at a workbook before calamine loads it: how much room it needs, and which formulas have no value.

A corrupt file may raise anything here; `read_workbook` words the error.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from pyexpat import ParserCreate

Attributes = dict[str, str]


@dataclass
class Survey:
    cells: int = 0  # in the rectangles from A1 to each sheet's last filled row and column
    text: int = 0  # bytes, at most, once every repeated text is copied out
    unreadable: dict[str, dict[tuple[int, int], str]] = field(default_factory=dict)  # by sheet, then by cell


class _Walk:
    """One pass over XML that keeps no tree. Tags come without their prefixes."""

    def __init__(self, xml: bytes) -> None:
        parser = ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, attributes: self.start(tag.rpartition(":")[2], attributes)
        parser.EndElementHandler = lambda tag: self.end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = self.characters
        parser.StartDoctypeDeclHandler = self.refuse
        parser.Parse(xml, True)

    def refuse(self, *_: object) -> None:
        raise ValueError("no spreadsheet program declares entities")

    def start(self, tag: str, attributes: Attributes) -> None: ...

    def end(self, tag: str) -> None: ...

    def characters(self, text: str) -> None: ...


class _Elements(_Walk):
    def __init__(self, xml: bytes, tag: str) -> None:
        self.tag = tag
        self.found: list[Attributes] = []
        super().__init__(xml)

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == self.tag:
            self.found.append({key.rpartition(":")[2]: value for key, value in attributes.items()})


# A sheet with none of these has no formula and lies within A1:ZZ999, so it needs no walk.
_WORTH_A_WALK = (
    rb"<(?:f|c(?! r=)|row(?! r=))[\s/>]",
    rb":(?:f|c|row)[\s/>]",
    rb"""r(?<=[\s"']r)\s*=(?!"[A-Z]{0,2}\d{1,3}")""",
)


def survey_xlsx(parts: dict[str, bytes]) -> Survey:
    survey, shared = Survey(), 0
    for path, xml in parts.items():
        if b"sheetData" not in xml:
            continue
        shared += xml.count(b'"s"') + xml.count(b"'s'")
        if any(re.search(pattern, xml) for pattern in _WORTH_A_WALK):
            sheet = _XlsxSheet(xml)
            survey.cells += sheet.height * sheet.width
            if sheet.unreadable:
                survey.unreadable[_sheet_name(parts, path)] = sheet.unreadable
    for path, xml in parts.items():
        if path.lower().endswith("sharedstrings.xml"):
            survey.text += shared * max(map(len, xml.split(b"</si>")))
            survey.text += 24 * sum(map(int, re.findall(rb"""uniqueCount\s*=\s*["']\+?(\d+)""", xml)))
    return survey


def _sheet_name(parts: dict[str, bytes], path: str) -> str:
    links = _Elements(parts["xl/_rels/workbook.xml.rels"], "Relationship").found
    ids = [link["Id"] for link in links if path.endswith(link["Target"].lstrip("/"))]
    return next(sheet["name"] for sheet in _Elements(parts["xl/workbook.xml"], "sheet").found if sheet["id"] in ids)


@cache
def _column_number(letters: str) -> int:
    return 26 * _column_number(letters[:-1]) + ord(letters[-1].upper()) - ord("@") if letters else 0


class _XlsxSheet(_Walk):
    def __init__(self, xml: bytes) -> None:
        self.height = self.width = self.row = self.column = 0
        self.unreadable: dict[tuple[int, int], str] = {}
        self.tag = self.kind = self.formula = ""
        self.valued = False
        super().__init__(xml)

    def start(self, tag: str, attributes: Attributes) -> None:
        self.tag = tag
        if tag == "c":
            self.kind, self.formula, self.valued = attributes.get("t", ""), "", False
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self.row, self.column = int(reference[len(letters) :]), _column_number(letters)
            else:
                self.column += 1
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag in ("v", "is", "f"):  # a cell that is only formatted takes no room
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            self.valued |= tag == "is" or (tag == "v" and self.kind == "str")  # a formula may well give ""
            self.formula = "=" if tag == "f" else self.formula

    def characters(self, text: str) -> None:
        if self.tag == "f":
            self.formula += text
        self.valued |= self.tag == "v"

    def end(self, tag: str) -> None:
        self.tag = ""
        if tag == "c" and self.formula and not self.valued:
            self.unreadable[self.row - 1, self.column - 1] = self.formula


def survey_ods(xml: bytes) -> Survey:
    return _OdsBook(xml).survey


class _OdsBook(_Walk):
    """Rows, cells and even spaces carry repeat counts. Empty ones fill the rest of the sheet and cost nothing."""

    def __init__(self, xml: bytes) -> None:
        self.survey = Survey()
        self.sheet = ""
        self.height = self.width = self.row = self.column = 0
        self.rows = self.columns = 1  # repeats of the present row and cell
        self.valued = False
        super().__init__(xml)

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self.sheet, self.row = attributes.get("table:name", ""), 0
        elif tag == "table-row":
            self.rows, self.column = abs(int(attributes.get("table:number-rows-repeated", 1))), 0
        elif tag in ("table-cell", "covered-table-cell"):
            self.columns = abs(int(attributes.get("table:number-columns-repeated", 1)))
            self.cell(attributes)
        elif tag == "s":
            self.survey.text += abs(int(attributes.get("text:c", 1))) * self.rows * self.columns

    def cell(self, attributes: Attributes) -> None:
        formula, valued = attributes.get("table:formula"), any(key.startswith("office:") for key in attributes)
        if formula or valued:
            self.height = max(self.height, self.row + self.rows)
            self.width = max(self.width, self.column + self.columns)
            self.characters(attributes.get("office:string-value", "") + (formula or ""))
        # LibreOffice writes no type for a formula that gives "", but then there is a paragraph: see `end`.
        if formula and (not valued or attributes.get("calcext:value-type") == "error"):
            self.survey.unreadable.setdefault(self.sheet, {})[self.row, self.column] = formula.removeprefix("of:")
        self.valued = valued

    def characters(self, text: str) -> None:
        self.survey.text += len(text) * self.rows * self.columns

    def end(self, tag: str) -> None:
        if tag == "p" and not self.valued:
            self.survey.unreadable.get(self.sheet, {}).pop((self.row, self.column), None)
        elif tag in ("table-cell", "covered-table-cell"):
            self.column, self.columns = self.column + self.columns, 1
        elif tag == "table-row":
            self.row, self.rows = self.row + self.rows, 1
        elif tag == "table":
            self.survey.cells += self.height * self.width
            self.height = self.width = 0
