"""The minimum-error boundary between Gaussian classes (Duda, Hart and Stork, Pattern Classification, chapter 2)."""

from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct

from tracer.engine.method import Blank, Method
from tracer.engine.steps import SINGLE, Axis, Result, Snapshot, Steps, numbered
from tracer.errors import TracerError, UnsolvableError
from tracer.maths.formula import Formula, Value, formula, matrix
from tracer.maths.grid import Grid, Ints, Vector, Written
from tracer.maths.linear import dot, invert
from tracer.maths.numbers import Number, compare, divide, logarithm, total
from tracer.methods.pieces import quadrics
from tracer.methods.pieces.assignment import members
from tracer.methods.pieces.means import scatter_about
from tracer.methods.pieces.scaling import variance_divisor
from tracer.methods.pieces.space import Space, lay_out
from tracer.methods.pieces.sums import difference, factor, listed
from tracer.problems import keys
from tracer.problems.problem import Problem

_MOST_FEATURES, _MOST_CLASSES = 20, 50


class _Gaussian(Struct, frozen=True):
    mean: Vector
    inverse: list[Vector]
    determinant: Number
    prior: Number

    def polynomial(self) -> Vector:
        """The coefficients of −½(X − M)ᵀΣ⁻¹(X − M)."""
        halved = [[divide(-value, 2) for value in row] for row in self.inverse]
        linear = [
            -dot(row, self.mean) - dot(column, self.mean)
            for row, column in zip(halved, zip(*halved, strict=True), strict=True)
        ]
        return quadrics.coefficients(halved, linear, dot(self.mean, [dot(row, self.mean) for row in halved]))


def bayes(problem: Problem, *, labels: keys.Partition, priors: Vector | None = None) -> Steps[Result]:
    space = yield from lay_out(problem)
    count = len(labels.names)
    classes = []
    for j, prior in enumerate(priors or [divide(1, count)] * count):
        rows = members(labels.labels, j + 1)
        classes.append((yield from _estimate(j + 1, labels.names[j], space, rows, problem.divisor, prior)))
    boundary = yield _boundaries(count + 1, classes, problem.dimensions)
    described = tuple(
        {
            "pair": pair,
            "kind": quadrics.kind(row, problem.dimensions),
            "polynomial": quadrics.written(row, problem.dimensions),
        }
        for pair, row in zip(combinations(range(1, count + 1), 2), boundary.rows(), strict=True)
    )
    two = quadrics.as_form(boundary.row(0), problem.dimensions) if count == 2 else None
    return Result(labels=labels.labels, boundary=two, facts={"boundaries": described, "coefficients": boundary})


def _estimate(round: int, name: str, space: Space, rows: Ints, divisor: str, prior: Number) -> Steps[_Gaussian]:
    points, features, size = space.points, space.features, len(rows)
    singular = UnsolvableError(
        f"class {name} has a singular covariance matrix: it needs more objects than features, "
        "and they must not all lie on one line or plane"
    )
    if size <= points.shape[1]:
        raise singular

    def mean_working(_: int, k: int) -> Formula:
        terms = listed("+", rows, lambda i: factor(points[i, k]))
        return formula(r"M_{#j,#k} = \frac#terms#n", j=round, k=k + 1, terms=terms, n=size)

    means = Written([points.mean(rows)])
    mean = (yield Snapshot(round, "mean", SINGLE, features, means, working=mean_working, averaged=lambda: [rows])).row(
        0
    )
    scatter, count = scatter_about(points, rows, mean), variance_divisor(size, divisor)

    def spread(by: int) -> Grid:
        return Written([[divide(value, by) for value in row] for row in scatter])

    def spread_working(k: int, m: int) -> Formula:
        def term(i: int) -> Formula:
            a, b = difference(points[i, k], mean[k]), difference(points[i, m], mean[m])
            return formula("(#a)^2" if k == m else "(#a)(#b)", a=a, b=b)

        return formula(r"σ_{#k,#m} = \frac#terms#n", k=k + 1, m=m + 1, terms=listed("+", rows, term), n=count)

    covariance = yield Snapshot(
        *(round, "covariance", features, features, spread(count), "asked", "symmetric"),
        working=spread_working,
        rivals=lambda: [("wrong-divisor", spread(2 * size - 1 - count))],
        facts={"size": size, "prior": prior, "members": rows + 1},
    )
    own, inverse = invert(covariance.rows())
    if inverse is None:
        raise singular
    sent = yield Snapshot(
        round, "determinant", SINGLE, SINGLE, Written([[own]]), working=lambda *_: _expansion(round, covariance)
    )
    determinant = sent[0, 0]
    if compare(determinant, 0) <= 0:
        raise UnsolvableError(f"class {name}'s determinant is not above 0 at this rounding: raise `digits`")
    adjugate = [[value * own for value in row] for row in inverse]
    sent = yield Snapshot(
        *(round, "inverse", features, features, Written([[divide(v, determinant) for v in row] for row in adjugate])),
        form="symmetric",
        working=lambda k, m: formula(
            r"(Σ_#j^{-1})_{#k,#m} = \frac#a#d", j=round, k=k + 1, m=m + 1, a=adjugate[k][m], d=determinant
        ),
        also=lambda: [Written(inverse)],
        facts={"adjugate": lambda: formula(r"\frac 1 #d #a", d=determinant, a=matrix(adjugate))},
    )
    return _Gaussian(mean, sent.rows(), determinant, prior)


def _expansion(round: int, covariance: Grid) -> Formula:
    if len(covariance) != 2:
        return formula(r"\abs{Σ_#j}", j=round)
    a, b, c, d = (factor(value) for row in covariance.rows() for value in row)
    return formula(r"\abs{Σ_#j} = #a · #d - #b · #c", j=round, a=a, b=b, c=c, d=d)


def _boundaries(round: int, classes: list[_Gaussian], dimensions: int) -> Snapshot:
    """A row for each pair of classes: the coefficients of g_i − g_j."""
    pairs = list(combinations(range(1, len(classes) + 1), 2))
    polynomials = [gaussian.polynomial() for gaussian in classes]

    def row(i: int, j: int) -> list[Number]:
        a, b = classes[i - 1], classes[j - 1]
        *terms, constant = (
            0 if compare(p, q) == 0 else p - q for p, q in zip(polynomials[i - 1], polynomials[j - 1], strict=True)
        )
        odds = divide(b.determinant * a.prior * a.prior, a.determinant * b.prior * b.prior)
        return [*terms, constant + divide(logarithm(odds), 2)]

    def discriminant(j: int) -> Formula:
        gaussian = classes[j - 1]
        values: dict[str, Formula | Number] = {
            "j": j,
            "d": factor(gaussian.determinant),
            "p": Value(gaussian.prior, "ratio"),
        }
        terms = quadrics.written(polynomials[j - 1], dimensions)
        return formula(r"g_#j(X) = #terms - \frac 1 2 \op{ln} #d + \op{ln} #p", terms=terms, **values)

    def working(pair: int, term: int) -> Formula:
        i, j = pairs[pair]
        change = difference(polynomials[i - 1][term], polynomials[j - 1][term])
        if term < len(polynomials[0]) - 1:
            return change
        a, b = classes[i - 1], classes[j - 1]
        source = r"#change + \frac 1 2 \op{ln} \frac#b#a + \op{ln} \frac#p#q"
        return formula(
            source,
            change=change,
            a=a.determinant,
            b=b.determinant,
            p=Value(a.prior, "ratio"),
            q=Value(b.prior, "ratio"),
        )

    rows = [row(*pair) for pair in pairs]
    return Snapshot(
        *(round, "boundary", Axis("pair", pairs), Axis("term", quadrics.terms(dimensions)), Written(rows)),
        working=working,
        also=lambda: [Written([[value * by for value in row] for row in rows]) for by in (-1, 2, -2)],
        facts={"discriminant": discriminant},
    )


def _check(problem: Problem) -> None:
    count, priors = len(problem.options["labels"].names), problem.options["priors"]
    if not 2 <= count <= _MOST_CLASSES or problem.dimensions > _MOST_FEATURES:
        raise TracerError(
            f"bayes takes 2 to {_MOST_CLASSES} classes in `labels`, and at most {_MOST_FEATURES} features"
        )
    if priors and len(priors) != count:
        raise TracerError(f"`priors`: expected {count} values, one for each class, but found {len(priors)}")
    if priors and compare(total(priors), 1):
        raise TracerError(f'`priors` add up to {float(total(priors)):g}, not to 1; a third is written "1/3"')


def _blanks(problem: Problem, rounds: int) -> Iterator[Blank]:
    count, features = len(problem.options["labels"].names), numbered("feature", problem.dimensions)
    for round in range(1, count + 1):
        yield Blank(round, "mean", SINGLE, features)
        yield Blank(round, "covariance", features, features)
        yield Blank(round, "determinant", SINGLE, SINGLE)
        yield Blank(round, "inverse", features, features)
    pairs = Axis("pair", list(combinations(range(1, count + 1), 2)))
    yield Blank(count + 1, "boundary", pairs, Axis("term", quadrics.terms(problem.dimensions)))


METHOD = Method(
    run=bayes,
    keys={"labels": keys.partition, "priors": keys.list_of(keys.positive)},
    check=_check,
    blanks=_blanks,
    metric=False,
)
