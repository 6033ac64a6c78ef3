import re
import subprocess
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.figures.gallery import AWKWARD, OBJECTS, SCENES, XY, circle, cloud, counted, numbered, tree
from tracer.documents.scenes import Dendrogram, Dot, Join, Line, Plot
from tracer.figures import layout, svg, text, tikz, words
from tracer.figures.drawing import GRID, Circle, Stroke, Text
from tracer.figures.lettering import columns
from tracer.figures.lines import clipped
from tracer.figures.markers import marker
from tracer.figures.sheet import around, box_of
from tracer.figures.tree import grow

every_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


def shapes(scene, kind):
    return [shape for shape in layout(scene).shapes if isinstance(shape, kind)]


def printed(scene):
    return [shape.text for shape in shapes(scene, Text)]


def overlap(a, b):
    return min(a[2], b[2]) > max(a[0], b[0]) + 1e-6 and min(a[3], b[3]) > max(a[1], b[1]) + 1e-6


def escape(literal):
    return re.sub(r"[\\{}$&#^_%~<>]", lambda match: rf"\symbol{{{ord(match[0])}}}", literal)


def assert_tidy(scene):
    """The drawing has its promised size, holds all its ink, and no text covers another or a dot."""
    drawing = layout(scene)
    most = (450, 300) if isinstance(scene, Dendrogram) else (330, 220) if len(scene.axes) == 1 else (230, 220)
    assert drawing.width <= most[0] + 0.01
    assert drawing.height <= most[1] + 0.01
    texts = [box_of(shape) for shape in shapes(scene, Text)]
    dots = [around(shape.at, shape.radius, shape.radius) for shape in shapes(scene, Circle)]
    points = [p for shape in shapes(scene, Stroke) for p in shape.points]
    points += [p for box in texts + dots for p in (box[:2], box[2:])]
    assert all(0 <= x <= drawing.width and 0 <= y <= drawing.height for x, y in points)
    assert not any(overlap(a, b) for a, b in combinations(texts, 2))
    assert not any(overlap(a, b) for a in texts for b in dots)


@every_scene
def test_the_gallery_is_tidy(scene):
    assert_tidy(scene)


@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=12),
    st.sampled_from([1e-100, 1e-20, 1e-4, 0.1, 1, 777, 1e4, 1e25, 1e100]),
    st.sampled_from([0, 1, -99999, 1e9, -1.2345678e25]),
    st.sampled_from([0, 1, 1e30]),
    st.sampled_from([1, 2]),
)
def test_plots_are_tidy_at_any_scale(points, unit, origin, reach, features):
    points = [(origin + x * unit, (origin + y * unit) * (features - 1)) for x, y in points]
    lines = circle(*points[0], reach * unit), Line((points[0], points[-1]), "move")
    assert_tidy(Plot(XY[:features], numbered(points), lines))


@given(st.integers(1, 90), st.integers(0, 99), st.integers(1, 4), st.sampled_from([0, 1e-20, 1, 1e4, 1e25]))
def test_dendrograms_are_tidy(count, seed, classes, unit):
    assert_tidy(tree(counted(count), seed, classes, unit))


@pytest.mark.parametrize("x, y", [(3, 4), (100, 1), (1e-20, 7e-20), (1e25, 1e24)])
def test_both_axes_have_one_scale(x, y):
    corner, right, up = (dot.at for dot in shapes(Plot(XY, numbered([(0, 0), (x, 0), (0, y)])), Circle))
    assert dist(corner, right) / x == pytest.approx(dist(corner, up) / y)


def test_a_dot_lies_on_the_grid_line_of_its_value():
    scene = Plot(XY, (Dot((-0.5, 1)), Dot((2, 3))), decimal_mark=",")
    x = shapes(scene, Circle)[0].at[0]
    assert [shape.at[0] for shape in shapes(scene, Text) if shape.text == "−0,5"] == [pytest.approx(x)]
    assert any(line.points[0][0] == pytest.approx(x) for line in shapes(scene, Stroke) if line.color == GRID)


def test_what_long_ticks_share_moves_to_the_axis_name():
    assert "x₁ − 1000000000" in printed(SCENES["far"])
    assert "x₁ / 10⁻²⁰" in printed(SCENES["tiny"])


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("features", [1, 2])
def test_a_hand_size_plot_keeps_every_label(seed, features):
    scene = cloud(8, 2, seed, labelled=True, features=features)
    scene = Plot(scene.axes, tuple(Dot(dot.at, dot.label + "a", dot.group, dot.role) for dot in scene.dots))
    assert {dot.label for dot in scene.dots} <= set(printed(scene))


def test_coincident_dots_share_a_label():
    assert "2, 5" in printed(Plot(XY, OBJECTS))


def test_centres_keep_their_labels_in_a_crowd():
    assert {"N₁", "N₂", "N₃"} <= set(printed(cloud(2000, 3, labelled=True)))


def test_sixteen_classes_differ_without_colour():
    def look(group):
        return tuple((getattr(part, "points", None), part.fill == "FFFFFF") for part in marker((0, 0), group))

    assert len({look(group) for group in range(17)}) == 17


def test_clipping_keeps_its_precision_beside_a_far_point():
    assert clipped([(5, 5), (1e30, 1e30)], (0, 0, 10, 20)) == [[(5, 5), (10, pytest.approx(10))]]
    assert clipped([(-5, 5), (-1, 30)], (0, 0, 10, 20)) == []


@pytest.mark.parametrize("seed", range(10))
def test_every_class_is_a_run_of_leaves(seed):
    grown = grow(tree(counted(20), seed, classes_left=1 + seed % 3))
    places = [[grown.order.index(leaf)] for leaf in range(20)]
    for (a, b), seam in zip(grown.children, grown.seams, strict=True):
        assert places[a][-1] + 1 == places[b][0] == seam
        places.append(places[a] + places[b])


@every_scene
def test_svg_is_safe_to_inline_and_repeatable(scene):
    picture = svg(layout(scene))
    assert not any({"id", "class", "style"} & set(node.attrib) for node in ElementTree.fromstring(picture).iter())
    assert picture == svg(layout.__wrapped__(scene))


@pytest.mark.parametrize("name", [*AWKWARD[:8], "张伟", "{0}"])
def test_names_are_literal(name):
    scene = Plot((name, "y"), (Dot((0, 0), name),))
    assert list(ElementTree.fromstring(svg(layout(scene))).itertext()).count(name) == 2
    assert name in words(scene)


def test_indices_need_no_glyphs():
    drawing = layout(Plot(XY, (Dot((0, 0), "N₁₂"),)))
    assert r"\textit{N}\textsubscript{12}" in tikz(drawing, escape)
    assert ">12</tspan>" in svg(drawing)


def test_templates_can_be_overridden(tmp_path):
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures/figure.svg.j2").write_text("mine")
    assert svg(layout(SCENES["tree"]), tmp_path) == "mine"


def test_tikz_compiles_to_the_size_of_the_drawing(program, tmp_path):
    drawings = [layout(scene) for scene in SCENES.values() if len(layout(scene).shapes) < 500]
    pictures = (rf"\sbox0{{{tikz(drawing, escape).strip()}}}\typeout{{size \the\wd0}}\box0" for drawing in drawings)
    preamble = r"\documentclass{article}\usepackage[T2A]{fontenc}\usepackage{tikz}\tracinglostchars=3\begin{document}"
    (tmp_path / "all.tex").write_text("\n".join([preamble, *pictures, r"\end{document}"]), encoding="utf-8")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-2000:]
    widths = [float(size) * 72 / 72.27 for size in re.findall(r"size ([\d.]+)pt", run.stdout)]
    assert widths == pytest.approx([drawing.width for drawing in drawings], abs=0.05)


def test_a_terminal_dendrogram_lines_up_under_wide_names():
    scene = Dendrogram(("张伟", "Bo", "Ann"), (Join(0, 2, 1, "1"), Join(0, 1, 4, "4")), 2, "T = 2")
    assert text(scene).splitlines() == [
        "张伟 ────────────┐          ┊",
        "               1 ├──────────────────────────────┐",
        " Ann ────────────┘          ┊                   │",
        "                            ┊                 4 │",
        "  Bo ───────────────────────────────────────────┘",
        "                            ┊ T = 2",
    ]


@every_scene
def test_only_dendrograms_go_to_the_terminal_and_they_fit(scene):
    typed = text(scene)
    assert typed is None if isinstance(scene, Plot) else max(map(columns, typed.splitlines())) <= 90
