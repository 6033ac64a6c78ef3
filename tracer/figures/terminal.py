"""A dendrogram for the terminal, sideways. Leaves take the even rows; each join owns the odd row at its seam."""

from collections import defaultdict

from tracer.documents.scenes import Dendrogram
from tracer.figures.lettering import columns, fit
from tracer.figures.tree import grow, has_open_roots

LONGEST_NAME, LONGEST_LABEL, DEPTH = 20, 12, 42
LEFT, RIGHT, UP, DOWN = 1, 2, 4, 8
GLYPHS = " ───│┘└┴│┐┌┬│┤├┼"  # indexed by the directions in which lines leave a cell
CUT = "┊"

Cell = tuple[int, int]  # row, column


def type_dendrogram(scene: Dendrogram) -> str:
    tree = grow(scene)
    labels = [fit(join.label, LONGEST_LABEL, columns) for join in scene.joins]
    column = _columns(scene, start=max(map(columns, labels), default=0) + 1)
    edge = max(column.values()) + 3
    row = {leaf: 2 * i for i, leaf in enumerate(tree.order)}
    nodes = [(row[leaf], 0) for leaf in range(len(row))]
    nodes += [(2 * seam - 1, column[join.height]) for seam, join in zip(tree.seams, scene.joins, strict=True)]
    joins = nodes[len(row) :]

    exits: defaultdict[Cell, int] = defaultdict(int)
    for parent, children in zip(joins, tree.children, strict=True):
        for child in children:
            _connect(exits, nodes[child], parent)
    for root in tree.roots if has_open_roots(scene) else ():
        _connect(exits, nodes[root], (nodes[root][0], edge))
    grid = [[GLYPHS[exits.get((r, c), 0)] for c in range(edge + LONGEST_LABEL)] for r in range(2 * len(row) - 1)]
    if scene.cut is not None:
        for cells in grid:
            cells[column[scene.cut]] = cells[column[scene.cut]].replace(" ", CUT)
    for (r, c), label in zip(joins, labels, strict=True):
        start = c + 2 if exits[r, c] & LEFT else c - 1 - columns(label)  # after an inversion the stem runs left
        grid[r][start : start + columns(label)] = [label]

    names = {row[leaf]: fit(name, LONGEST_NAME, columns) for leaf, name in enumerate(scene.leaves)}
    indent = max(map(columns, names.values()), default=0)
    lines = [_flush_right(names.get(r, ""), indent) + " " + "".join(cells) for r, cells in enumerate(grid)]
    if scene.cut is not None:
        before = indent + 1 + column[scene.cut]
        lines.append(f"{' ' * before}{CUT} {fit(scene.cut_label, 88 - before, columns)}")
    return "\n".join(line.rstrip() for line in lines)


def _columns(scene: Dendrogram, start: int) -> dict[float, int]:
    """Nearly to scale, but different heights get different columns while there are enough."""
    heights = sorted({0.0, scene.cut or 0.0, *(join.height for join in scene.joins)})
    low, size = heights[0], heights[-1] - heights[0] or 1
    own = min(1, DEPTH / len(heights))
    shared = DEPTH - own * len(heights)
    return {height: start + round(rank * own + (height - low) / size * shared) for rank, height in enumerate(heights)}


def _connect(exits: defaultdict[Cell, int], child: Cell, parent: Cell) -> None:
    """Along the child's row, then along the parent's column."""
    row, column = child[0], parent[1]
    for c in range(min(child[1], column), max(child[1], column)):
        exits[row, c] |= RIGHT
        exits[row, c + 1] |= LEFT
    for r in range(min(row, parent[0]), max(row, parent[0])):
        exits[r, column] |= DOWN
        exits[r + 1, column] |= UP


def _flush_right(name: str, room: int) -> str:
    return " " * (room - columns(name)) + name
