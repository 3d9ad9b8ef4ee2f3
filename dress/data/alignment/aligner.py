"""Reading two documents, and finding which simple sentences rewrite which complex ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from dress.config.alignment import Align
from dress.data.alignment.embeddings import load_embedder
from dress.data.alignment.evidence import find_candidates
from dress.data.alignment.linking import WITH_EMBEDDINGS, WORDING_ONLY, Link, Linker, probabilities
from dress.errors import UserError
from dress.text.function_words import FUNCTION_WORDS
from dress.text.reading import iter_lines
from dress.text.sentences import split_sentences

MAX_SENTENCES = 3000  # time and memory grow with the product of the two lengths

_MOST_WRAPPED_LINES = 200


def align(
    complex_sentences: Sequence[str],
    simple_sentences: Sequence[str],
    settings: Align,
    device: str = "auto",
) -> list[Link]:
    """Links in the order of the simple document. A sentence without a partner is in none."""
    _require_within_limit(len(complex_sentences), "The complex document")
    _require_within_limit(len(simple_sentences), "The simple document")
    if not complex_sentences or not simple_sentences:
        return []
    meaning, weights = None, WORDING_ONLY
    if settings.embeddings:
        embedder = load_embedder(settings.embeddings, device)
        meaning, weights = embedder.similarity(complex_sentences, simple_sentences), WITH_EMBEDDINGS
    candidates = find_candidates(complex_sentences, simple_sentences, meaning)
    scores = probabilities(candidates, weights)
    return Linker(complex_sentences, simple_sentences).link(candidates, scores, settings.threshold)


def _require_within_limit(sentences: int, document: str) -> None:
    if sentences > MAX_SENTENCES:
        raise UserError(
            f"{document} has more than {MAX_SENTENCES:,} sentences, the limit for aligning. "
            "Divide both documents, for example by chapter."
        )


def read_document(path: Path, *, presplit: bool = False) -> list[str]:
    """With `presplit` each line is a sentence, even a blank one, so indices are line numbers."""
    texts: Iterable[str] = iter_lines(path)
    if not presplit:
        texts = (sentence for block in _unwrapped(texts) for sentence in split_sentences(block))
    sentences = [" ".join(text.split()) for text in islice(texts, MAX_SENTENCES + 1)]
    _require_within_limit(len(sentences), str(path))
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
