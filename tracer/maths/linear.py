"""Exact linear algebra on small matrices."""

from collections.abc import Sequence
from typing import Any

from tracer.maths.grid import Vector
from tracer.maths.numbers import Number, compare, divide

Square = Sequence[Sequence[Number]]


def dot(x: Sequence[Any], y: Sequence[Any]) -> Any:
    return add_up([a * b for a, b in zip(x, y, strict=True)])


def add_up(terms: Sequence[Any]) -> Any:
    """`sum` without its opening 0, which would cost an array one more pass."""
    return sum(terms[1:], terms[0])


def invert(matrix: Square) -> tuple[Number, list[Vector] | None]:
    """The determinant and the inverse, or None where it is singular, by Gauss–Jordan elimination."""
    size = len(matrix)
    rows: list[list[Number]] = [[*row, *(int(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    determinant: Number = 1
    for column in range(size):
        best = max(range(column, size), key=lambda i: abs(float(rows[i][column])))
        pivot = rows[best][column]
        if pivot == 0:
            return 0, None
        rows[best], rows[column] = rows[column], [divide(value, pivot) for value in rows[best]]
        determinant *= pivot if best == column else -pivot
        for i, row in enumerate(rows):
            if i != column and row[column] != 0:
                rows[i] = [_minus(a, row[column] * b) for a, b in zip(row, rows[column], strict=True)]
    return determinant, [tuple(row[size:]) for row in rows]


def _minus(a: Number, b: Number) -> Number:
    """Inexact values that cancel leave 0, so that a singular matrix is seen to be one."""
    return 0 if isinstance(b, float) and compare(a, b) == 0 else a - b


def is_positive_definite(matrix: Square) -> bool:
    rows = [list(row) for row in matrix]
    while rows:
        top, *rest = rows
        if compare(top[0], 0) <= 0:
            return False
        rows = [[_minus(a, divide(row[0] * b, top[0])) for a, b in zip(row[1:], top[1:], strict=True)] for row in rest]
    return True
