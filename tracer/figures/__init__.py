"""Figures: a scene is laid out once, as a drawing, and the drawing is printed as SVG or TikZ."""

from functools import lru_cache

from tracer.documents.scenes import Dendrogram, Scene
from tracer.figures.dendrogram import draw_dendrogram
from tracer.figures.drawing import Drawing, Text
from tracer.figures.number_line import draw_number_line
from tracer.figures.plane import draw_plane
from tracer.figures.printing import svg, tikz
from tracer.figures.terminal import type_dendrogram

__all__ = ["Drawing", "layout", "svg", "text", "tikz", "words"]


@lru_cache(maxsize=64)  # a format asks for a scene's words, then for its drawing
def layout(scene: Scene) -> Drawing:
    """The scene's geometry on the page, in points."""
    if isinstance(scene, Dendrogram):
        return draw_dendrogram(scene)
    return draw_number_line(scene) if len(scene.axes) == 1 else draw_plane(scene)


def text(scene: Scene) -> str | None:
    """A dendrogram in box-drawing characters. Plots have no such form."""
    return type_dendrogram(scene) if isinstance(scene, Dendrogram) else None


def words(scene: Scene) -> str:
    """All the text that the figure prints, for choosing fonts."""
    texts = (shape for shape in layout(scene).shapes if isinstance(shape, Text))
    return " ".join("".join(run for run, _ in shape.runs) for shape in texts)
