"""A drawing as SVG or TikZ, through the templates in `templates/figures`."""

from collections.abc import Callable
from pathlib import Path

from tracer.documents.jinja import environment
from tracer.figures.drawing import Drawing, Text


def svg(drawing: Drawing, templates: Path | None = None) -> str:
    """A standalone <svg>. It has no ids, classes or styles, so a page may inline any number of them."""
    return environment(templates).get_template("figures/figure.svg.j2").render(drawing=drawing)


def tikz(drawing: Drawing, escape: Callable[[str], str], templates: Path | None = None) -> str:
    """A tikzpicture that needs no TikZ library. `escape` makes text literal in LaTeX."""
    fills = {shape.fill for shape in drawing.shapes if not isinstance(shape, Text)}
    colors = sorted((fills | {shape.color for shape in drawing.shapes}) - {""})
    template = environment(templates).get_template("figures/figure.tex.j2")
    return template.render(drawing=drawing, colors=colors, literal=escape)
