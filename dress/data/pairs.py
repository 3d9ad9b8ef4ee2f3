"""Reading sentence pairs from each layout that a corpus may have."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dress.config.corpora import Columns
from dress.errors import UserError
from dress.text.reading import iter_lines, read_lines, require_equal_lengths
from dress.text.tabular import MissingColumns, plain_heading, read_cells, read_even_rows, read_table

MAX_REFERENCES = 50

# In order of preference: beside any other, `source` says where a pair came from.
_COMPLEX = ("complex", "original", "normal", "src", "source")
_SIMPLE = ("simple", "target", "tgt", "dst", "simplification", "simplified", "reference", "ref")
_DOCUMENT = ("document", "doc", "article")
# Such as reference, references, reference_0 and "Simple 2".
_REFERENCE_KEY = re.compile(rf"({'|'.join(_SIMPLE)})(?:sentence)?(?:s|\d*)")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Pair:
    """Text as its file spells it."""

    source: str
    references: tuple[str, ...]
    document: str = ""
    level: int = 0  # of the simple side; higher is simpler
    tokenized: bool = False
    anonymized: tuple[str, ...] = ()  # a released copy of the source and the reference


def read_pairs(layout: str, paths: Sequence[Path], columns: Columns | None = None) -> list[Pair]:
    if layout == "parallel":
        return [Pair(source, tuple(rest)) for source, *rest in read_rows(paths)]
    readers = {"table": _table, "jsonl": _json_lines, "parlai": _parlai}
    pairs = readers[layout](paths[0], columns)
    return [pair for pair in pairs if pair.source or any(pair.references)]


def read_rows(paths: Sequence[Path]) -> list[tuple[str, ...]]:
    """Line-aligned files side by side. Blank lines after the last text of any file are no rows."""
    files = [read_lines(path) for path in paths]
    last = max((_last_with_text(lines) for lines in files), default=0)
    if any(len(lines) < last for lines in files):
        require_equal_lengths(paths, [len(lines) for lines in files])
    return list(zip(*(lines[:last] for lines in files), strict=True))


def _last_with_text(lines: list[str]) -> int:
    return next((number for number in range(len(lines), 0, -1) if lines[number - 1].strip()), 0)


def _table(path: Path, columns: Columns | None) -> Iterator[Pair]:
    if columns and isinstance(columns.complex, int):
        return _numbered_columns(path, columns)
    try:
        return _named_columns(path, columns)
    except MissingColumns as error:
        if columns:
            raise
        rows = [cells for _, cells in read_cells(path, "\t")]
        # Without a header, only two columns of sentences leave no doubt.
        if {len(cells) for cells in rows} != {2} or any(len(c.split()) < 3 for c in rows[0]):
            raise UserError(f"{error} Add a header, or set 'columns'.") from None
        log.warning("%s has no header; reading its columns as complex, then simple.", path)
        return (_pair(source, [reference]) for source, reference in rows)


def _named_columns(path: Path, columns: Columns | None) -> Iterator[Pair]:
    wanted: dict[str, Sequence[str]]
    if columns:
        source, document = str(columns.complex), str(columns.document or "")
        references = [str(name) for name in columns.simple]
        wanted = dict.fromkeys(filter(None, [source, *references, document]), ())
        rows = read_table(path, wanted)
    else:
        source, document = "complex", "document"
        references = ["simple", *(f"simple{index}" for index in range(MAX_REFERENCES + 1))]
        numbered = {name: [f"{h}{name[6:]}" for h in _headings(_SIMPLE)] for name in references[1:]}
        first = [*_headings(_SIMPLE), *numbered["simple0"], *numbered["simple1"]]
        wanted = {source: _headings(_COMPLEX), document: _DOCUMENT, "simple": first, **numbered}
        rows = read_table(path, wanted, optional=[document, *numbered])
        references = [name for name in references if rows and name in rows[0]]
    return (_pair(row[source], [row[name] for name in references], row[document]) for row in rows)


def _headings(words: Sequence[str]) -> list[str]:
    return [heading for word in words for heading in (word, f"{word} sentence")]


def _numbered_columns(path: Path, columns: Columns) -> Iterator[Pair]:
    numbers = [int(n) for n in (columns.complex, *columns.simple, columns.document or 1)]
    for _, cells in read_even_rows(path, max(numbers)):
        source, *references, document = (cells[number - 1] for number in numbers)
        yield _pair(source, references, document if columns.document else "")


def _json_lines(path: Path, columns: Columns | None) -> Iterator[Pair]:
    for number, line in enumerate(iter_lines(path), 1):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise UserError(f"{place}: not a JSON object. Give one whole object on each line.")
        yield _json_pair(
            {plain_heading(key): value for key, value in record.items()}, columns, place
        )


def _json_pair(record: dict[str, Any], columns: Columns | None, place: str) -> Pair:
    if columns:
        names = [columns.complex, columns.document or "", *columns.simple]
        source, document, *references = (plain_heading(str(name)) for name in names)
    else:
        sources = (key for key in map(plain_heading, _headings(_COMPLEX)) if key in record)
        source = next(sources, "complex")
        document = next((key for key in _DOCUMENT if key in record), "")
        keys = sorted(filter(_REFERENCE_KEY.fullmatch, record), key=lambda key: (len(key), key))
        # Beside a list of references, a single target only repeats one of them.
        lists = [key for key in keys if record[key] and isinstance(record[key], list)]
        references = lists[:1] or _one_family(keys) or ["simple"]
    texts = []
    for key in (source, *references):
        if key not in record:
            raise UserError(f"{place}: no key '{key}'. Add it, or set 'columns'.")
        is_many = key != source and isinstance(record[key], list)
        for value in (record[key] or [""]) if is_many else [record[key]]:
            if not isinstance(value, str | None):
                raise UserError(f"{place}: '{key}' should be text, but is {value!r:.60}.")
            # JSON can spell half of a surrogate pair, which no file can hold.
            texts.append((value or "").replace("\0", " ").encode(errors="replace").decode())
    return _pair(texts[0], texts[1:], "" if record.get(document) is None else str(record[document]))


def _one_family(keys: list[str]) -> list[str]:
    """Beside `simple`, an unnumbered `reference` is more likely a citation than a sentence."""
    families = {key: match[1] for key in keys if (match := _REFERENCE_KEY.fullmatch(key))}
    best = min(families.values(), key=_SIMPLE.index, default="")
    return [key for key in keys if families[key] == best or key[-1].isdigit()]


def _parlai(path: Path, columns: Columns | None) -> Iterator[Pair]:
    for line, cells in read_cells(path, "\t"):
        fields = {name: text for name, _, text in (cell.partition(":") for cell in cells)}
        if not {"text", "labels"} <= fields.keys():
            raise UserError(f"{path}, line {line}: needs the fields 'text:' and 'labels:'.")
        yield _pair(fields["text"], [fields["labels"]])


def _pair(source: str, references: Sequence[str], document: str = "") -> Pair:
    """A cell may hold line breaks; a sentence may not."""
    source, *rest = (" ".join(text.split()) for text in (source, *references))
    return Pair(source, tuple(rest), document.strip())
