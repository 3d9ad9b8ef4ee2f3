"""How much room a table will take in LaTeX, estimated from the widths of Computer Modern."""

import math
from typing import NamedTuple

from dress.reporting.tables.latex_text import printed
from dress.reporting.tables.model import Cell, Table

# In points, for the article class, whose page is the smallest in common use.
PAGE_WIDTH, PAGE_HEIGHT = 345, 542
# In em.
STARS = 0.9
_LEAST_GAP, _MOST_GAP = 0.9, 3.5  # between columns
_COMFORTABLE, _NARROWEST = 18, 9  # for a column that wraps


class Font(NamedTuple):
    """In points. Sizes are absolute, so that the estimates hold in a 12-point document too."""

    size: int
    line: float
    em: float

    @property
    def command(self) -> str:
        return rf"\fontsize{{{self.size}}}{{{self.line:g}}}\selectfont"

    @property
    def page_width(self) -> float:
        return PAGE_WIDTH / self.em


FONTS = (Font(9, 11, 9.25), Font(8, 9.5, 8.5), Font(7, 8.5, 8))


class Layout(NamedTuple):
    font: Font
    wrapped: list[int]  # the columns that share the room which the others leave
    share: float  # the width of each, in em
    starred: set[int]  # the columns that keep room for significance marks
    gap: float
    width: float  # of the whole table

    @property
    def is_cramped(self) -> bool:
        return bool(self.wrapped) and self.share < _NARROWEST


def lay_out(table: Table) -> Layout:
    """With the largest font that will do."""
    rows = [row for block in table.blocks for row in block.rows]
    starred = {index for row in rows for index, cell in enumerate(row) if cell.stars}
    widths = [
        max([*map(width, column.title.split()), *(_cell_width(row[index]) for row in rows)])
        + STARS * (index in starred)
        for index, column in enumerate(table.columns)
    ]
    words = [index for index, column in enumerate(table.columns) if not column.numeric]
    for font in FONTS:
        room = font.page_width - _LEAST_GAP * (len(widths) - 1)
        room -= sum(needed for index, needed in enumerate(widths) if index not in words)
        wide = sorted(words, key=widths.__getitem__)
        while wide and widths[wide[0]] <= room / len(wide):
            room -= widths[wide.pop(0)]
        share = max(room / len(wide), 3) if wide else 0
        if not wide or share >= _COMFORTABLE:
            break
    # A narrow table is spread out, which gives its headings room.
    gaps = len(widths) - 1
    gap = _LEAST_GAP if wide else min(_LEAST_GAP + 0.9 * room / gaps, _MOST_GAP)
    return Layout(font, wide, share, starred, gap, min(sum(widths) + gap * gaps, font.page_width))


def lines(text: str, room: float) -> int:
    """A ragged line leaves some of its width unused."""
    natural = width(text)
    return 1 if natural <= room else math.ceil(natural / max(room - 2.5, room / 2))


def width(text: str) -> float:
    return sum(map(_letter_width, printed(text)))


def _cell_width(cell: Cell) -> float:
    runs = sum(width(run.text) * (1.17 if run.bold else 1) for run in cell.runs)
    return runs + (width(cell.deviation) + 1.2 if cell.deviation else 0)


def _letter_width(letter: str) -> float:
    if letter in "MW—…":
        return 1.05
    if letter.isupper() or letter in "mw%&#@+=<>±×→":
        return 0.78
    if letter in "bdhnpu":
        return 0.56
    return 0.36 if letter in " .,:;!'()[]|ijlftrs" else 0.52
