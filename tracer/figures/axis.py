"""An axis: where a value falls on the page, and which round values get ticks."""

from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from math import ceil, floor, log10

from msgspec import Struct

from tracer.documents.scenes import Point
from tracer.figures.drawing import GREY, Shape, Stroke, Text
from tracer.figures.lettering import fit, power_of_ten, width

TICK_SIZE = 7.0
TICK_DIGITS = 5  # longer numbers move their common part into the axis's name

Span = tuple[float, float]


class Axis(Struct, frozen=True):
    """Measured from the middle, so that a small spread about a huge value keeps its precision."""

    middle: float
    scale: float  # points to a unit
    length: float

    def offset(self, value: float) -> float:
        """The distance in points from the low end."""
        return (value - self.middle) * self.scale + self.length / 2


class Ticks(Struct, frozen=True):
    """A tick labelled t stands for `origin + t * 10**exponent`."""

    marks: tuple[tuple[float, str], ...]  # offset and label
    origin: str  # with the sign that takes it away, or ""
    exponent: int

    @property
    def widest(self) -> float:
        return max((width(label, TICK_SIZE) for _, label in self.marks), default=0)

    def title(self, name: str, room: float) -> str:
        """The name of what the ticks count, such as `x / 10⁶`."""
        form = f"{{}} {self.origin}" if self.origin else "{}"
        if self.exponent:
            form = (f"({form})" if self.origin else form) + f" / {power_of_ten(self.exponent)}"
        return form.format(fit(name, room - width(form.format(""))))


def span(values: Sequence[float]) -> Span:
    return min(values, default=0), max(values, default=0)


def widened(core: Span, values: Sequence[float], size: float) -> Span:
    """The span, grown towards the values by at most `size` each way: a huge threshold must not squash the data."""
    low, high = span([*core, *values])
    return max(low, core[0] - size), min(high, core[1] + size)


def extent(*spans: Span) -> float:
    """The longest span's length. Equal values get an arbitrary one that floats of their size can resolve."""
    largest = max(abs(end) for ends in spans for end in ends)
    longest = max(high - low for low, high in spans)
    return max(longest, largest * 1e-14, 1e-300) if longest else max(2, largest * 1e-3)


def round_step(least: float) -> Decimal:
    """The first of 1, 2, 5, 10, 20... times a power of ten that is at least `least`."""
    exponent = floor(log10(least))
    return next(step for m in (1, 2, 5, 10) if float(step := Decimal(f"{m}e{exponent}")) >= least).normalize()


def ticks(axis: Axis, gap: float, decimal_mark: str) -> Ticks:
    """Round values at least `gap` points apart."""
    with localcontext(Context(prec=40)):
        step = round_step(gap / axis.scale)
        middle, half = Decimal(axis.middle), Decimal((axis.length / 2 + 1e-6) / axis.scale)
        values = [i * step for i in range(ceil((middle - half) / step), floor((middle + half) / step) + 1)]
        origin = _origin(values, step)
        exponent = _exponent([value - origin for value in values], step)
        marks = tuple(
            (
                float(value - middle) * axis.scale + axis.length / 2,
                _numeral((value - origin).quantize(step).scaleb(-exponent), decimal_mark),
            )
            for value in values
        )
        return Ticks(marks, _subtracted(origin, decimal_mark), exponent)


def _origin(values: list[Decimal], step: Decimal) -> Decimal:
    """Zero, or the roundest number near the values if they differ only in their last digits."""
    if not values or max(map(abs, values)).adjusted() - step.adjusted() < TICK_DIGITS:
        return Decimal(0)
    return round(values[0], -step.adjusted() - 3)


def _exponent(values: list[Decimal], step: Decimal) -> int:
    first = max([step, *map(abs, values)]).adjusted()
    digits = max(first, 0) - min(step.adjusted(), 0) + 1
    return first if digits > TICK_DIGITS else 0


def _numeral(value: Decimal, decimal_mark: str) -> str:
    return f"{value:f}".replace(".", decimal_mark).replace("-", "−") if value else "0"


def _subtracted(origin: Decimal, decimal_mark: str) -> str:
    if not origin:
        return ""
    size, exponent = abs(origin).normalize(), origin.adjusted()
    numeral = _numeral(size, decimal_mark)
    if not -5 < exponent < 12:
        numeral = f"{_numeral(size.scaleb(-exponent), decimal_mark)}×{power_of_ten(exponent)}"
    return f"{'−' if origin > 0 else '+'} {numeral}"


def ticks_below(start: Point, scale: Ticks) -> list[Shape]:
    """The marks and numbers of an axis that runs right from `start`. Crowded numbers are printed in turn."""
    left, y = start
    places = [left + offset for offset, _ in scale.marks]
    crowded = len(places) > 1 and places[1] - places[0] < scale.widest + 4
    numbers = [Text((left + offset, y + 10.5), label, size=TICK_SIZE, color=GREY) for offset, label in scale.marks]
    return [*(Stroke(((x, y), (x, y + 2.5)), GREY) for x in places), *numbers[:: 1 + crowded]]


def ticks_beside(start: Point, scale: Ticks) -> list[Shape]:
    """The marks and numbers of an axis that runs up from `start`."""
    x, bottom = start
    shapes: list[Shape] = []
    for offset, label in scale.marks:
        y = bottom - offset
        shapes += Stroke(((x - 2.5, y), (x, y)), GREY), Text((x - 4.5, y + 2.3), label, "end", TICK_SIZE, GREY)
    return shapes
