"""The ways a matrix of distances is laid out: full or a triangle, with or without its diagonal and labels."""

from dataclasses import dataclass, replace

import numpy as np

from tracer.errors import TracerError
from tracer.files import headings
from tracer.files.dataset import ReadOptions
from tracer.files.layouts import without_comments
from tracer.files.tables import Table
from tracer.files.values import is_number
from tracer.maths.grid import Mask

_BLANKS = ("-", "–", "—", "−", "x", "X", "×", "*", "\\")  # what people put on the diagonal, or in the unused half
_TITLE_ROWS = 20


@dataclass(frozen=True)
class Layout:
    core: Table  # the distances alone, without empty rows and columns at the edges
    top: list[str]
    side: list[str]

    def shape(self) -> tuple[str, Mask]:
        """The nearest shape, and the cells that it fills. `ragged` is an upper triangle pushed to the left."""
        filled = self.core.cells.astype(bool)
        lower = np.tri(len(filled), dtype=bool)
        shapes = {
            "lower": lower,  # first, so that a lone number is the distance of two objects
            "full": lower | lower.T,
            "upper": lower.T,
            "ragged": lower[::-1],
            "hollow": lower ^ lower.T,
        }
        return min(shapes.items(), key=lambda shape: np.count_nonzero(shape[1] != filled))

    def is_square(self) -> bool:
        return len(self.core.rows) == len(self.core.columns) > 0


def find_layout(table: Table, header: bool | None) -> Layout:
    table = without_comments(table)
    first = next((i for i, row in enumerate(table.cells[:_TITLE_ROWS]) if any(map(is_number, row))), 0)
    above = [i for i in range(first) if sum(text not in ("", *_BLANKS) for text in table.cells[i]) > 1]
    body = table.part(slice(first, None)).trimmed()
    side = body.cells[:, 0].tolist()
    named = 2 * sum(not is_number(text) and text not in ("", *_BLANKS[:4]) for text in side) > len(side)
    top: list[str] = []
    if header is not False and not (above and header) and (numbered := _numbered(body, header, named)) is not None:
        top, named, body = body.cells[0].tolist(), numbered, body.part(slice(1, None))
    elif above and header is not False:
        top, body = table.cells[above[-1]].tolist(), table.part(slice(above[-1] + 1, None)).trimmed()
        named = named or (len(body.columns) > len(body.rows) and headings.counts_up(side))
    elif named and first and np.count_nonzero(table.cells[first - 1] == "") < len(table.columns):
        body = _with_first_label(table, first)
    side = body.cells[:, 0].tolist() if named and body.cells.size else []
    core = _blanked(body.part(columns=slice(int(named), None)))
    spellings = {label.casefold(): label for label in side}
    top = [label if label in side else spellings.get(label.casefold(), label) for label in top]
    return Layout(core, _top_labels(top, side, core), side)


def _with_first_label(table: Table, first: int) -> Table:
    """The first row of a lower triangle without its diagonal is a label alone, much like a title."""
    body = table.part(slice(first, None)).trimmed()
    values = [text for text in body.cells[0, 1:].tolist() if is_number(text)]
    return table.part(slice(first - 1, None)).trimmed() if len(values) == 1 and not is_zero(values[0]) else body


def _numbered(body: Table, header: bool | None, named: bool) -> bool | None:
    """If the first row labels the columns with numbers: whether the rows have labels too."""
    top, side = body.cells[0].tolist(), body.cells[1:, 0].tolist()
    if not side:
        return None
    if not top[-1] and top[:-1] == side and len(side) > 1:
        return True
    if not is_number(top[0]) and len(top) > 2 and all(top[1:]) and all(side) and (top[1:] == side or not top[0]):
        hollow = not any(map(is_number, body.cells.diagonal())) and is_number(body.cells[1, -1]) and top[1:] == side
        if not (hollow and is_number(body.cells[-1, 1])) or header:
            return True
        if headings.counts_up(side):
            raise body.error(0, 1, "this row may hold labels or distances; set `header` to true or false")
    if header or (len(side) == len(top) and headings.counts_up(top)):
        return named or len(top) > len(side)
    return None


def _blanked(core: Table) -> Table:
    """Without the marks that stand for no distance. Most large matrices have none, which the edges show."""
    cells = core.cells
    if cells.size and set(_BLANKS) & {*cells[0], *cells[-1]}:
        core = replace(core, cells=np.where(np.isin(cells, _BLANKS), "", cells))
    return core.trimmed()


def _top_labels(row: list[str], side: list[str], core: Table) -> list[str]:
    """Without the text in the corner, above the labels of the rows."""
    top = [text for text in row if text]
    if not (side and top and row[0]) or top[0] in side:
        return top
    if top[1:] == side:  # or else the first object has no row, as in a lower triangle without its diagonal
        rowless = len(side) == len(core.rows) > 1 and not core.cells[0, -1] and not is_zero(core.cells[0, 0])
        return top if rowless else top[1:]
    return top[1:] if len(top) > len(core.rows) else top


def is_zero(text: str) -> bool:
    return bool(text) and not text.lower().partition("e")[0].strip("0.,+-−")


def holds_distances(table: Table, options: ReadOptions) -> bool:
    """Whether a table is plainly a matrix. One that reads as well as points is refused."""
    if options.matrix is not None:
        return options.matrix
    if options.columns or options.labels is not None or len(table.rows) > len(table.columns) + _TITLE_ROWS:
        return False
    layout = find_layout(table, options.header)
    core, top, side = layout.core.cells, layout.top, layout.side
    shared = len(set(top) & set(side))
    if shared > 1 and shared >= max(len(top), len(side)) - 1 and not all(map(is_number, top)):
        return True
    if not layout.is_square() or len(core) < 3:
        return False
    shape, mask = layout.shape()
    if shape not in ("full", "hollow"):
        return bool((mask == core.astype(bool)).all()) and all(map(is_number, core[mask][:50]))
    # A slip in a matrix must not turn it into points, so most of the signs are enough.
    zeros = sum(is_zero(text) or not text for text in core.diagonal())
    mirrored = (np.count_nonzero(core == core.T) - len(core)) / (core.size - len(core))
    if not ((zeros == len(core) and mirrored >= 0.5) or (zeros == len(core) - 1 and mirrored == 1)):
        return False
    if top and top == side:
        return True
    raise TracerError(
        f"{table.name}: this may be a matrix of distances or {len(core)} points; set `matrix` to true or false"
    )
