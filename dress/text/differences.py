"""What an output kept, deleted, inserted and substituted, word by word."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

Kind = Literal["same", "deleted", "inserted", "substituted"]

_KINDS: dict[str, Kind] = {
    "equal": "same",
    "delete": "deleted",
    "insert": "inserted",
    "replace": "substituted",
}


class Change(NamedTuple):
    kind: Kind
    source: list[str]
    output: list[str]


def word_differences(source_words: Sequence[str], output_words: Sequence[str]) -> list[Change]:
    """Runs of words, in order. Their `source` parts add up to the source; likewise `output`."""
    source, output = list(source_words), list(output_words)
    if source == output:  # a line too long to simplify passes through, and matching is quadratic
        return [Change("same", source, output)] if source else []
    edits = SequenceMatcher(None, source, output, autojunk=False).get_opcodes()
    return [Change(_KINDS[edit], source[a:b], output[c:d]) for edit, a, b, c, d in edits]
