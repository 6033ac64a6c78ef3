"""The shape of a dendrogram, whatever it is drawn with."""

from msgspec import Struct

from tracer.documents.scenes import Dendrogram


class Tree(Struct, frozen=True):
    """Nodes are numbered with the leaves first, then the joins in order."""

    order: list[int]  # the leaves, so that every class is a run and no lines cross
    children: list[tuple[int, int]]  # of each join
    seams: list[int]  # of each join: the place in `order` where its second child starts
    roots: list[int]


def grow(scene: Dendrogram) -> Tree:
    count = len(scene.leaves)
    members = {leaf: [leaf] for leaf in range(count)}
    node = {leaf: leaf for leaf in range(count)}
    children = []
    for i, join in enumerate(scene.joins):
        members[join.a] += members.pop(join.b)
        children.append((node[join.a], node.pop(join.b)))
        node[join.a] = count + i
    order = [leaf for leaves in members.values() for leaf in leaves]
    place = {leaf: i for i, leaf in enumerate(order)}
    return Tree(order, children, [place[join.b] for join in scene.joins], list(node.values()))


def has_open_roots(scene: Dendrogram) -> bool:
    """Whether stems rise from the roots to the top, so that the cut crosses one line for each class."""
    if len(scene.joins) < len(scene.leaves) - 1:
        return True
    return scene.cut is not None and all(join.height <= scene.cut for join in scene.joins)
