"""Reading a document as sentences."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from dress.data.alignment.aligner import MAX_SENTENCES, require_within_limit
from dress.text.function_words import FUNCTION_WORDS
from dress.text.reading import iter_lines
from dress.text.sentences import split_sentences

_MOST_WRAPPED_LINES = 200


def read_document(path: Path, *, presplit: bool = False) -> list[str]:
    """With `presplit` each line is a sentence, even a blank one, so indices are line numbers."""
    texts: Iterable[str] = iter_lines(path)
    if not presplit:
        texts = (sentence for block in _unwrapped(texts) for sentence in split_sentences(block))
    sentences = [" ".join(text.split()) for text in islice(texts, MAX_SENTENCES + 1)]
    require_within_limit(len(sentences), str(path))
    return sentences


def _unwrapped(lines: Iterable[str]) -> Iterator[str]:
    """A line break ends a sentence, as after a heading, unless the sentence plainly goes on."""
    block: list[str] = []
    for line in map(str.strip, lines):
        if block and not (_continues(block[-1], line) and len(block) < _MOST_WRAPPED_LINES):
            yield " ".join(block)
            block = []
        block.append(line)
    yield " ".join(block)


def _continues(line: str, following: str) -> bool:
    if not line or not following or line.endswith((".", "!", "?")):
        return False
    return following[0].islower() or line.endswith(",") or line.split()[-1] in FUNCTION_WORDS
