from contextlib import suppress
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import tracer
from tests.files.reading import read_matrix, read_points
from tracer.errors import TracerError
from tracer.files.dataset import ReadOptions
from tracer.files.matrices import read_data
from tracer.files.points import points_from
from tracer.files.rosters import read_roster
from tracer.maths.decimals import Decimals

ROWS = [(F(3, 2), 2), (3, F(-17, 4)), (5, 6)]
ABC, XY = ("A", "B", "C"), ("x", "y")


@pytest.mark.parametrize(
    ("text", "names", "features"),
    [
        ("1.5,2\n3,-4.25\n5,6", None, None),
        ("1,5;2\r\n3;−4,25\r\n5;6\r\n", None, None),
        ("1,5 2\n3 -4,25\n5 6", None, None),
        ("  1.5   2\n3 \t -4.25\n5 6\n", None, None),
        ("3/2\t2\n3\t-4 1/4\n5\t6", None, None),
        ("x,y\r1.5,2\r3,-4.25\r5,6", None, XY),
        ('x,y\n"1,5",2\n3,"-4,25"\n5,6', None, XY),
        ("```csv\nx,y,note\n1.5,2,\n3,-4.25,7\n5,6,\n```\n", None, XY),
        ("sep=;\nx;y\n1,5;2\n3;-4,25\n5;6", None, XY),
        ("# x y\n1.5 2\n3 -4.25\n5 6", None, XY),
        ("# made today, by hand\nx,y\n1.5,2\n3,-4.25\n5,6", None, XY),
        ("Data for homework 3\nx y\n1.5 2\n3 -4.25\n5 6", None, XY),
        ("Homework 3;;;\n;;;\n;x;;y\n;1,5;;2\n\n;3;;-4,25\n;5;;6\n;;;", None, XY),
        ("Author,Ann\n\nx,y\n1.5,2\n3,-4.25\n5,6", None, XY),
        ("№;x;y\n1;1,5;2\n2;3;-4,25\n3;5;6", None, XY),
        ("#,x,y\n1,1.5,2\n2,3,-4.25\n3,5,6", None, XY),
        ("编号,x,y,类别\n1,1.5,2,1\n2,3,-4.25,1\n3,5,6,2", None, XY),
        (",x,y\n0,1.5,2\n1,3,-4.25\n2,5,6", None, XY),
        (",0,1\n0,1.5,2\n1,3,-4.25\n2,5,6", None, None),
        ('"x" "y"\n"1" 1.5 2\n"2" 3 -4.25\n"3" 5 6', None, XY),
        ("id,x,y\n007,1.5,2\n12,3,-4.25\n9,5,6", ("007", "12", "9"), XY),
        ("A,1.5,2\nB,3,-4.25\nC,5,6", ABC, None),
        ("A 1,5 2\nB 3 -4,25\nC 5 6", ABC, None),
        ("x y\nA 1.5 2\nB 3 -4.25\nC 5 6", ABC, XY),
        ("x, y, name\n1.5, 2, A\n3, -4.25, B\n5, 6, C", ABC, XY),
        ("name,x,y\nNA,1.5,2\n2,3,-4.25\nNew York,5,6", ("NA", "2", "New York"), XY),
        ("country,2026,2027\nA,1.5,2\nB,3,-4.25\nC,5,6", ABC, ("2026", "2027")),
        ("1.5,2,setosa\n3,-4.25,setosa\n5,6,virginica", None, None),
    ],
)
def test_layouts(saved, text, names, features):
    kind, data = read_data(saved(text))
    assert (kind, data.values.rows(), data.names, data.features) == ("points", ROWS, names, features)
    assert isinstance(data.values, Decimals)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Москва", "cp1251"), ("北京市", "gbk"), ("Москва", "utf-16"), ("北京市", "utf-8-sig"), ("√", "utf-8")],
)
def test_encodings(saved, name, encoding):
    assert read_points(saved(f"{name};1;2\nB;3;4\n", encoding=encoding)).names == (name, "B")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no data"),
        ("x,y\n", "no numbers"),
        ("x,y\n1,2\n3,\n5,6", "row 3, column 2: the value is missing"),
        ("x,y\n1,2\n\n3,abc\n5,6", "row 4, column 2: 'abc' is not a number"),
        ("x,y\n1,?\n3,?\n5,6", "row 2, column 2"),
        ("x,y\n1,NA\n3,NA\n5,NA", "row 2, column 2"),
        ("x,y\n?,1\n?,2\n5,6", "row 2, column 1"),
        ("x,y\nabc,1\nabd,2\n5,6", "row 2, column 1"),
        ("x,y\nfoo,bar\n1,2\n3,4", "row 2, column 1"),
        ("NA,NA\n1,2\n3,4", "row 1, column 1"),
        ("name,x,y\nA,,\nB,1,2\nC,3,4", "row 2, column 2"),
        ("A,,\nB,1,2\nC,3,4", "row 1, column 2"),
        ("x,y\n1,\n3,", "row 2, column 2: the value is missing"),
        ("x;y\n1;01.май\n3;02.май", "row 2, column 2"),
        ('name,x,y\n"A,1,2\n"B",3,4\nC,5,6', "line 2.*quote"),
        ("B,A,\n1,0,A\n0,1,B", "`matrix`"),
        ("x,y\n1,2\n3,nan", "row 3, column 2"),
        ("x,y\n1,2\n3,1_0", "row 3, column 2"),
        ("x,y\n1,2\n3,1e-999", "limits"),
        ("x,y\n1,2\n3,1e999999999", "limits"),
        ("x,y\n1,50%\n3,20%", "row 2, column 2"),
        ("x,y\n1,5,2,5\n3,5,4,5", "no heading"),
        ("x\n1,5\n2,5\n3,5", "`decimal`"),
        ("x\ty\n1,234\t2\n3\t4", "`decimal`"),
        ("x;y\n1.234;2,5\n3;4", "`decimal`"),
        ("Point 1,5\nPoint 2,7", "`delimiter`"),
        ("0,1\n1.5,2.5\n3.5,4.5", "`header`"),
        ("1,5,6\n2,7,1\n3,2,2\n4,9,0", "`columns`"),
        ("name,x\nA,1\nB,2\nTotal,3", "totals"),
        ("0,1,2\n1,0,3\n2,3,0", "`matrix`"),
        (",".join(["7"] * 1001), "features are too many"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(saved, text, message):
    with pytest.raises(TracerError, match=message):
        read_points(saved(text))


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("x\n1,5\n2", {"decimal": ","}, [(F(3, 2),), (2,)]),
        ("1,234\t2.5", {"decimal": "."}, [(1234, F(5, 2))]),
        ("1.234;2,5", {"decimal": ","}, [(1234, F(5, 2))]),
        ("A 1,5\nB 2,5", {"delimiter": "space"}, [(F(3, 2),), (F(5, 2),)]),
        ("0,1\n1.5,2.5", {"header": True}, [(F(3, 2), F(5, 2))]),
        ("0,1\n1.5,2.5", {"header": False}, [(0, 1), (F(3, 2), F(5, 2))]),
        ("id,x,y\n1,2,?", {"columns": ("X", 1)}, [(2, 1)]),
        ("Title\n,A,B,C\nx,1.5,3,5\ny,2,-4.25,6", {"transpose": True}, ROWS),
        ("№;1;2;3\nx;1,5;3;5\ny;2;-4,25;6", {"transpose": True}, ROWS),
        ("0,1,2\n1,0,3\n2,3,0", {"matrix": False, "header": False}, [(0, 1, 2), (1, 0, 3), (2, 3, 0)]),
        ("0.10000000000000000001,1/3", {}, [(F(10**19 + 1, 10**20), F(1, 3))]),
        ("0,1\n0,2\n3,4", {}, [(0, 1), (0, 2), (3, 4)]),
        ("0,0,0\n1,0,0\n1,1,0", {}, [(0, 0, 0), (1, 0, 0), (1, 1, 0)]),
    ],
)
def test_options_settle_what_the_file_cannot(saved, text, options, rows):
    assert read_points(saved(text), ReadOptions(**options)).values.rows() == rows


def test_columns_that_are_not_features_are_reported(saved):
    path = saved("Id,x,y,Species,kind\n1,1,2,setosa,1\n2,3,4,virginica,2", "iris.csv")
    data = read_points(path, ReadOptions(labels="kind"))
    assert (data.features, data.left_out, data.names) == (XY, ("Id", "Species"), None)
    assert (data.label_column, data.source) == (("1", "2"), "iris.csv")


def test_a_workbook_with_several_tables_needs_the_sheet_named(saved, workbook):
    path = saved(workbook(Notes={"A1": ["Read me"]}, One={"B2": XY, "B3": [0.1, 2]}, Two={"A1": [7, "?"]}), "a.xlsx")
    with pytest.raises(TracerError, match=r"'One', 'Two'.*`sheet`"):
        read_points(path)
    assert read_points(path, ReadOptions(sheet="one", decimal=",")).values.rows() == [(F(1, 10), 2)]


@pytest.mark.parametrize(
    "value",
    [
        [[1.5, 2], [3, Decimal("-4.25")], (5, 6)],
        [["3/2", 2], [3, F(-17, 4)], [5, np.int64(6)]],
        np.array([[1.5, 2], [3, -4.25], [5, 6]], dtype=np.float32),
        pd.DataFrame({"id": [1, 2, 3], "x": [1.5, 3, 5], "y": [2, -4.25, 6], "species": list("aab")}),
    ],
)
def test_points_from_python(value):
    assert points_from(value).values.rows() == ROWS


def test_python_values_stay_exact():
    assert points_from([0.1, 2**60 + 1]).values.rows() == [(F(1, 10),), (2**60 + 1,)]
    assert points_from(np.array([2**60 + 1])).values.rows() == [(2**60 + 1,)]
    data = points_from(pd.DataFrame({"x": np.float32([0.1, 2])}, index=["A", "B"]))
    assert (data.values.rows(), data.names) == ([(F(1, 10),), (2,)], ("A", "B"))


@pytest.mark.parametrize(
    "value",
    [
        [],
        [[]],
        "12",
        5,
        {1: 2},
        [[1, 2], [3]],
        [1, [2]],
        [[1, True]],
        [[None]],
        [[[1]]],
        np.array([np.nan]),
        [10**5000],
    ],
    ids=type,
)
def test_bad_python_values(value):
    with pytest.raises(TracerError, match="points"):
        points_from(value)


CELLS = st.sampled_from(
    ["", "", "0", "0", "1", "2", "3", "1,5", "2.5", "A", "B", "-", "id", "name", "#", "# a", '"', "√2"]
)
OPTIONS = st.builds(
    ReadOptions,
    header=st.none() | st.booleans(),
    transpose=st.booleans(),
    decimal=st.sampled_from([None, ".", ","]),
    labels=st.sampled_from([None, None, 1]),
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(CELLS, max_size=5), max_size=6), st.sampled_from(",;\t "), OPTIONS)
def test_any_table_ends_in_a_value_or_our_error(saved, rows, delimiter, options):
    path = saved("\n".join(map(delimiter.join, rows)))
    for read in (lambda: read_data(path, options), lambda: read_matrix(path, options), lambda: read_roster(path)):
        with suppress(TracerError):
            read()


def test_a_matrix_is_not_taken_for_points(saved):
    with pytest.raises(TracerError, match=r"not a matrix of distances.*`matrix`"):
        tracer.solve(saved(",A,B\nA,0,1\nB,1,0"), method="maximin")
