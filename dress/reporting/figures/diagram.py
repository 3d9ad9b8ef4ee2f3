"""Boxes and arrows."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
from matplotlib.path import Path

from dress.reporting.figures.style import WIDTH

Point = tuple[float, float]
INK = "0.25"


def canvas(height: float) -> tuple[Figure, Axes]:
    """Coordinates are inches from the lower left corner."""
    figure = Figure((WIDTH, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(0, height))
    axes.set_axis_off()
    return figure, axes


def box(axes: Axes, centre: Point, size: Point, colour: str, text: str = "", **look: Any) -> None:
    (x, y), (width, height) = centre, size
    red, green, blue = (0.8 + 0.2 * part for part in to_rgb(colour))
    corner, shape = (x - width / 2, y - height / 2), "round,pad=0,rounding_size=0.05"
    axes.add_patch(FancyBboxPatch(corner, width, height, shape, fc=(red, green, blue), ec=colour))
    axes.text(x, y, text, ha="center", va="center", **look)


def arrow(axes: Axes, *points: Point, **look: Any) -> None:
    look = {"color": INK, "linewidth": 0.8, "arrowstyle": "-|>", "mutation_scale": 7, **look}
    axes.add_patch(FancyArrowPatch(path=Path(points), **look))
