"""What the usual headings of data mean, in English, Russian and Chinese."""

import re
import unicodedata


def key(heading: str) -> str:
    """A heading without its case, spaces and punctuation: `№ п/п` is `noпп`."""
    return re.sub(r"[^\w#]|_", "", unicodedata.normalize("NFKC", heading).casefold()).replace("ё", "е")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


IDS = words(
    "# no noпп nпп пп id idx index row rowid rowno rownames unnamed0 objectid objectno sampleid sampleno pointid "
    "pointno customerid userid studentid sno slno srno nr номер номерпп номеробъекта noобъекта номерточки noточки "
    "номерстроки код ид 编号 序号 行号 学号 样本编号 样本号 样本序号"
)
NAMES = words(
    "name names object objects point points sample item city country student pattern observation case "
    "имя название наименование объект объекты точка точки образ образец город страна фио фамилия студент "
    "名称 名字 姓名 对象 样本 样品 点 城市 国家 地区"
)
CLASSES = words(
    "class classes label labels species target cluster category group variety "
    "класс метка вид кластер группа категория сорт 类 类别 分类 标签 种类 品种 簇 类别标记"
)
NOTES = words("note notes comment comments remark remarks примечание примечания комментарий 备注 说明")
COUNTERS = words("n i j k num number obs")  # row numbers only when they count the rows
TOTALS = words(
    "total totals grandtotal sum mean average итого итог всего сумма среднее 合计 总计 总和 平均 平均值 均值"
)


def is_missing(text: str) -> bool:
    """A mark that programs and people put for no value."""
    return bool(re.fullmatch(r"(?i)n/?a|nan|null|none|<na>|[-+]?inf|н/д|[-–—?.]*|#[\w/]+[!?]|#n/a|#н/д|=.*", text))


def counts_up(texts: list[str], starts: range = range(2)) -> bool:
    """Whether these are whole numbers in a row, such as 1, 2, 3."""
    first = texts[0] if texts else ""
    if not (first.isdecimal() and len(first) < 9 and int(first) in starts):
        return False
    return all(text == str(number) for number, text in enumerate(texts, int(first)))
