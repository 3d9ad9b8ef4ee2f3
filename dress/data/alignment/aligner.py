"""Which sentences of a simple document rewrite which of a complex one: singly, split or merged."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from dress.config.alignment import Align
from dress.data.alignment.embeddings import load_embedder
from dress.data.alignment.evidence import Candidates, find_candidates, stems
from dress.errors import UserError
from dress.text.function_words import FUNCTION_WORDS
from dress.text.reading import iter_lines
from dress.text.sentences import split_sentences

MAX_SENTENCES = 3000  # time and memory grow with the product of the two lengths
_MOST_WRAPPED_LINES = 200

# The logistic model that scores a pair, fitted to Wiki-Manual (Jiang et al., 2020): by wording
# alone, and with --embeddings sentence-transformers/all-MiniLM-L6-v2.
# `python benchmarks/alignment.py --weights` prints either column.
_WEIGHTS = {
    "characters": (5.985, 3.758),
    "stems": (2.444, 2.294),
    "coverage": (2.063, 1.8),
    "meaning": (0.0, 7.626),
    "shared weight": (0.933, 0.751),
    "word pairs": (2.41, 2.438),
    "complex rival": (-5.793, -7.524),
    "simple rival": (-1.119, -1.354),
    "diagonal": (1.721, 1.048),
    "split": (0.63, 0.621),
    "links before": (1.324, 1.471),
    "links after": (0.882, 1.123),
    "both first": (3.89, 3.674),
    "complex length": (-0.907, -0.69),
    "simple length": (-1.015, -0.973),
    "constant": (-0.981, -4.186),
}
WORDING_ONLY = {name: pair[0] for name, pair in _WEIGHTS.items() if name != "meaning"}
WITH_EMBEDDINGS = {name: pair[1] for name, pair in _WEIGHTS.items()}

_HEADING_WORDS = 5
# What a neighbour must add of a simple sentence's content words to be merged in.
_MERGE_WORDS, _MERGE_SHARE = 3, 0.25


class Link(NamedTuple):
    complex: list[int]
    simple: list[int]
    score: float  # the mean probability of the pairs that were scored for it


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


@dataclass
class _Group:
    complex: set[int] = field(default_factory=set)
    simple: set[int] = field(default_factory=set)
    scores: list[float] = field(default_factory=list)


def probabilities(candidates: Candidates, weights: Mapping[str, float]) -> np.ndarray:
    logits = np.sum([weights[name] * values for name, values in candidates.evidence.items()], 0)
    return 1 / (1 + np.exp(-logits))


class Linker:
    """A sentence is in one link at most, and one side of a link is a single sentence."""

    def __init__(self, complex_sentences: Sequence[str], simple_sentences: Sequence[str]) -> None:
        self.complex = [set(stems(sentence)) for sentence in complex_sentences]
        self.simple = [set(stems(sentence)) for sentence in simple_sentences]
        self.texts = complex_sentences, simple_sentences

    def link(self, candidates: Candidates, scores: np.ndarray, threshold: float) -> list[Link]:
        """Takes the surest pairs first. Links come in the order of the simple document."""
        of_complex: dict[int, _Group] = {}
        of_simple: dict[int, _Group] = {}
        for index in np.argsort(-scores, kind="stable")[: np.sum(scores >= threshold)]:
            row, column = int(candidates.complex[index]), int(candidates.simple[index])
            is_taken = row in of_complex and column in of_simple
            if is_taken or self._is_heading_and_sentence(row, column):
                continue
            group = of_complex.get(row) or of_simple.get(column) or _Group()
            if not group.scores or self._extends(group, row, column):
                group.complex.add(row)
                group.simple.add(column)
                group.scores.append(float(scores[index]))
                of_complex[row] = of_simple[column] = group
        groups = [group for j, group in sorted(of_simple.items()) if j == min(group.simple)]
        self._merge_neighbours(groups, set(range(len(self.complex))) - of_complex.keys())
        return [
            Link(sorted(g.complex), sorted(g.simple), round(fmean(g.scores), 4)) for g in groups
        ]

    def _extends(self, group: _Group, row: int, column: int) -> bool:
        """A further part must account for words that the others do not: a repeat is no part."""
        is_split = row in group.complex
        whole = group.complex if is_split else group.simple
        return len(whole) == 1 and bool(self._new_words(group, row, column))

    def _new_words(self, group: _Group, row: int, column: int) -> set[str]:
        explained = (self.complex[i] & self.simple[j] for i in group.complex for j in group.simple)
        return (self.complex[row] & self.simple[column]).difference(*explained)

    def _merge_neighbours(self, groups: list[_Group], free_rows: set[int]) -> None:
        """Merges are too rare in Wiki-Manual for the weights to have learnt them."""
        for group in groups:
            column, *further_columns = group.simple
            needed = max(_MERGE_WORDS, _MERGE_SHARE * len(self.simple[column]))
            for row in () if further_columns else (min(group.complex) - 1, max(group.complex) + 1):
                is_free = row in free_rows and not self._is_heading_and_sentence(row, column)
                if is_free and len(self._new_words(group, row, column)) >= needed:
                    group.complex.add(row)
                    free_rows.remove(row)

    def _is_heading_and_sentence(self, row: int, column: int) -> bool:
        pair = self.texts[0][row], self.texts[1][column]
        unfinished = [text for text in pair if text[-1:].isalnum()]
        return len(unfinished) == 1 and len(unfinished[0].split()) <= _HEADING_WORDS
