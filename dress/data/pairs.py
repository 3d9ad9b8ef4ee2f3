"""Reading sentence pairs from each layout that a corpus may have."""

import ast
import json
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dress.config.corpora import Columns
from dress.data import misreads
from dress.errors import UserError
from dress.text.reading import iter_lines, read_lines, require_equal_lengths
from dress.text.tabular import MissingColumns, plain_heading, read_cells, read_even_rows, read_table

MAX_REFERENCES = 50

# In order of preference: beside any other, `source` says where a pair came from.
_COMPLEX = ("complex", "original", "normal", "src", "source")
_SIMPLE = ("simple", "target", "tgt", "dst", "simplification", "simplified", "reference", "ref")
_DOCUMENT = ("document", "doc", "article")
_LETTERS = dict(zip("12345678", "abcdefgh", strict=True))
# Such as reference, references, reference_0, ref_b and "Simple 2".
_REFERENCE_KEY = re.compile(rf"({'|'.join(_SIMPLE)})(?:sentence)?(?:s|[a-h]|\d*)")
# A list as JSON, Python or NumPy prints it; the last sets no commas.
_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')"""
_LIST = re.compile(rf"\[ ?(?:{_STRING},? ?)*\]|\((?:{_STRING}, ?)+{_STRING}?\)")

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
        rows = read_rows(paths)
        for path, lines in zip(paths, zip(*rows, strict=True), strict=False):
            if 2 * sum("\t" in line.strip() for line in lines) > len(lines):
                log.warning("%s: tabs are read as spaces. Give a table under 'file'.", path)
        return [Pair(source, tuple(rest)) for source, *rest in rows]
    readers = {"table": _table, "jsonl": _json_lines, "parlai": _parlai}
    pairs = [p for p in readers[layout](paths[0], columns) if p.source or any(p.references)]
    if layout == "table":
        misreads.warn_if_cut_off(paths[0], [pair.references[-1] for pair in pairs])
    return pairs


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
        rows = dict(read_cells(path, "\t"))
        # Without a header, only two columns of sentences leave no doubt.
        if set(map(len, rows.values())) != {2} or any(len(c.split()) < 3 for c in rows[min(rows)]):
            raise UserError(f"{error} Add a header, or set 'columns'.") from None
        log.warning("%s has no header; reading its columns as complex, then simple.", path)
        return (_pair(f"{path}, line {line}", cells) for line, cells in rows.items())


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
        numbered = {name: _headings(_SIMPLE, name[6:]) for name in references[1:]}
        first = [*_headings(_SIMPLE), *numbered["simple0"], *numbered["simple1"]]
        wanted = {source: _headings(_COMPLEX), document: _DOCUMENT, "simple": first, **numbered}
        rows = read_table(path, wanted, optional=[document, *numbered])
    found = {name for row in rows for name in row.header.places}
    texts = [name for name in (source, *references) if name in found]
    misreads.require_whole_rows(path, rows, texts)
    if not columns:
        records = (
            (
                dict(zip(row.header.headings, row.values, strict=False)),
                [row.header.headings[row.header.places[name]] for name in texts if name in row],
            )
            for row in rows[: misreads.SAMPLE]
        )
        misreads.check_choice(path, records, _SIMPLE)
    return (
        _pair(f"{path}, line {row.line}", [row[n] for n in texts if n in row], row[document])
        for row in rows
    )


def _headings(words: Sequence[str], number: str = "") -> list[str]:
    ends = [number, *_LETTERS.get(number, "")]
    return [f"{word}{kind}{end}" for end in ends for word in words for kind in ("", " sentence")]


def _numbered_columns(path: Path, columns: Columns) -> Iterator[Pair]:
    numbers = [int(n) for n in (columns.complex, *columns.simple, columns.document or 1)]
    headings = set(map(plain_heading, _headings(_COMPLEX + _SIMPLE)))
    for line, cells in read_even_rows(path, max(numbers)):
        *texts, document = (cells[number - 1] for number in numbers)
        if all(plain_heading(text) in headings and text[-1] != "." for text in texts[:2]):
            raise UserError(
                f"{path}, line {line} is a header. Remove it, or give 'columns' by their headings."
            )
        yield _pair(f"{path}, line {line}", texts, document if columns.document else "")


def _json_lines(path: Path, columns: Columns | None) -> Iterator[Pair]:
    sample: list[tuple[dict[str, str], list[str]]] = []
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
        record = {plain_heading(key): value for key, value in record.items()}
        document, keys = _json_keys(record, columns)
        yield _json_pair(record, keys, document, place)
        if not columns and len(sample) < misreads.SAMPLE:
            sample.append(({key: _as_text(value) for key, value in record.items()}, keys))
    misreads.check_choice(path, sample, _SIMPLE)


def _as_text(value: Any) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value or "")


def _json_keys(record: dict[str, Any], columns: Columns | None) -> tuple[str, list[str]]:
    """The document's key; then the source's and the references'."""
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
    return document, [source, *references]


def _json_pair(record: dict[str, Any], keys: list[str], document: str, place: str) -> Pair:
    texts = []
    for key in keys:
        if key not in record:
            raise UserError(f"{place}: no key '{key}'. Add it, or set 'columns'.")
        is_many = key != keys[0] and isinstance(record[key], list)
        for value in (record[key] or [""]) if is_many else [record[key]]:
            if not isinstance(value, str | None):
                raise UserError(f"{place}: '{key}' should be text, but is {value!r:.60}.")
            texts.append(value or "")
    return _pair(place, texts, "" if record.get(document) is None else str(record[document]))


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
        yield _pair(f"{path}, line {line}", [fields["text"], fields["labels"]])


def _pair(place: str, texts: Sequence[str], document: str = "") -> Pair:
    """`texts` are the source and its references. A cell may hold line breaks; a sentence not."""
    source, *cells = map(_one_line, texts)
    if source != "[]" and _LIST.fullmatch(source):
        raise UserError(f"{place}: the complex side is a list. Give one sentence, as plain text.")
    references = [_one_line(text) for cell in cells for text in _listed(cell, place)]
    return Pair(source, tuple(references), document.strip())


def _listed(cell: str, place: str) -> list[str]:
    if not _LIST.fullmatch(cell):
        return [cell]
    try:
        strings = re.findall(_STRING, cell)
        return [json.loads(s) if s[0] == '"' else ast.literal_eval(s) for s in strings] or [""]
    except (ValueError, SyntaxError):
        raise UserError(f"{place}: a list that cannot be read. Write it as JSON.") from None


def _one_line(text: str) -> str:
    # JSON can spell a zero, or half of a surrogate pair, which no file can hold.
    return " ".join(text.replace("\0", " ").encode(errors="replace").decode().split())
