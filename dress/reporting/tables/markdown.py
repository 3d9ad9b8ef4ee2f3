"""A table as Markdown, padded so that it also reads well in a terminal."""

import re
import textwrap
import unicodedata

from dress.reporting.tables.model import Cell, Table

_WIDTH = 100
_WIDEST_PADDING = 60
# An underscore inside a word, and a < before a space, are not markup.
_MARKUP = re.compile(r"[\\`*\[\]$~]|<(?! )|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_SIGNATURE = re.compile(r"([A-Za-z][\w+-]*(?:\|[a-z-]+:[\w.+-]+)+)")


def render(table: Table) -> str:
    titles = [_in_cell(column.full_title) for column in table.columns]
    cells = [row for block in table.blocks for row in block.rows]
    marks = [max(len(_escape(c.stars)) for c in column) for column in zip(*cells, strict=True)]
    blocks = [[list(map(_cell, row, marks)) for row in block.rows] for block in table.blocks]
    rows = [titles, *(row for block in blocks for row in block)]
    widths = [
        min(max(3, *map(_width, column)), _WIDEST_PADDING) for column in zip(*rows, strict=True)
    ]
    rule = [
        "-" * (width - 1) + (":" if column.numeric else "-")
        for column, width in zip(table.columns, widths, strict=True)
    ]

    def line(cells: list[str]) -> str:
        padded = []
        for cell, column, width in zip(cells, table.columns, widths, strict=True):
            padding = " " * (width - _width(cell))
            padded.append(padding + cell if column.numeric else cell + padding)
        return f"| {' | '.join(padded)} |"

    parts = [_escape(table.caption)]
    for block, shown in zip(table.blocks, blocks, strict=True):
        parts += [f"**{_escape(block.heading).strip()}**"] if block.heading else []
        parts.append("\n".join(map(line, [titles, rule, *shown])))
    parts.append("\n".join(map(_note, table.notes)))
    return "\n\n".join(parts).rstrip() + "\n"


def _note(note: str) -> str:
    parts = _SIGNATURE.split(note)
    shown = "".join(f"`{part}`" if index % 2 else _escape(part) for index, part in enumerate(parts))
    lines = textwrap.wrap(shown, _WIDTH - 2, break_long_words=False, break_on_hyphens=False)
    # At the start of a line, these would begin a heading, a quotation or a list.
    lines = [re.sub(r"^(\d+(?=[.)] )|(?=[-+#>=]))", r"\1\\", line) for line in lines]
    return "- " + "\n  ".join(lines)


def _cell(cell: Cell, marks: int) -> str:
    """`marks` is the room that its column keeps for significance marks."""
    runs = (f"**{_in_cell(run.text)}**" if run.bold else _in_cell(run.text) for run in cell.runs)
    deviation = f" ± {cell.deviation}" if cell.deviation else ""
    return "".join(runs) + deviation + _escape(cell.stars).ljust(marks)


def _in_cell(text: str) -> str:
    return _escape(text).replace("|", r"\|")


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text))


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.combining(character) > 0 for character in text)
