"""A user's data: decimals that are read as floats and mean exactly what was typed."""

from collections.abc import Sequence
from decimal import Context, Decimal
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.maths.grid import Floats, Grid, rounding_error
from tracer.maths.numbers import Rational, divide_whole

_FLOAT_DIGITS = 15  # a decimal of at most this many digits survives a trip through a float


class Decimals(Grid):
    """`texts` holds the cells row after row, as `Decimal` reads them; without it a float means its shortest decimal."""

    def __init__(self, values: Floats, texts: Sequence[str] | None = None) -> None:
        self._texts = texts
        self._twins: dict[bytes, int] = {}
        shape = (len(values), values.shape[1])
        super().__init__(shape, lambda: values, self._cell, rounding_error(values), self._unit)

    def _unit(self) -> float:
        return 0.0 if self.places is None else 10.0**-self.places

    def _cell(self, i: int, j: int) -> Rational:
        text = repr(self.approx.item(i, j)) if self._texts is None else self._texts[i * self.shape[1] + j]
        return divide_whole(*Decimal(text).as_integer_ratio())

    def twin(self, i: int) -> int:
        if self._texts is not None and self.places is None:  # longer decimals may share a float
            return i
        return self._twins.setdefault(self.approx[i].tobytes(), i)

    @cached_property
    def places(self) -> int | None:
        """How many decimal places make every cell a whole number that a float holds, if any do."""
        if self._texts is not None and max(map(len, self._texts), default=0) > _FLOAT_DIGITS:
            return None
        values, largest = self.approx, np.abs(self.approx).max(initial=0)
        for places in range(_FLOAT_DIGITS + 1):
            unit = 10.0**places
            if largest * unit >= 10**_FLOAT_DIGITS:
                break
            if all((np.rint(part * unit) / unit == part).all() for part in (values[:8], values)):
                return places
        return None

    @cached_property
    def _lattice(self) -> tuple[NDArray[Any], int]:
        if self.places is not None:
            whole = np.rint(self.approx * 10.0**self.places).astype(np.int64)
            sums_fit = int(np.abs(whole).max(initial=0)) * len(self) < 2**63
            return (whole if sums_fit else whole.astype(object)), 10**self.places
        texts = list(map(repr, self.approx.ravel().tolist())) if self._texts is None else self._texts
        # No cell has a digit further below the smallest cell's first digit than the longest text is long.
        smallest = np.abs(self.approx[self.approx != 0]).min(initial=1)
        places = max(map(len, texts)) - int(np.floor(np.log10(smallest)))
        scale = Context(prec=1000).scaleb
        cells = [int(scale(Decimal(text), places)) for text in texts]
        return np.array(cells, dtype=object).reshape(self.shape), 10**places

    def over_denominator(self) -> tuple[NDArray[Any], int]:
        return self._lattice
