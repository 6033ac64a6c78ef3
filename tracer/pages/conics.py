"""The boundaries between Gaussian classes as paths to draw."""

from itertools import combinations

import numpy as np

from tracer.maths.grid import Floats, Grid, Ints
from tracer.methods.pieces import quadrics

_Form = tuple[Floats, Floats, float]


def boundary_paths(coefficients: Grid, points: Floats, labels: Ints) -> list[Floats]:
    """Each pair's curve, where no third class is likelier than both."""
    middle, size = (points.max(axis=0) + points.min(axis=0)) / 2, float(np.ptp(points, axis=0).max())
    pairs = list(combinations(range(int(labels.max())), 2))
    forms = {pair: _centered(coefficients, row, middle, size) for row, pair in enumerate(pairs)}
    paths = []
    for (i, j), form in forms.items():
        curves = (
            _roots_on_axis(form)
            if points.shape[1] == 1
            else _curves(form, quadrics.kind(coefficients.row(pairs.index((i, j))), 2))
        )
        for curve in curves:
            keep = np.abs(curve).max(axis=1) < 3
            for (a, b), other in forms.items():
                if i in (a, b) and j not in (a, b):
                    keep &= _value(other, curve) * (1 if a == i else -1) >= 0
            runs = np.split(np.arange(len(curve)), np.flatnonzero(np.diff(keep)) + 1)
            paths += [middle + size * curve[run] for run in runs if keep[run[0]]]
    return paths


def _centered(coefficients: Grid, row: int, middle: Floats, size: float) -> _Form:
    """The polynomial in coordinates that put the data within ±1/2."""
    form = quadrics.as_form(coefficients.row(row), len(middle))
    A, b = (np.array(form[part], dtype=object).astype(float) for part in ("quadratic", "linear"))
    return A * size**2, (b + 2 * A @ middle) * size, _value((A, b, float(form["constant"])), middle[None]).item()


def _value(form: _Form, points: Floats) -> Floats:
    A, b, c = form
    values: Floats = ((points @ A + b) * points).sum(axis=1) + c
    return values


def _crossings(form: _Form, direction: Floats) -> list[Floats]:
    """Where the line through the origin meets the curve."""
    A, b, c = form
    roots = np.roots(np.array([direction @ A @ direction, b @ direction, c]))
    return [root.real * direction for root in roots if abs(root.imag) < 1e-9]


def _roots_on_axis(form: _Form) -> list[Floats]:
    return [point[None] for point in _crossings(form, np.ones(1))]


def _curves(form: _Form, kind: str) -> list[Floats]:
    """Every line through one point of a conic meets it once more, which traces it with no gaps."""
    A, b, _ = form
    angles = np.linspace(0, np.pi, 1441) + 1e-4
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    probes = [*directions[::60], *([-np.linalg.pinv(A) @ b] if A.any() else [])]  # the last aims at the centre
    found = [point for direction in probes if direction.any() for point in _crossings(form, direction)]
    if not found or kind in ("nowhere", "everywhere"):
        return []
    if kind in ("line", "lines"):
        return [_tangent(form, point) for point in _distinct_lines(form, found)]
    start = min(found, key=lambda point: float(point @ point))
    bends = ((directions @ A) * directions).sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        curve = start - directions * (directions @ (2 * A @ start + b) / bends)[:, None]
    return [
        _thinned(branch) for branch in np.split(np.nan_to_num(curve, nan=9), np.flatnonzero(np.diff(bends > 0)) + 1)
    ]


def _thinned(curve: Floats) -> Floats:
    walked = np.cumsum(np.abs(np.diff(curve.clip(-4, 4), axis=0, prepend=curve[:1].clip(-4, 4))).sum(axis=1))
    step = min(0.02, walked[-1] / 60) or 1
    keep = np.diff(walked // step, prepend=-1) > 0
    keep[-1] = True
    thinned: Floats = curve[keep]
    return thinned


def _distinct_lines(form: _Form, points: list[Floats]) -> list[Floats]:
    """One point of each straight line that the curve falls into."""
    kept: list[Floats] = []
    for point in sorted(points, key=lambda point: float(point @ point)):
        slope = 2 * form[0] @ point + form[1]
        if slope.any() and all(abs((point - other) @ slope) > 1e-6 * np.linalg.norm(slope) for other in kept):
            kept.append(point)
    return kept[:2]


def _tangent(form: _Form, point: Floats) -> Floats:
    x, y = 2 * form[0] @ point + form[1]
    line: Floats = point + np.linspace(-2.5, 2.5, 251)[:, None] * np.array([-y, x]) / np.hypot(x, y)
    return line
