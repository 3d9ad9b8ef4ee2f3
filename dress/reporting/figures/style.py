"""The look and the parts that figures share, and saving them as the same bytes on every run."""

import textwrap
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager, style
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
from matplotlib.path import Path as Polyline

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#E69F00", "#009E73", "#CC79A7"
SKY, RED, GREY = "#56B4E9", "#D55E00", "#999999"
INK = "0.25"
WIDTH = 7.0  # inches: the text of a two-column paper
BAR = 0.72  # of a row

Point = tuple[float, float]

_SETTINGS = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.titley": 1.0,  # finding a place for each title is slow
    "figure.titlesize": 10,  # not bold: each font in each PDF takes a while to embed
    "figure.labelsize": 6.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 3,
    "axes.formatter.useoffset": False,
    "text.parse_math": False,  # a user's $ is a dollar
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "savefig.dpi": 160,
}


def styled() -> AbstractContextManager[None]:
    """Starts from matplotlib's defaults, so that a user's matplotlibrc changes nothing."""
    return style.context(["default", _SETTINGS])


def save(figure: Figure, folder: Path, name: str) -> None:
    figure.savefig(folder / f"{name}.png", metadata={"Software": None})
    # Laying the figure out again for the PDF would double the time.
    figure.set_layout_engine("none")
    unstamped = {"CreationDate": None, "Creator": None, "Producer": None}
    figure.savefig(folder / f"{name}.pdf", metadata=unstamped)


def panels(headings: list[str], heights: list[float], footer: str) -> tuple[Figure, Any]:
    """A new figure and its strips, one under each heading. Heights are in inches."""
    titles = [shown(heading, 80) for heading in headings]
    footer = shown(footer, 140)
    sizes = [h + 0.2 * len(title.split("\n")) for h, title in zip(heights, titles, strict=True)]
    figure = Figure((WIDTH, sum(sizes) + 0.15 * len(footer.split("\n"))), layout="constrained")
    figure.supxlabel(footer, x=0.01, ha="left")
    strips = figure.subfigures(len(titles), squeeze=False, height_ratios=sizes)[:, 0]
    for strip, title in zip(strips, titles, strict=True):
        strip.suptitle(title, x=0.01, ha="left")
    return figure, strips


def rows(strip: SubFigure, names: Sequence[str], count: int) -> list[Axes]:
    """`count` panels side by side, with a row for each name from the top down."""
    grid = list(strip.subplots(1, count, squeeze=False)[0])
    for axes in grid:
        axes.set(yticks=[], ylim=(len(names) - 0.4, -0.6))
    labels = ["\n".join(shown(line, 40, lines=1) for line in name.split("\n")) for name in names]
    grid[0].set_yticks(range(len(names)), labels)
    grid[0].tick_params(axis="y", length=0)
    return grid


def labelled_bars(
    axes: Axes, title: str, values: Sequence[float], labels: Sequence[str], **look: Any
) -> None:
    """Each bar shows its value, so there is no scale."""
    axes.bar_label(axes.barh(range(len(values)), values, BAR, **look), labels, padding=2, size=7)
    axes.set_title(title, loc="left")
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    axes.margins(x=0.3)


def bars_height(count: int) -> float:
    return 0.35 + 0.19 * count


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
    axes.add_patch(FancyArrowPatch(path=Polyline(points), **look))


def shown(text: str, width: int, lines: int = 4) -> str:
    """Wrapped, and with the code of each character that the font lacks, such as [U+4E2D]."""
    known = "".join(
        character if ord(character) in _characters() else f"[U+{ord(character):04X}]"
        for character in " ".join(text.split())
    )
    return textwrap.fill(known, width, max_lines=lines, placeholder=" …")


@cache
def _characters() -> set[int]:
    return set(font_manager.get_font(font_manager.findfont("DejaVu Sans")).get_charmap())
