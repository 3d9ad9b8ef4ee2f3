"""CSV and TSV files as spreadsheets save them: any separator, column order or title rows."""

import csv
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from dress.errors import UserError
from dress.text.reading import MAX_LINE_CHARACTERS, read_lines

SEPARATORS = ("\t", ",", ";", "|")
HEADER_WITHIN = 30  # lines

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
# A spreadsheet would have put such a cell in quotes.
_QUOTE_IN_PLAIN_CELL = re.compile(r'(?:(?:"(?:[^"]|"")*+"|[^"\t]*+)\t)*+[^"\t]+"')

Columns = Mapping[str, Sequence[str]]


class MissingColumns(UserError):
    """No row of the file is the header that was asked for."""


class Header(NamedTuple):
    typed: str
    separator: str
    headings: list[str]
    places: dict[str, int]  # of the columns that were asked for


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts in the file, counted from 1
    typed: str  # that line
    header: Header
    values: list[str]

    def __getitem__(self, name: str) -> str:
        """A column that the file or the row lacks reads as empty."""
        place = self.header.places.get(name, len(self.values))
        return self.values[place] if place < len(self.values) else ""

    def __contains__(self, name: str) -> bool:
        return name in self.header.places


def read_table(path: Path | str, columns: Columns, optional: Collection[str] = ()) -> list[Row]:
    """The rows below the header, without blank ones, and with their cells stripped.

    `columns` gives each column's name and the other headings that it may have. Case, spaces and
    punctuation in a heading do not matter, and columns that are not asked for are ignored.
    """
    lines = read_lines(path)
    required = {name for name in columns if name not in optional}
    start, header = _find_header(path, lines, columns, required)
    known = {plain_heading(heading) for name in columns for heading in (name, *columns[name])}
    rows = []
    for line, cells in islice(_records(path, lines, header.separator, start), 1, None):
        # Joined files bring their own headers, and a title may have passed for the first.
        if any(len(c) < 80 and plain_heading(c) in known and c[-1:] != "." for c in cells):
            places = _place_columns(cells, columns)
            if required <= places.keys():
                _refuse_repeats(f"{path}, line {line}", cells, places)
                header = Header(lines[line - 1], header.separator, cells, places)
        if any(cells[len(header.headings) :]):
            raise UserError(
                f"{path}, line {line}: {len(cells)} cells, but the header has "
                f"{len(header.headings)}. Put a cell that holds {header.separator!r} "
                "in double quotes."
            )
        if any(cells) and cells != header.headings:
            rows.append(Row(line, lines[line - 1], header, cells))
    return rows


def read_cells(path: Path | str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row that is not blank, for a file without a header."""
    records = _records(path, read_lines(path), separator, 0)
    return ((line, cells) for line, cells in records if any(cells))


def read_even_rows(path: Path, columns: int) -> list[tuple[int, list[str]]]:
    """As `read_cells`, by the first separator that gives all rows as many cells, `columns` or more.

    Sentences hold commas, so that is tried last. Uneven rows mean that one was cut in two.
    """
    for separator in ("\t", ";", "|", ","):
        with suppress(UserError):
            rows = list(read_cells(path, separator))
            widths = {len(cells) for _, cells in rows}
            # No sentence holds a tab, so there uneven rows are harmless.
            if (separator == "\t" or len(widths) <= 1) and all(
                width >= columns for width in widths
            ):
                return rows
    separator = "," if path.suffix.lower() == ".csv" else "\t"
    rows = list(read_cells(path, separator))
    for line, cells in rows:
        if len(cells) < columns:
            raise UserError(f"{path}, line {line}: no column {columns}, only {len(cells)}.")
    usual = mode(len(cells) for _, cells in rows)
    line, cells = next(row for row in rows if len(row[1]) != usual)
    raise UserError(
        f"{path}, line {line}: {len(cells)} cells, but other rows have {usual}. "
        f"Put a cell that holds {separator!r} in double quotes."
    )


def csv_cell(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet would evaluate it. Not for numbers."""
    risky = text.startswith(("\t", "\r", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if risky else text


def plain_heading(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def _find_header(
    path: Path | str, lines: list[str], columns: Columns, required: set[str]
) -> tuple[int, Header]:
    """The header, after its index in `lines`."""
    if not any(line.strip() for line in lines):
        raise UserError(f"{path} is empty.")
    declared = _DECLARED_SEPARATOR.fullmatch(lines[0])
    nearest: tuple[int, dict[str, int]] = (0, {})
    for index, line in enumerate(lines[:HEADER_WITHIN]):
        for separator in [declared[1]] if declared else SEPARATORS:
            header = [cell.strip() for cell in next(_reader([line.replace("\r", " ")], separator))]
            places = _place_columns(header, columns)
            if places and required <= places.keys():
                _refuse_repeats(f"{path}, line {index + 1}", header, places)
                return index, Header(line, separator, header, places)
            if len(places) > len(nearest[1]):
                nearest = (index, places)
    missing = ", ".join(
        _describe(name, columns[name]) for name in columns if name in required - nearest[1].keys()
    )
    place = f"{path}, line {nearest[0] + 1}: the header" if nearest[1] else str(path)
    raise MissingColumns(f"{place} has no column named {missing}.")


def _place_columns(header: list[str], columns: Columns) -> dict[str, int]:
    headings = [plain_heading(cell) for cell in header]
    places: dict[str, int] = {}
    for name, aliases in columns.items():
        for heading in map(plain_heading, (name, *aliases)):
            if heading in headings and headings.index(heading) not in places.values():
                places[name] = headings.index(heading)
                break
    return places


def _refuse_repeats(place: str, header: list[str], places: dict[str, int]) -> None:
    headings = [plain_heading(cell) for cell in header]
    for index in places.values():
        if headings.count(headings[index]) > 1:
            raise UserError(f"{place}: two columns are named '{header[index]}'. Rename one.")


def _describe(name: str, aliases: Sequence[str]) -> str:
    others = ", ".join(alias for alias in aliases[:4] if alias != name)
    return f"'{name}' (or {others})" if others else f"'{name}'"


def _records(
    path: Path | str, lines: list[str], separator: str, start: int
) -> Iterator[tuple[int, list[str]]]:
    if separator == "\t" and not _is_quoted(lines[start:]):
        for number, line in enumerate(lines[start:], start + 1):
            yield number, [cell.strip() for cell in line.split("\t")]
        return
    reader = _reader(lines[start:], separator, strict=True)
    number = start + 1
    try:
        for cells in reader:
            yield number, [cell.strip() for cell in cells]
            number = start + reader.line_num + 1
    except csv.Error:
        raise UserError(
            f"{path}, line {number}: a cell's double quotes do not match. "
            "Put the whole cell in double quotes, and double those inside it."
        ) from None


def _is_quoted(lines: list[str]) -> bool:
    """Spreadsheets quote the cells of a TSV file; in one that a script wrote, quotes are text."""
    reader = _reader(lines, "\t", strict=True)
    first = width = 0
    try:
        for cells in reader:
            # A stray opening quote swallows tabs, and with them columns or whole lines.
            is_whole = len(cells) == width and reader.line_num == first + 1
            has_swallowed = not is_whole and any("\t" in cell for cell in cells)
            if has_swallowed or _QUOTE_IN_PLAIN_CELL.match(lines[first]):
                return False
            first, width = reader.line_num, len(cells) or width
    except csv.Error:
        return False
    return True


def _reader(lines: list[str], separator: str, strict: bool = False) -> Any:
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    ended = (f"{line}\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
