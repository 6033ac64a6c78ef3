"""What a figure shows, in the data's own coordinates. `tracer.figures` lays it out."""

from typing import Literal

from msgspec import Struct

Point = tuple[float, float]


class Dot(Struct, frozen=True):
    at: Point
    label: str = ""
    group: int = 0  # the class, from 1; 0 for none
    role: Literal["object", "prototype", "center", "old-center"] = "object"


class Line(Struct, frozen=True):
    """A `move` is an arrow; a `link` joins two objects; `reach` outlines a threshold; `boundary` parts classes.

    Dots and moves set the range of the axes; `reach` widens it within reason; a `boundary` is clipped to it.
    """

    points: tuple[Point, ...]
    role: Literal["move", "link", "deciding", "reach", "boundary"]
    group: int = 0
    label: str = ""


class Plot(Struct, frozen=True):
    """With one axis name, the data has one feature and lies on a line: every y is 0."""

    axes: tuple[str, ...]
    dots: tuple[Dot, ...]
    lines: tuple[Line, ...] = ()
    legend: tuple[tuple[int, str], ...] = ()  # each class with its name
    decimal_mark: str = "."


class Join(Struct, frozen=True):
    """Two classes merge. Each is named by its lowest leaf, from 0, and the union keeps the name `a`."""

    a: int
    b: int
    height: float
    label: str


class Dendrogram(Struct, frozen=True):
    """The joins may stop short of one class, and heights may go down."""

    leaves: tuple[str, ...]
    joins: tuple[Join, ...]
    cut: float | None = None
    cut_label: str = ""
    decimal_mark: str = "."


Scene = Plot | Dendrogram
