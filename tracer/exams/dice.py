"""Random numbers that are the same under every Python and NumPy, which `random` and `Generator` do not promise."""

from hashlib import shake_256
from math import prod

import numpy as np

from tracer.maths.grid import Ints


class Dice:
    def __init__(self, seed: str) -> None:
        self._seed, self._throws = seed, 0

    def throw(self, low: int, high: int, *shape: int) -> Ints:
        """Whole numbers from `low` to `high`."""
        self._throws += 1
        stream = shake_256(f"{self._seed}/{self._throws}".encode()).digest(8 * prod(shape))
        values: Ints = (np.frombuffer(stream, "<u8") % np.uint64(high - low + 1)).astype(np.int64) + low
        return values.reshape(shape)

    def distinct_rows(self, low: int, high: int, count: int, width: int) -> Ints:
        rows: dict[tuple[int, ...], None] = {}
        while len(rows) < count:
            rows |= dict.fromkeys(map(tuple, self.throw(low, high, 2 * count, width).tolist()))
        return np.array(list(rows)[:count])
