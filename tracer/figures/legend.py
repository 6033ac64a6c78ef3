"""The key to the classes, in rows under a plot."""

from collections.abc import Sequence

from msgspec import Struct

from tracer.figures.drawing import Shape, Text
from tracer.figures.lettering import fit, width
from tracer.figures.markers import marker

ROW = 11.5
MOST_ROWS = 4
KEY, GAP = 11.0, 9.0  # room for the marker, and between entries


class Legend(Struct, frozen=True):
    entries: tuple[tuple[int | None, str], ...]  # an entry without a class stands for those left out
    columns: int
    pitch: float

    @property
    def width(self) -> float:
        return self.columns * self.pitch - GAP

    @property
    def height(self) -> float:
        return ROW * -(-len(self.entries) // self.columns)

    def draw(self, middle: float, top: float) -> list[Shape]:
        shapes: list[Shape] = []
        for i, (group, name) in enumerate(self.entries):
            row, column = divmod(i, self.columns)
            x, y = middle - self.width / 2 + column * self.pitch, top + (row + 0.5) * ROW
            if group is not None:
                shapes += marker((x + 4, y), group)
            shapes.append(Text((x + KEY, y + 2.6), name, "start"))
        return shapes


def arrange(classes: Sequence[tuple[int, str]], room: float) -> Legend:
    """Equal columns, as few rows as the room allows. Names are shortened before any class is left out."""
    least_columns = min(4, max(2, -(-len(classes) // MOST_ROWS)))
    longest = (room + GAP) / least_columns - KEY - GAP
    entries: list[tuple[int | None, str]] = [(group, fit(name, longest)) for group, name in classes]
    pitch = KEY + GAP + max((width(name) for _, name in entries), default=0)
    columns = int((room + GAP) / pitch + 1e-9)
    if len(entries) > columns * MOST_ROWS:
        entries[columns * MOST_ROWS - 1 :] = [(None, "…")]
    rows = max(1, -(-len(entries) // columns))
    return Legend(tuple(entries), max(1, -(-len(entries) // rows)), pitch)
