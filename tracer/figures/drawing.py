"""The primitives of a figure. Lengths are points, from the top left corner; colours are RRGGBB, or "" for none."""

from typing import ClassVar, Literal

from msgspec import Struct

from tracer.documents.scenes import Point
from tracer.figures.lettering import SIZE, Run, runs

INK, GREY, FAINT, GRID, WHITE = "000000", "555555", "9A9A9A", "E4E4E4", "FFFFFF"

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Stroke(Struct, frozen=True):
    """A polyline, or a polygon if closed."""

    kind: ClassVar[str] = "stroke"
    points: tuple[Point, ...]
    color: str = INK
    width: float = 0.5
    fill: str = ""
    closed: bool = False
    dashed: bool = False


class Circle(Struct, frozen=True):
    kind: ClassVar[str] = "circle"
    at: Point
    radius: float
    color: str = INK
    width: float = 0.5
    fill: str = ""


class Text(Struct, frozen=True):
    """One line, with `at` on its baseline. Turned text reads upwards."""

    kind: ClassVar[str] = "text"
    at: Point
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    size: float = SIZE
    color: str = INK
    turned: bool = False

    @property
    def runs(self) -> list[Run]:
        return runs(self.text)


Shape = Stroke | Circle | Text


class Drawing(Struct, frozen=True):
    """Later shapes cover earlier ones."""

    width: float
    height: float
    shapes: tuple[Shape, ...]


def corners(box: Box) -> tuple[Point, ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)
