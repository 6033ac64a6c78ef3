"""Arithmetic that is exact on numbers and also runs on float arrays, so that a formula is written once."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor, log, sqrt
from typing import Any, overload

import numpy as np

from tracer.maths.surds import Number, Rational, Surd, collect, exact_root, simplest, terms_of

__all__ = ["Number", "Rational"]

TOLERANCE = 1e-11
"""Values with no exact form are equal when they differ by at most this share of the larger."""

Value = Any  # an exact number, or an array of floats


def compare(a: Number, b: Number) -> int:
    """−1, 0 or 1 as a is less than, equal to or greater than b."""
    if a is b:
        return 0
    if isinstance(a, float) or isinstance(b, float):
        a, b = float(a), float(b)
        return 0 if abs(a - b) <= TOLERANCE * max(abs(a), abs(b)) else (a > b) - (a < b)
    if not isinstance(a, Surd) and not isinstance(b, Surd):
        return (a > b) - (a < b)
    if terms_of(a) == terms_of(b):
        return 0
    difference = a - b
    return difference.sign() if isinstance(difference, Surd) else compare(difference, 0)


@overload
def divide(a: Number, b: Number) -> Number: ...
@overload
def divide(a: Value, b: Value) -> Value: ...
def divide(a: Value, b: Value) -> Value:
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return a / b
    if isinstance(a, float) or isinstance(b, float):
        return float(a) / float(b)
    if isinstance(b, Surd):
        if len(b.terms) > 1:
            return float(a) / float(b)
        radicand, coefficient = b.terms[0]
        return Surd(((radicand, Fraction(1, coefficient * radicand)),)) * a
    return a * Fraction(1, b) if isinstance(a, Surd) else simplest(Fraction(a, b))


def absolute(value: Number) -> Number:
    return -value if compare(value, 0) < 0 else value


def root(value: Value) -> Value:
    """The square root of a value that is not negative. A root of a root has no exact form here."""
    if isinstance(value, np.ndarray):
        return np.sqrt(value)
    return sqrt(max(float(value), 0)) if isinstance(value, float | Surd) else exact_root(value)


def larger(a: Value, b: Value) -> Value:
    if isinstance(a, np.ndarray):
        return np.maximum(a, b)
    return a if compare(a, b) >= 0 else b


def smaller(a: Value, b: Value) -> Value:
    if isinstance(a, np.ndarray):
        return np.minimum(a, b)
    return a if compare(a, b) <= 0 else b


def total(values: Iterable[Number]) -> Number:
    """A sum that collects the terms of many roots once, not after each addition."""
    values = list(values)
    exact = [value for value in values if not isinstance(value, float)]
    if len(exact) < len(values):
        return sum(map(float, values))
    return collect(term for value in exact for term in terms_of(value))


def logarithm(value: Number) -> Number:
    if isinstance(value, float | Surd):
        return log(float(value))
    return 0 if value == 1 else log(value.numerator) - log(value.denominator)


def rounded(value: Number, digits: int) -> Rational:
    """Round to `digits` decimals, halves away from zero."""
    if isinstance(value, int):
        return value
    unit: int = 10**digits
    if isinstance(value, Fraction):
        sign, top, bottom = (-1 if value.numerator < 0 else 1), abs(value.numerator), value.denominator
        return divide_whole(sign * ((2 * top * unit + bottom) // (2 * bottom)), unit)
    estimate = float(value)
    scaled = abs(estimate) * unit
    count = floor(scaled + 0.5)
    if abs(scaled % 1 - 0.5) <= TOLERANCE * scaled:  # too near a half for floats
        if isinstance(value, Surd):
            count = floor(abs(value.near(64 + 4 * digits)) * unit)
            count += compare(abs(value) * unit, count + Fraction(1, 2)) >= 0
        elif scaled < 1e8:
            count = floor(scaled) + 1
    return divide_whole(-count if estimate < 0 else count, unit)


def divide_whole(a: int, b: int) -> Rational:
    return a // b if a % b == 0 else Fraction(a, b)
