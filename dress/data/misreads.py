"""Signs that a file's cells are not the pairs that they seem to be."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean

from dress.errors import UserError
from dress.text.function_words import FUNCTION_WORDS
from dress.text.tabular import Row, plain_heading

SAMPLE = 200  # pairs by which the choice of columns is judged

_ENDING = re.compile(r"[.!?…][\s\"'”’»)\]]*$")

log = logging.getLogger(__name__)


def require_whole_rows(path: Path, rows: Sequence[Row], texts: Collection[str]) -> None:
    """`texts` name the columns of sentences; a row may leave out all but the first two."""
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        places = [row.header.places[name] for name in texts if name in row]
        width, full, separator = len(row.values), len(row.header.headings), row.header.separator
        is_continued = following is not None and width + len(following.values) == full + 1
        if width <= max(places[:2]) or (
            width < full and is_continued and not _ENDING.search(row.values[-1])
        ):
            raise UserError(
                f"{path}, line {row.line}: only {width} of the header's {full} cells. Is the file "
                "cut off, or a sentence broken over two lines? Give each row all its cells."
            )
        for place in places:
            if separator in ",;" and place + 1 < width and _is_one_sentence(row, place):
                raise UserError(
                    f"{path}, line {row.line}: the {separator!r} after {row.values[place][-30:]!r} "
                    "seems to cut a sentence in two. Put that cell in double quotes."
                )


def _is_one_sentence(row: Row, place: int) -> bool:
    """Whether a cell and the next are joined as in prose, in a row whose others are not."""
    first, second = row.values[place : place + 2]
    separator = row.header.separator
    typed = row.typed.replace(f" {separator}", separator)
    if f"{first}{separator} {second}" in typed and first and second:
        if f"{separator} " in row.header.typed:
            return False
        is_mixed = typed.count(separator) > typed.count(f"{separator} ")
        return is_mixed and (second[0].islower() or not _ENDING.search(first))
    is_number = first[-1:].isdigit() and re.match(r"\d{3}(?: [a-z]|\.$)", second)
    return bool(is_number) and f"{first},{second}" in typed


def warn_if_cut_off(path: Path, texts: Sequence[str]) -> None:
    """`texts` are the last sentence of each row."""
    if len(texts) < 2 or _ENDING.search(texts[-1]):
        return
    are_ended = _share_ended(texts[:-1]) > 0.8
    if are_ended and not path.read_bytes().rstrip(b"\0").endswith((b"\n", b"\r")):
        log.warning("%s seems to be cut off: it ends in %r.", path, texts[-1][-30:])


def check_choice(
    path: Path,
    records: Iterable[tuple[Mapping[str, str], Sequence[str]]],
    simple_words: tuple[str, ...],
) -> None:
    """Each record's texts by heading, and the headings that were guessed: complex, then simple."""
    by_choice = defaultdict(list)
    for texts, chosen in records:
        by_choice[tuple(chosen)].append(texts)
    for (source, simple, *more), group in by_choice.items():
        names = dict.fromkeys(name for texts in group for name in (*texts, source, simple))
        columns = {name: [texts.get(name, "") for texts in group] for name in names}
        for other in [name for name in names if name not in (source, simple, *more)]:
            for read, opposite in ((source, simple), (simple, source)):
                if _fits_better(columns[other], columns[read], columns[opposite]):
                    raise UserError(
                        f"{path}: '{read}' holds {columns[read][0][:40]!r}, so the sentences seem "
                        f"to be in '{other}'. Name the complex and the simple side in 'columns'."
                    )
            is_new = any(
                len(texts.get(other, "").split()) > 1
                and not any(texts[other] in texts.get(name, "") for name in (simple, *more))
                for texts in group
            )
            if is_new and plain_heading(other).startswith(simple_words):
                log.warning(
                    "%s: '%s' is not read. If it is a reference, set 'columns'.", path, other
                )


def _fits_better(other: list[str], read: list[str], opposite: list[str]) -> bool:
    """The two sides of a pair are sentences that share words, unlike a label or a citation."""
    if not any(read):
        return False
    own, *rest = (fmean(len(text.split()) for text in each) for each in (read, opposite, other))
    is_label = own <= min(4, min(rest) / 2) and _share_ended(read) < 0.5
    return is_label or (_shared(read, opposite) < 0.05 and _shared(other, opposite) >= 0.2)


def _share_ended(texts: Sequence[str]) -> float:
    return fmean(bool(_ENDING.search(text)) for text in texts)


def _shared(first: list[str], second: list[str]) -> float:
    words = (
        [set(re.findall(r"\w+", text.lower())) - FUNCTION_WORDS for text in pair]
        for pair in zip(first, second, strict=True)
    )
    return fmean(len(a & b) / (len(a | b) or 1) for a, b in words)
