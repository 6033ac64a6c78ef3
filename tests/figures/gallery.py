"""Scenes of every kind, ordinary and awkward."""

from math import cos, pi, sin
from random import Random

from tracer.documents.scenes import Dendrogram, Dot, Join, Line, Plot

XY = ("x₁", "x₂")
AWKWARD = ("a_1", "R&D", "50%", "#2", "<b>", "$x$", r"\input{x}", "]]>", "a\x00\nb", "A very long name " * 4)


def classes(count):
    return tuple((group, f"Class {group}") for group in range(1, count + 1))


def circle(x, y, radius, group=0):
    points = tuple((x + radius * cos(i * pi / 36), y + radius * sin(i * pi / 36)) for i in range(72))
    return Line(points, "reach", group)


def numbered(points, groups=None):
    return tuple(Dot(at, str(i + 1), groups[i] if groups else 0) for i, at in enumerate(points))


def cloud(count, groups, seed=0, labelled=False, features=2):
    random = Random(seed)
    means = [(random.uniform(-9, 9), random.uniform(-9, 9) * (features - 1)) for _ in range(groups)]
    dots = [Dot(at, f"N{'₁₂₃'[i % 3]}", i + 1, "center") for i, at in enumerate(means[:3])]
    for i in range(count):
        x, y = means[i % groups]
        at = random.gauss(x, 2), random.gauss(y, 2) * (features - 1)
        dots.append(Dot(at, str(i + 1) if labelled else "", i % groups + 1))
    return Plot(XY[:features], tuple(dots), legend=classes(groups))


def tree(names, seed=0, classes_left=1, unit=1.0):
    random, alive, joins, height = Random(seed), list(range(len(names))), [], 0.0
    while len(alive) > classes_left:
        a, b = sorted(random.sample(alive, 2))
        alive.remove(b)
        height += random.random()
        joins.append(Join(a, b, height * unit, f"{height:.2f}"))
    return Dendrogram(tuple(names), tuple(joins), height * unit * (0.8 if classes_left == 1 else 1.1), "T = 2.5")


def counted(count):
    return [str(i + 1) for i in range(count)]


POINTS = (0, 0), (1, 0), (0, 1), (1, 1), (1, 0), (5, 4), (6, 5), (4, 6), (7, 2), (-1, 4)
OBJECTS = numbered(POINTS, (1, 1, 1, 1, 1, 2, 2, 2, 3, 0))
VALUES = numbered([(x, 0) for x in (0, 2, 2, 4, 7, 7.1, 11)], (1, 1, 1, 1, 2, 2, 3))

SCENES = {
    "k-means": Plot(
        XY,
        (
            *OBJECTS,
            Dot((1, 1), "", 2, "old-center"),
            Dot((0.6, 0.4), "N₁", 1, "center"),
            Dot((5, 5), "N₂", 2, "center"),
            Dot((7, 2), "N₃", 3, "center"),
        ),
        (Line(((1, 1), (5, 5)), "move", 2),),
        classes(3),
    ),
    "threshold": Plot(
        XY,
        (Dot((0, 0), "1", 1, "prototype"), *OBJECTS[1:5], Dot((5, 4), "6", 2, "prototype"), *OBJECTS[6:]),
        (circle(0, 0, 2.5, 1), Line(((2.5, 4), (5, 6.5), (7.5, 4), (5, 1.5)), "reach", 2)),
        classes(3),
    ),
    "graph": Plot(
        ("Длина, см", "Ширина, см"),
        OBJECTS,
        (
            *(Line((POINTS[a], POINTS[b]), "link") for a, b in ((0, 1), (0, 2), (2, 3), (1, 3), (5, 6), (5, 7))),
            Line((POINTS[3], POINTS[5]), "deciding", label="d = 5,00"),
            Line(((-1e25, 3), (2, 3), (1e25, -1e25)), "boundary"),
            circle(0, 0, 1e30),
        ),
        decimal_mark=",",
    ),
    "names": Plot(
        AWKWARD[-2:], tuple(Dot(at, name) for at, name in zip(POINTS, AWKWARD, strict=True)), (), ((1, AWKWARD[-1]),)
    ),
    "sixteen classes": cloud(32, 16),
    "forty classes": cloud(40, 40),
    "labelled crowd": cloud(50, 3, labelled=True),
    "crowd": cloud(2000, 3),
    "one point": Plot(XY, numbered([(3, 3)])),
    "all equal": Plot(XY, numbered([(1e25, 0)] * 30)),
    "tiny": Plot(XY, numbered([(0, 0), (1e-20, 3e-20), (-2e-20, 1e-20)]), decimal_mark=","),
    "huge": Plot(XY, numbered([(0, 0), (1e25, 3), (-2e25, 1)])),
    "far": Plot(XY, numbered([(1e9, -1e9), (1e9 + 0.5, -1e9 + 1), (1e9 + 0.2, -1e9 + 3)])),
    "line of centres": Plot(
        ("x",),
        (*VALUES, Dot((0, 0), "", 1, "old-center"), Dot((2, 0), "N₁", 1, "center"), Dot((7.05, 0), "N₂", 2, "center")),
        (Line(((0, 0), (2, 0)), "move", 1), Line(((5, 0),), "boundary", label="x = 5")),
        classes(3),
    ),
    "line of thresholds": Plot(
        ("x",),
        (Dot((0, 0), "1", 1, "prototype"), *VALUES[1:]),
        (Line(((-4.5, 0), (4.5, 0)), "reach", 1), Line(((2.5, 0), (1e25, 0)), "reach", 2)),
    ),
    "line of links": Plot(
        ("x",),
        VALUES,
        (Line(((0, 0), (2, 0)), "link"), Line(((2, 0), (4, 0)), "link"), Line(((4, 0), (7, 0)), "deciding", 0, "3")),
    ),
    "line of a crowd": cloud(2000, 3, features=1),
    "line of one value": Plot(("x",), numbered([(5, 0)] * 3)),
    "tree": tree(counted(8)),
    "forest": tree(["Москва", "Санкт-Петербург", "Тверь", "Казань", "Омск", "Уфа"], classes_left=3),
    "inversion": Dendrogram(
        tuple("ABCDE"), (Join(3, 4, 0, "0"), Join(0, 1, 2, "2"), Join(0, 2, 1.8, "1.8"), Join(0, 3, 5, "5"))
    ),
    "tree of names": tree(AWKWARD, unit=1e25),
    "one leaf": Dendrogram(("1",), ()),
    "flat tree": tree(counted(4), unit=0),
    "sixty leaves": tree(counted(60)),
    "two hundred leaves": tree(counted(200)),
}
