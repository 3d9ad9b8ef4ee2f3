"""A table as LaTeX floats that fit the page, with no package but booktabs.

The room that text takes is estimated from the widths of Computer Modern.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from dress.reporting.tables.latex_text import escape, printed, unbreakable
from dress.reporting.tables.model import Cell, Column, Table, text

# In points, for the article class, whose page is the smallest in common use.
PAGE_WIDTH, PAGE_HEIGHT = 345, 542
COLUMN_WIDTH = 218  # ACL's, which is narrower than the article class's
# In em.
STARS = 0.9
_LEAST_GAP, _MOST_GAP = 0.9, 3.5  # between columns
_COMFORTABLE, _NARROWEST = 18, 9  # for a column that wraps
_LONGEST_TEXT = 1200  # characters; a row or a note cannot be split between pages


class Font(NamedTuple):
    """In points. Sizes are absolute, so that the estimates hold in a 12-point document too."""

    size: int
    line: float
    em: float

    @property
    def command(self) -> str:
        return rf"\fontsize{{{self.size}}}{{{self.line:g}}}\selectfont"

    def room(self, table: Table) -> float:
        return (COLUMN_WIDTH if table.one_column else PAGE_WIDTH) / self.em


FONTS = (Font(9, 11, 9.25), Font(8, 9.5, 8.5), Font(7, 8.5, 8))
_NOTES = FONTS[-1]


class Layout(NamedTuple):
    font: Font
    wrapped: list[int]  # the columns that share the room which the others leave
    share: float  # the width of each, in em
    starred: set[int]  # the columns that keep room for significance marks
    gap: float
    width: float  # of the whole table
    room: float  # for it

    @property
    def is_cramped(self) -> bool:
        return bool(self.wrapped) and self.share < _NARROWEST


@dataclass
class _Page:
    rows: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    height: float = 0


def fits(table: Table) -> bool:
    layout = _lay_out(_deviations_below(table))
    cells = (row[place] for each in table.blocks for row in each.rows for place in layout.wrapped)
    parts = (part for cell in cells for part in ["System", *unbreakable(cell.text)])
    return all(width(part) <= layout.share for part in parts)


def render(table: Table, name: str) -> str:
    if _lay_out(table).is_cramped:
        table = _deviations_below(table)
    layout = _lay_out(table)
    kinds = "".join(_kind(column, index, layout) for index, column in enumerate(table.columns))
    titles = _row([_title(column) for column in table.columns], [], layout)
    kind, label = "table" if table.one_column else "table*", table.label or f"tab:{name}"
    out = [r"% A fragment to \input. It needs \usepackage{booktabs} and nothing else."]
    for index, page in enumerate(_pages(table, layout)):
        out.append(rf"\begin{{{kind}}}[tp]")
        if index == 0:
            out.append(rf"\caption{{{escape(_clip(table.caption))}}}\label{{{label}}}")
        else:
            out.append(r"\centerline{\tablename~\thetable{} (continued)}")
        out.append(rf"\smallskip\centering{layout.font.command}")
        out.append(rf"\setlength{{\tabcolsep}}{{{layout.gap / 2:.2f}em}}")
        if page.rows:
            out += [rf"\begin{{tabular}}{{@{{}}{kinds}@{{}}}}", r"\toprule"]
            out += [*_groups(table), titles]
            out += [*page.rows, r"\bottomrule", r"\end{tabular}\par"]
        if page.notes:
            out += [rf"\smallskip\raggedright{_NOTES.command}", *page.notes]
        out.append(rf"\end{{{kind}}}")
    return "\n".join(out) + "\n"


def _lay_out(table: Table) -> Layout:
    """With the largest font that will do."""
    rows = [row for block in table.blocks for row in block.rows]
    starred = {index for row in rows for index, cell in enumerate(row) if cell.stars}
    widths = [
        max([*map(width, column.title.split()), *(_cell_width(row[index]) for row in rows)])
        + STARS * (index in starred)
        for index, column in enumerate(table.columns)
    ]
    for title, places in _grouped(table):
        widths[places[-1]] += max(width(title) - sum(widths[place] for place in places), 0)
    words = [index for index, column in enumerate(table.columns) if not column.numeric]
    for font in FONTS:
        room = font.room(table) - _LEAST_GAP * (len(widths) - 1)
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
    whole = min(sum(widths) + gap * gaps, font.room(table))
    return Layout(font, wide, share, starred, gap, whole, font.room(table))


def _grouped(table: Table) -> list[tuple[str, list[int]]]:
    """Each heading over several columns, with their places."""
    groups = groupby(range(len(table.columns)), lambda place: table.columns[place].group)
    return [(title, list(places)) for title, places in groups if title]


def _groups(table: Table) -> list[str]:
    """They start at the second column, and go on to the last."""
    if not (groups := _grouped(table)):
        return []
    titles = (rf"\multicolumn{{{len(at)}}}{{c}}{{{escape(title)}}}" for title, at in groups)
    rules = (rf"\cmidrule(l){{{at[0] + 1}-{at[-1] + 1}}}" for _, at in groups)
    last = "{c@{}}".join(" & ".join(["", *titles]).rsplit("{c}", 1))
    return [last + r" \\", "".join(rules)]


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


def _deviations_below(table: Table) -> Table:
    """Each standard deviation on a line of its own, for tables that are too wide otherwise."""

    def split(row: list[Cell]) -> Iterator[list[Cell]]:
        yield [replace(cell, deviation="") for cell in row]
        if any(cell.deviation for cell in row):
            yield [text(f"±{cell.deviation}" if cell.deviation else "") for cell in row]

    blocks = [
        replace(block, rows=[line for row in block.rows for line in split(row)])
        for block in table.blocks
    ]
    return replace(table, blocks=blocks)


def _pages(table: Table, layout: Layout) -> list[_Page]:
    """A float cannot break, so a long table becomes several."""
    line = layout.font.line
    room = PAGE_HEIGHT - 4 * line
    notes = [_clip(note) for note in table.notes]
    note_heights = [_NOTES.line * lines(note, _NOTES.room(table) - 1) for note in notes]
    pages = [_Page(height=14 * lines(_clip(table.caption), 18 if table.one_column else 28))]
    for block in table.blocks:
        heading, heading_lines = _heading(block.heading, len(table.columns), layout)
        heights = [line * _row_lines(row, layout) for row in block.rows]
        above = line * (heading_lines + 0.6)
        whole = above + sum(heights) + (sum(note_heights) if block is table.blocks[-1] else 0)
        # A block that fits on a page of its own is not split, and the notes stay with the last.
        if pages[-1].rows and room - pages[-1].height < whole <= room:
            pages.append(_Page())
        for index, (row, height) in enumerate(zip(block.rows, heights, strict=True)):
            if pages[-1].rows and pages[-1].height + height + above * (index == 0) > room:
                pages.append(_Page())
            if index == 0 or not pages[-1].rows:
                pages[-1].rows += [r"\midrule", heading] if block.heading else [r"\midrule"]
                pages[-1].height += above
            pages[-1].rows.append(_row(list(map(_cell, row)), row, layout))
            pages[-1].height += height
    for note, height in zip(notes, note_heights, strict=True):
        if pages[-1].height + height > room:
            pages.append(_Page())
        indent = r"\hangindent=1em " if notes[1:] else ""
        pages[-1].notes.append(rf"{indent}{escape(note)}\par")
        pages[-1].height += height
    return pages


def _kind(column: Column, index: int, layout: Layout) -> str:
    if index not in layout.wrapped:
        return "r" if column.numeric else "l"
    count = len(layout.wrapped)
    taken = layout.room - count * layout.share
    return rf"p{{\dimexpr(\linewidth-{taken:.1f}em)/{count}\relax}}"


def _title(column: Column) -> str:
    words = [escape(word) for word in column.title.split()]
    return words[0] if len(words) == 1 else r"\shortstack[r]{\strut " + r"\\".join(words) + "}"


def _heading(heading: str, span: int, layout: Layout) -> tuple[str, int]:
    """It takes no width, or a long one would stretch the last column."""
    heading = _clip(heading, _LONGEST_TEXT // 4)
    width = r"\linewidth" if layout.wrapped else f"{layout.width:.1f}em"
    content = _paragraph(rf"\textbf{{{escape(heading)}}}", width)
    row = rf"\multicolumn{{{span}}}{{@{{}}l@{{}}}}{{\rlap{{{content}}}}} \\"
    return row, lines(heading, layout.width / 1.17)


def _paragraph(content: str, width: str = r"\linewidth") -> str:
    return rf"\parbox[t]{{{width}}}{{\raggedright\strut {content}\strut}}"


def _row(shown: list[str], cells: list[Cell], layout: Layout) -> str:
    for index in layout.wrapped:
        shown[index] = _paragraph(shown[index])
    # Every cell of the column keeps room for the marks, so that the digits stay in line.
    for index in layout.starred:
        stars = f"$^{{{cells[index].stars}}}$" if cells and cells[index].stars else ""
        shown[index] += rf"\makebox[{STARS}em][l]{{{stars}}}"
    return " & ".join(shown) + r" \\"


def _row_lines(row: list[Cell], layout: Layout) -> int:
    return max([1, *(lines(_clip(row[index].text), layout.share) for index in layout.wrapped)])


def _cell(cell: Cell) -> str:
    if cell.value is None:
        return "".join(_runs(cell))
    shown = cell.text.replace("-", "$-$")
    shown = rf"\textbf{{{shown}}}" if cell.runs[0].bold else shown
    return shown + (rf"\,$\pm$\,{cell.deviation}" if cell.deviation else "")


def _runs(cell: Cell) -> Iterator[str]:
    room = _LONGEST_TEXT
    for run in cell.runs:
        shown = escape(_clip(run.text, room))
        yield rf"\textbf{{{shown}}}" if run.bold else shown
        room -= len(printed(run.text))
        if room < 0:
            return


def _clip(content: str, limit: int = _LONGEST_TEXT) -> str:
    size = len(printed(content))
    return content if size <= limit else f"{content[: len(content) * limit // size]} […]"
