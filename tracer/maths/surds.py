"""Sums of square roots with rational coefficients, such as 1/2 + 3√5, with exact signs."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import fsum, gcd, isqrt, sqrt

Rational = int | Fraction
Term = tuple[int, Rational]  # radicand, coefficient; radicand 1 holds the rational part

_PRIMES = (2, 3, 5, 7, *(n for n in range(11, 120) if all(n % p for p in (2, 3, 5, 7))))


def simplest(value: Rational) -> Rational:
    """Whole numbers stay `int`, whose arithmetic is far quicker than `Fraction`'s."""
    return value.numerator if value.denominator == 1 else value


@lru_cache(maxsize=1 << 16)
def _split_square(n: int) -> tuple[int, int]:
    """Return (a, b) with n = a²b. b may keep a large prime's square: `Surd.sign` allows for that."""
    outside = 1
    for prime in _PRIMES:
        square = prime * prime
        if square > n:
            break
        while n % square == 0:
            n //= square
            outside *= prime
    whole = isqrt(n)
    return (outside * whole, 1) if whole * whole == n else (outside, n)


def exact_root(value: Rational) -> Rational | Surd:
    top, top_rest = _split_square(value.numerator)
    bottom, bottom_rest = _split_square(value.denominator)
    coefficient = top if bottom == bottom_rest == 1 else simplest(Fraction(top, bottom * bottom_rest))
    radicand = top_rest * bottom_rest
    return coefficient if radicand == 1 else Surd(((radicand, coefficient),))


def terms_of(value: Rational | Surd) -> tuple[Term, ...]:
    return value.terms if isinstance(value, Surd) else ((1, value),)


def collect(terms: Iterable[Term]) -> Rational | Surd:
    """Add like terms. A sum with no root left is a plain rational."""
    sums: dict[int, Rational] = {}
    for radicand, coefficient in terms:
        sums[radicand] = sums[radicand] + coefficient if radicand in sums else coefficient
    kept = sorted((radicand, simplest(coefficient)) for radicand, coefficient in sums.items() if coefficient)
    if kept and kept[-1][0] > 1:
        return Surd(tuple(kept))
    return kept[0][1] if kept else 0


def _product(a: Term, b: Term) -> Term:
    common = gcd(a[0], b[0])
    rest = (a[0] // common) * (b[0] // common)
    outside, inside = _split_square(rest) if a[0] > 1 and b[0] > 1 else (1, rest)
    return inside, a[1] * b[1] * (common * outside)


def _independent(terms: Iterable[Term]) -> list[Term]:
    """Join the roots whose ratio is rational. The rest sum to zero only if none is left (Besicovitch)."""
    sums: dict[int, Rational] = {}
    for radicand, coefficient in terms:
        for other in sums:
            whole = isqrt(radicand * other)
            if whole * whole == radicand * other:
                sums[other] += coefficient * Fraction(whole, other)
                break
        else:
            sums[radicand] = coefficient
    return [term for term in sums.items() if term[1]]


def _cut(terms: Iterable[Term], bits: int) -> tuple[Fraction, Fraction]:
    """The sum with its roots cut to `bits` binary places, and how far off that may be."""
    total = slack = Fraction(0)
    for radicand, coefficient in terms:
        total += Fraction(coefficient) * isqrt(radicand << 2 * bits)
        slack += abs(Fraction(coefficient))
    return total / (1 << bits), slack / (1 << bits)


def _sign_within(terms: Iterable[Term], bits: int) -> int:
    """The sign, or 0 where `bits` binary places cannot tell."""
    total, slack = _cut(terms, bits)
    return (total > slack) - (total < -slack)


class Surd:
    """An irrational sum of roots. Build one with `exact_root` and arithmetic; floats are contagious."""

    __slots__ = ("terms",)

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.terms = terms

    def sign(self) -> int:
        if len(self.terms) == 1:
            return 1 if self.terms[0][1] > 0 else -1
        parts = self._parts()
        if parts and abs(fsum(parts)) > 1e-12 * fsum(map(abs, parts)):
            return 1 if fsum(parts) > 0 else -1
        bits = 128
        sign = _sign_within(self.terms, bits)
        terms = [] if sign else _independent(self.terms)
        while terms and not sign:
            bits *= 2
            sign = _sign_within(terms, bits)
        return sign

    def near(self, bits: int) -> Fraction:
        """A rational within 2^-bits of this number."""
        return _cut(self.terms, bits + int(_cut(self.terms, 0)[1]).bit_length())[0]

    def _parts(self) -> list[float]:
        """The terms as floats; none where a radicand is beyond them."""
        if self.terms[-1][0].bit_length() > 500:
            return []
        return [coefficient * sqrt(radicand) for radicand, coefficient in self.terms]

    def __float__(self) -> float:
        parts = self._parts()
        total = fsum(parts)
        return total if 2 * abs(total) > fsum(map(abs, parts)) else float(self.near(400))  # the terms may cancel

    def __add__(self, other: Number) -> Number:
        if isinstance(other, float):
            return float(self) + other
        return collect(self.terms + terms_of(other))

    def __mul__(self, other: Number) -> Number:
        if isinstance(other, float):
            return float(self) * other
        return collect(_product(a, b) for a in self.terms for b in terms_of(other))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Surd:
        return Surd(tuple((radicand, -coefficient) for radicand, coefficient in self.terms))

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __abs__(self) -> Surd:
        return -self if self.sign() < 0 else self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, int | Fraction | Surd):
            return False
        if self.terms == terms_of(other):
            return True
        difference = self - other
        return difference.sign() == 0 if isinstance(difference, Surd) else difference == 0

    def __hash__(self) -> int:
        # Equal sums may spell their roots differently, but never their rational part.
        return hash(self.terms[0][1] if self.terms[0][0] == 1 else 0)

    def __repr__(self) -> str:
        parts = (str(c) if r == 1 else f"sqrt({r})" if c == 1 else f"{c}*sqrt({r})" for r, c in self.terms)
        return " + ".join(parts).replace("+ -", "- ")


Number = int | Fraction | Surd | float
"""A float is a value with no exact form. Data is never a float: 0.1 is one tenth."""
