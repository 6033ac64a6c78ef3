"""The eight distances between classes: each as its definition, and as the update of Lance and Williams (1967)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tracer.maths.decisions import Contest, block_total
from tracer.maths.grid import Grid, Ints
from tracer.maths.numbers import Number, divide, larger, root, smaller


class Parts(Struct, frozen=True):
    """Classes i and j merge: x and y are their distances to a third class, h to each other; i, j, k are the sizes."""

    x: Any
    y: Any
    h: Any
    i: int
    j: int
    k: Any


class Linkage(Struct, frozen=True):
    update: Callable[[Parts], Any]
    source: str  # the same, as a formula
    squares: bool = False  # the update works on squared distances
    halves: bool = False  # the two merged classes weigh the same, whatever their sizes
    centers: bool = False  # defined by class centres


def _mean(p: Parts) -> Any:
    return divide(p.x * p.i + p.y * p.j, p.i + p.j)


_MEAN = r"\frac{#i · #x + #j · #y}{#i + #j}"

LINKAGES = {
    "single": Linkage(lambda p: smaller(p.x, p.y), r"\op{min}(#x, #y)"),
    "complete": Linkage(lambda p: larger(p.x, p.y), r"\op{max}(#x, #y)"),
    "average": Linkage(_mean, _MEAN),
    "rms": Linkage(_mean, _MEAN, squares=True),
    "weighted": Linkage(lambda p: divide(p.x + p.y, 2), r"\frac{#x + #y}2", halves=True),
    "centroid": Linkage(
        lambda p: _mean(p) - divide(p.h * (p.i * p.j), (p.i + p.j) ** 2),
        _MEAN + r" - \frac{#i · #j · #h}{(#i + #j)^2}",
        squares=True,
        centers=True,
    ),
    "median": Linkage(
        lambda p: divide(p.x + p.y, 2) - divide(p.h, 4),
        r"\frac{#x + #y}2 - \frac#h 4",
        squares=True,
        halves=True,
        centers=True,
    ),
    "ward": Linkage(
        lambda p: divide(p.x * (p.i + p.k) + p.y * (p.j + p.k) - p.h * p.k, p.i + p.j + p.k),
        r"\frac{(#i + #k) · #x + (#j + #k) · #y - #k · #h}{#i + #j + #k}",
        squares=True,
        centers=True,
    ),
}

SPELLINGS = {
    "min": "single",
    "nearest": "single",
    "max": "complete",
    "farthest": "complete",
    "upgma": "average",
    "mean": "average",
    "wpgma": "weighted",
    "mcquitty": "weighted",
    "upgmc": "centroid",
    "wpgmc": "median",
    "wards": "ward",
    "ward.d2": "ward",
}


def updated(linkage: Linkage, p: Parts, squares: bool) -> Any:
    if not squares:
        return linkage.update(p)
    # A wrong pair, or a matrix that is not Euclidean, can take a square below zero.
    return root(larger(linkage.update(Parts(p.x * p.x, p.y * p.y, p.h * p.h, p.i, p.j, p.k)), 0))


class Group:
    """A class: one object, or the union of two earlier classes."""

    __slots__ = ("_depths", "born", "name", "parts", "size")

    def __init__(self, name: int, born: int = 0, parts: tuple[Group, ...] = ()) -> None:
        self.name, self.born, self.parts = name, born, parts  # the name is the lowest object, from 0
        self.size: int = parts[0].size + parts[1].size if parts else 1
        self._depths: Ints | None = None

    def _walk(self) -> Ints:
        """Two rows: the members in order, and how many merges each has been through."""
        if self._depths is None:
            found: list[Any] = []
            waiting = [(self, 0)]
            while waiting:
                group, depth = waiting.pop()
                if group._depths is None and group.parts:
                    waiting += [(part, depth + 1) for part in group.parts]
                else:
                    found.append(
                        [[group.name], [depth]] if group._depths is None else np.add(group._depths, [[0], [depth]])
                    )
            both = np.concatenate(found, axis=1)
            self._depths = both[:, both[0].argsort()].astype(np.int16)
        return self._depths

    @property
    def members(self) -> Ints:
        return np.asarray(self._walk()[0], np.intp)

    def weights(self, halves: bool) -> NDArray[Any]:
        """Whole numbers in the proportion of the members' shares in the class's centre."""
        if not halves:
            return np.ones(self.size, dtype=int)
        depths = self._walk()[1]
        return np.asarray(2 ** (depths.max() - depths).astype(int if depths.max() < 30 else object))


def by_definition(name: str, pairs: Grid, a: Group, b: Group) -> Number:
    """The distance of two classes from those of their objects, which needs no chain of earlier rounds."""
    linkage = LINKAGES[name]
    if name in ("single", "complete"):
        cells = np.repeat(a.members, b.size), np.tile(b.members, a.size)
        floats = pairs.block(a.members, b.members).ravel()
        return Contest(pairs, cells, greatest=name == "complete", floats=floats).best.exact

    def mean(p: Group, q: Group) -> Number:
        u, v = p.weights(linkage.halves), q.weights(linkage.halves)
        added = block_total(pairs, p.members, q.members, 1 + linkage.squares, np.outer(u, v))
        return divide(added, int(u.sum()) * int(v.sum()))

    value = mean(a, b) - divide(mean(a, a) + mean(b, b), 2) if linkage.centers else mean(a, b)
    value = value * ward_factor(a.size, b.size) if name == "ward" else value
    return root(larger(value, 0)) if linkage.squares else value


def ward_factor(m: int, n: Any) -> Any:
    return divide(2 * m * n, m + n)
