"""An output, as it was written, cut into the pieces that it kept, changed or dropped."""

import re
from typing import NamedTuple

from dress.text.differences import word_differences

_MARKS = re.escape("!\"'(),.:;?[]`{}‘’“”")
_WORD = re.compile(rf"-[LR][RSC]B-|''|``|[^\s{_MARKS}]+|\S")
_SAME_MARK = {"-lrb-": "(", "-rrb-": ")", "''": '"', "``": '"', "“": '"', "”": '"', "’": "'"}


class Piece(NamedTuple):
    kind: str  # same, inserted, substituted or deleted
    output: str
    source: str


def mark_changes(source: str, output: str) -> list[Piece]:
    """Case and the spelling of brackets and quotes are no change. Pieces keep their spaces."""
    source_words, source_cuts = _words(source)
    output_words, output_cuts = _words(output)
    pieces, i, j = [], 0, 0
    for kind, old, new in word_differences(source_words, output_words):
        next_i, next_j = i + len(old), j + len(new)
        written = output[output_cuts[j] : output_cuts[next_j]]
        pieces.append(Piece(kind, written, source[source_cuts[i] : source_cuts[next_i]]))
        i, j = next_i, next_j
    return pieces


def _words(line: str) -> tuple[list[str], list[int]]:
    """Words for comparing, and where to cut the line so that a space goes with the next word."""
    found = list(_WORD.finditer(line))
    words = [word[0].lower() for word in found]
    return [_SAME_MARK.get(word, word) for word in words], [0, *(word.end() for word in found)]
