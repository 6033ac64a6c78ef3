"""Polynomials of the second degree, as a row of coefficients: x₁², x₁x₂, …, x₂², …, then x₁, x₂, …, then 1."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

from tracer.maths.formula import Formula, Row, Symbol, Value, formula
from tracer.maths.grid import Vector
from tracer.maths.linear import Square, invert
from tracer.maths.numbers import Number, absolute, compare, divide


def terms(dimensions: int) -> list[tuple[int, ...]]:
    """Each term as the features, from 1, that it multiplies."""
    features = range(1, dimensions + 1)
    return [term for degree in (2, 1, 0) for term in combinations_with_replacement(features, degree)]


def monomial(term: tuple[int, ...]) -> Formula:
    if len(set(term)) < len(term):
        return formula("x_#i^2", i=term[0])
    return Row(tuple(formula("x_#i", i=i) for i in term)) if term else formula("1")


def coefficients(quadratic: Square, linear: Sequence[Number], constant: Number) -> Vector:
    pairs = combinations_with_replacement(range(len(linear)), 2)
    return (*(quadratic[i][j] + (quadratic[j][i] if i != j else 0) for i, j in pairs), *linear, constant)


def as_form(row: Vector, dimensions: int) -> dict[str, Any]:
    """XᵀAX + bᵀX + c, with A symmetric."""
    by_term = dict(zip(terms(dimensions), row, strict=True))
    features = range(1, dimensions + 1)
    return {
        "quadratic": [[divide(by_term[min(i, j), max(i, j)], 1 if i == j else 2) for j in features] for i in features],
        "linear": [by_term[i,] for i in features],
        "constant": by_term[()],
    }


def written(row: Vector, dimensions: int) -> Formula:
    parts: list[Formula] = []
    for term, value in zip(terms(dimensions), row, strict=True):
        sign = compare(value, 0)
        if sign < 0 or (sign and parts):
            parts.append(Symbol("operator", "+" if sign > 0 else "−"))
        if sign and (abs(value) != 1 or not term):
            parts.append(Value(absolute(value), "factor"))
        if sign and term:
            parts.append(monomial(term))
    return Row(tuple(parts)) if parts else formula("0")


def kind(row: Vector, dimensions: int) -> str:
    """What the set where the polynomial is zero is called."""
    form = as_form(row, dimensions)
    A, b, c = form["quadratic"], form["linear"], form["constant"]
    if all(value == 0 for line in A for value in line):
        if all(value == 0 for value in b):
            return "everywhere" if c == 0 else "nowhere"
        return ("point", "line", "plane", "hyperplane")[min(dimensions, 4) - 1]
    if dimensions > 2:
        return "quadric"
    real_roots = compare(sum(b[i] * b[i] for i in range(dimensions)), 4 * c * sum(A[i][i] for i in range(dimensions)))
    if dimensions == 1:
        return ("nowhere", "point", "points")[real_roots + 1]
    half = [divide(value, 2) for value in b]
    whole = compare(invert([[*A[0], half[0]], [*A[1], half[1]], [*half, c]])[0], 0)
    corner = compare(A[0][0] * A[1][1], A[0][1] * A[1][0])
    if corner > 0:
        return ("ellipse", "point", "nowhere")[whole * compare(A[0][0], 0) + 1]
    if whole:
        return "hyperbola" if corner else "parabola"
    return "lines" if corner else ("nowhere", "line", "lines")[real_roots + 1]
