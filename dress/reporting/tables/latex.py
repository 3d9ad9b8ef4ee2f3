"""A table as LaTeX floats that fit the page, with no package but booktabs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from dress.reporting.tables.latex_text import escape, printed
from dress.reporting.tables.model import Cell, Column, Table, text

# Sizes are estimated for the article class, whose page is the smallest in common use.
_WIDTH, _HEIGHT = 345, 520  # points
_FONTS = {"small": (9.25, 11), "footnotesize": (8.5, 9.5), "scriptsize": (8, 8)}  # em, line
_NOTE_FONT = "scriptsize"
_GAP = 0.9  # between columns, in em
_NARROWEST = 9  # a wrapped column, in em
_LONGEST_TEXT = 1200  # characters; a row or a note cannot be split between pages


@dataclass
class _Page:
    rows: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    height: float = 0


def render(table: Table, name: str) -> str:
    font, wrapped = _fit(table)
    if any(width < _NARROWEST for width in wrapped.values()):
        table = _deviations_below(table)
        font, wrapped = _fit(table)
    kinds = [
        rf"p{{{wrapped[index]:.1f}em}}" if index in wrapped else "r" if column.numeric else "l"
        for index, column in enumerate(table.columns)
    ]
    titles = [_title(column) for column in table.columns]
    lines = [r"% A fragment to \input. It needs \usepackage{booktabs} and nothing else."]
    for index, page in enumerate(_pages(table, font, wrapped)):
        lines.append(r"\begin{table*}[tp]")
        if index == 0:
            lines.append(rf"\caption{{{escape(table.caption)}}}\label{{tab:{name}}}")
        else:
            lines.append(r"\centerline{\tablename~\thetable{} (continued)}")
        lines.append(rf"\smallskip\centering\{font}\setlength{{\tabcolsep}}{{{_GAP / 2}em}}")
        if page.rows:
            lines += [rf"\begin{{tabular}}{{@{{}}{''.join(kinds)}@{{}}}}", r"\toprule"]
            lines += [_row(titles, wrapped), *page.rows, r"\bottomrule", r"\end{tabular}\par"]
        if page.notes:
            lines += [rf"\smallskip\raggedright\{_NOTE_FONT}", *page.notes]
        lines.append(r"\end{table*}")
    return "\n".join(lines) + "\n"


def _fit(table: Table) -> tuple[str, dict[int, float]]:
    """The largest font that will do, and the width in em of each column that must wrap."""
    rows = [row for block in table.blocks for row in block.rows]
    widths = [
        max([*map(_width, column.title.split()), *(_cell_width(row[index]) for row in rows)])
        for index, column in enumerate(table.columns)
    ]
    words = [index for index, column in enumerate(table.columns) if not column.numeric]
    for font, (em, _) in _FONTS.items():
        room = _WIDTH / em - _GAP * (len(widths) - 1)
        room -= sum(width for index, width in enumerate(widths) if index not in words)
        # Narrow columns keep their width, and the wide ones share what is left.
        wide = sorted(words, key=lambda index: widths[index])
        while wide and widths[wide[0]] <= room / len(wide):
            room -= widths[wide.pop(0)]
        wrapped = {index: max(room / len(wide), 3) for index in wide}
        if all(width >= min(widths[index], 2 * _NARROWEST) for index, width in wrapped.items()):
            return font, wrapped
    return font, wrapped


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


def _title(column: Column) -> str:
    words = [escape(word) for word in column.title.split()]
    return words[0] if len(words) == 1 else r"\shortstack[r]{\strut " + r"\\".join(words) + "}"


def _pages(table: Table, font: str, wrapped: dict[int, float]) -> list[_Page]:
    line = _FONTS[font][1]
    pages = [_Page(height=12 * _lines(table.caption, _WIDTH / 10))]
    room = _HEIGHT - 4 * line
    for block in table.blocks:
        heading, heading_lines = _heading(block.heading, len(table.columns), font)
        heights = [line * _row_lines(row, wrapped) for row in block.rows]
        above = line * (heading_lines + 0.6)
        # A block that would fit on a page of its own is not split.
        if pages[-1].rows and room - pages[-1].height < above + sum(heights) <= room:
            pages.append(_Page())
        for index, (row, height) in enumerate(zip(block.rows, heights, strict=True)):
            if pages[-1].rows and pages[-1].height + height + above * (index == 0) > room:
                pages.append(_Page())
            if index == 0 or not pages[-1].rows:
                pages[-1].rows += [r"\midrule", heading]
                pages[-1].height += above
            pages[-1].rows.append(_row([_cell(cell) for cell in row], wrapped))
            pages[-1].height += height
    em, line = _FONTS[_NOTE_FONT]
    for note in map(_clip, table.notes):
        height = line * _lines(note, _WIDTH / em)
        if pages[-1].height + height > room:
            pages.append(_Page())
        pages[-1].notes.append(rf"\hangindent=1em {escape(note)}\par")
        pages[-1].height += height
    return pages


def _heading(heading: str, span: int, font: str) -> tuple[str, int]:
    heading, room = _clip(heading), _WIDTH / _FONTS[font][0]
    lines = _lines(heading, room / 1.15)
    kind = "l" if lines == 1 else rf"p{{{room:.1f}em}}"
    content = rf"\raggedright\textbf{{{escape(heading)}}}"
    return rf"\multicolumn{{{span}}}{{@{{}}{kind}@{{}}}}{{{content}}} \\", lines


def _row(cells: list[str], wrapped: dict[int, float]) -> str:
    # \raggedright redefines \\, so it is kept inside a group.
    shown = [
        rf"{{\raggedright\strut {cell}\strut\par}}\vskip-\baselineskip\strut"
        if index in wrapped
        else cell
        for index, cell in enumerate(cells)
    ]
    return " & ".join(shown) + r" \\"


def _cell(cell: Cell) -> str:
    if cell.value is None:
        return "".join(_runs(cell))
    shown = cell.text.replace("-", "$-$")
    if cell.deviation:
        shown += rf"\,$\pm$\,{cell.deviation}"
    return shown + (rf"\rlap{{$^{{{cell.stars}}}$}}" if cell.stars else "")


def _runs(cell: Cell) -> Iterator[str]:
    room = _LONGEST_TEXT
    for run in cell.runs:
        shown = escape(_clip(run.text, room))
        yield rf"\textbf{{{shown}}}" if run.bold else shown
        room -= len(printed(run.text))
        if room < 0:
            return


def _clip(text: str, limit: int = _LONGEST_TEXT) -> str:
    size = len(printed(text))
    return text if size <= limit else f"{text[: len(text) * limit // size]} […]"


def _row_lines(row: list[Cell], wrapped: dict[int, float]) -> int:
    return max([1, *(_lines(_clip(row[index].text), width) for index, width in wrapped.items())])


def _lines(text: str, width: float) -> int:
    # A ragged line leaves some of its width unused.
    natural = _width(text)
    return 1 if natural <= width else math.ceil(natural / max(width - 2.5, width / 2))


def _cell_width(cell: Cell) -> float:
    runs = sum(_width(run.text) * (1.15 if run.bold else 1) for run in cell.runs)
    return runs + (_width(cell.deviation) + 1.2 if cell.deviation else 0)


def _width(text: str) -> float:
    """In em, from the rough widths of Computer Modern's letters."""
    return sum(map(_letter_width, printed(text)))


def _letter_width(letter: str) -> float:
    if letter in "MW—…":
        return 1.05
    if letter.isupper() or letter in "mw%&#@+=<>±×→":
        return 0.78
    return 0.36 if letter in " .,:;!'()[]|ijlftrs" else 0.53
