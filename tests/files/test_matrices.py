from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

from tests.files.reading import read_matrix
from tracer.errors import TracerError
from tracer.files.dataset import ReadOptions
from tracer.files.matrices import matrix_from, read_data

FULL = [(0, 5, 2, 4), (5, 0, 3, 7), (2, 3, 0, 6), (4, 7, 6, 0)]
NAMES = ("MI", "NA", "RM", "TO")
SHAPES = {
    "full": lambda i, j: True,
    "hollow": lambda i, j: i != j,
    "lower": lambda i, j: i >= j,
    "upper": lambda i, j: i <= j,
    "below": lambda i, j: i > j,
    "above": lambda i, j: i < j,
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("blank", ["", "-"])
@pytest.mark.parametrize("title", ["", "Distances\n"])
@pytest.mark.parametrize(
    ("corner", "top", "side"),
    [
        ("", NAMES, NAMES),
        ("city", NAMES, NAMES),
        ("", NAMES, None),
        ("", None, NAMES),
        ("", None, None),
        ("", tuple("1234"), tuple("1234")),
    ],
)
def test_every_shape_with_every_labelling(saved, shape, blank, title, corner, top, side):
    rows = [[str(FULL[i][j]) if SHAPES[shape](i, j) else blank for j in range(4)] for i in range(4)]
    rows = [[name, *row] for name, row in zip(side, rows, strict=True)] if side else rows
    rows = [[corner, *top] if side else top, *rows] if top else rows
    doubtful = shape == "hollow" and top == tuple("1234")  # also five objects with no labels
    data = read_matrix(saved(title + "\n".join(map(",".join, rows))), ReadOptions(header=doubtful or None))
    assert (data.values.rows(), data.names) == (FULL, top or side)


@pytest.mark.parametrize(
    "text",
    [
        "MI NA RM TO\nMI 0 5 2 4\nNA 5 0 3 7\nRM 2 3 0 6\nTO 4 7 6 0",
        ",mi,na,rm,to\nMI,0\nNA,5,0\nRM,2,3,0\nTO,4,7,6,0",
        "MI 0 5 2 4\nNA 0 3 7\nRM 0 6\nTO 0",
        ",MI,NA,RM\nNA,5\nRM,2,3\nTO,4,7,6",
        "city,MI,NA,RM\nNA,5\nRM,2,3\nTO,4,7,6",
        "MI,NA,RM,TO\nNA,5\nRM,2,3\nTO,4,7,6",
        ",NA,RM,TO\nMI,5,2,4\nNA,,3,7\nRM,,,6",
        "city,NA,RM,TO\nMI,5,2,4\nNA,,3,7\nRM,,,6",
    ],
)
def test_a_matrix_is_told_from_points(saved, text):
    kind, data = read_data(saved(text))
    assert (kind, data.values.rows(), data.names) == ("distances", FULL, NAMES)


def test_a_bare_square_needs_the_option(saved):
    path = saved("0;1,5;2\n1,5;0;3\n2;3;0")
    with pytest.raises(TracerError, match="`matrix`"):
        read_data(path)
    assert read_data(path, ReadOptions(matrix=True))[1].values[1, 0] == F(3, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",A,B,C\nA,0,1,2\nB,1,0,3\nC,2,4,0", "row 3, column 4: .*'B' to 'C' is 3, but 'C' to 'B' is 4"),
        ("0,0.1\n0.10000000000000000001,0", "not symmetric"),
        ("0,-1\n-1,0", "negative"),
        ("0,1\n1,2", "2 to itself"),
        ("0\n1,0\n2,3,9", "3 to itself"),
        ("0,5,2\n5,0,\n2,3,0", "row 2, column 3: the value is missing"),
        (",A,B,C\nA,0,1,2\nC,1,0,3\nB,2,3,0", "same labels"),
        ("5,6\n7,8\n9,1", "3 rows and 2 columns"),
    ],
)
def test_refusals(saved, text, message):
    with pytest.raises(TracerError, match=message):
        read_matrix(saved(text))


@pytest.mark.parametrize(
    "value",
    [
        FULL,
        np.array(FULL),
        [[5], [2, 3], [4, 7, 6]],
        [[], [5], [2, 3], [4, 7, "12/2"]],
        [[5, 2, 4], [3, 7], [6.0]],
        [[0], [5, 0], [2, 3, 0], [4, 7, 6, 0]],
        [[0, 5, 2, 4], [0, 3, 7], [0, 6], [0]],
        pd.DataFrame(FULL),
        pd.DataFrame(FULL, index=NAMES, columns=NAMES),
    ],
)
def test_matrix_from_python(value):
    assert matrix_from(value).values.rows() == FULL


def test_triangles_stay_exact():
    assert matrix_from([["√2"], ["1/3", 1]]).values[0, 2] == F(1, 3)
    assert matrix_from([["0.10000000000000000001"]]).values[0, 1] == F(10**19 + 1, 10**20)


def test_a_first_row_of_python_numbers_is_never_a_header():
    with pytest.raises(TracerError, match="3 rows and 2 columns"):
        matrix_from([[0, 1], [0, 5], [5, 0]])
