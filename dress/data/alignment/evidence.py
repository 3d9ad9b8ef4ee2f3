"""The likeliest partners of each simple sentence, and the wording that each such pair shares.

Shapes: C complex sentences, S simple sentences, N candidate pairs.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dress.text.function_words import FUNCTION_WORDS

CANDIDATES = 3  # for each simple sentence
_REACH = 2  # sentences on either side that count as context
_LEAST_SIMILARITY = 0.1  # or context alone could link two unrelated sentences

_WORD = re.compile(r"\w+")
_STEM_LETTERS = 5


class Candidates(NamedTuple):
    complex: np.ndarray  # (N,)
    simple: np.ndarray  # (N,)
    evidence: dict[str, np.ndarray]  # (N,) each


def find_candidates(
    complex_sentences: Sequence[str], simple_sentences: Sequence[str], meaning: np.ndarray | None
) -> Candidates:
    """`meaning` is the (C, S) similarity of sentence embeddings, if those are used."""
    sentences, count = [*complex_sentences, *simple_sentences], len(complex_sentences)
    content = Terms(map(stems, sentences), count)
    measures = {  # (C, S) each
        "characters": Terms(map(trigrams, sentences), count).cosines(),
        "stems": content.cosines(),
        "coverage": content.coverage(),
    }
    if meaning is not None:
        measures["meaning"] = meaning
    similarity = sum(measures.values(), np.zeros(1)) / len(measures)  # (C, S)

    ranked = np.argsort(-similarity, axis=0, kind="stable")[:CANDIDATES]  # (CANDIDATES, S)
    rows, columns = ranked.ravel(), np.tile(np.arange(len(simple_sentences)), len(ranked))
    is_related = similarity[rows, columns] > _LEAST_SIMILARITY
    at = rows, columns = rows[is_related], columns[is_related]

    def nearby(matrix: np.ndarray, steps: Iterable[tuple[int, int]]) -> np.ndarray:
        padded = np.pad(matrix, _REACH)
        return np.max([padded[rows + _REACH + a, columns + _REACH + b] for a, b in steps], axis=0)

    best = np.where(similarity == similarity.max(0), similarity, 0)  # (C, S)
    onward = [(a, b) for a in range(_REACH + 1) for b in range(1, _REACH + 1)]
    lengths = np.log1p([len(words(sentence)) for sentence in sentences])
    evidence = {name: matrix[at] for name, matrix in measures.items()} | {
        "shared weight": np.log1p(content.shared()[at]),
        "word pairs": Terms(map(word_pairs, sentences), count).coverage()[at],
        "complex rival": _best_other(similarity)[at],
        "simple rival": _best_other(similarity.T).T[at],
        "diagonal": nearby(similarity, [(-1, -1), (1, 1)]),
        "split": nearby(similarity, [(0, -1), (0, 1)]),
        "links before": nearby(best, [(-a, -b) for a, b in onward]),
        "links after": nearby(best, onward),
        "both first": ((rows == 0) & (columns == 0)).astype(float),
        "complex length": lengths[rows],
        "simple length": lengths[count + columns],
        "constant": np.ones(len(rows)),
    }
    return Candidates(rows, columns, evidence)


def _best_other(similarity: np.ndarray) -> np.ndarray:
    """For each cell, the highest value among the other cells of its column."""
    ordered = np.sort(np.pad(similarity, [(0, 1), (0, 0)]), axis=0)
    return np.where(similarity < ordered[-1], ordered[-1], ordered[-2])


def fold(sentence: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", sentence).lower().split())


def words(sentence: str) -> list[str]:
    return _WORD.findall(fold(sentence))


def stems(sentence: str) -> list[str]:
    """The content words, each once, cut short so that most inflections fall away."""
    content = (word for word in words(sentence) if word not in FUNCTION_WORDS)
    return list(dict.fromkeys(word[:_STEM_LETTERS] for word in content))


def word_pairs(sentence: str) -> list[tuple[str, str]]:
    return list(dict.fromkeys(pairwise(words(sentence))))


def trigrams(sentence: str) -> list[str]:
    text = fold(sentence)
    return [text[start : start + 3] for start in range(len(text) - 2)]


class Terms:
    """The terms of C complex and S simple sentences, weighted by how rare they are in the two."""

    def __init__(self, bags: Iterable[Sequence[Hashable]], complex_count: int) -> None:
        columns: dict[Hashable, int] = {}
        indices, row_ends = [], [0]
        for bag in bags:
            indices += [columns.setdefault(term, len(columns)) for term in bag]
            row_ends.append(len(indices))
        shape = len(row_ends) - 1, max(len(columns), 1)
        counts = sparse.csr_array((np.ones(len(indices)), indices, row_ends), shape=shape)
        counts.sum_duplicates()
        frequency = np.bincount(counts.indices, minlength=shape[1])
        weights = counts.multiply(np.log((1 + shape[0]) / (1 + frequency)) + 1).tocsr()
        self.complex, self.simple = weights[:complex_count], weights[complex_count:]

    def cosines(self) -> np.ndarray:  # (C, S)
        lengths = [np.sqrt(side.power(2).sum(1)).clip(1e-9) for side in (self.complex, self.simple)]
        return (self.complex @ self.simple.T).toarray() / np.outer(*lengths)

    def shared(self) -> np.ndarray:  # (C, S)
        """The weight of the simple sentence's terms that the complex one has too."""
        return (self.complex.sign() @ self.simple.T).toarray()

    def coverage(self) -> np.ndarray:  # (C, S)
        return self.shared() / self.simple.sum(1).clip(1e-9)


def document_similarity(first: Iterable[str], second: Iterable[str]) -> float:
    """The cosine of two documents' content words, each counted once per sentence."""
    a, b = (Counter(stem for text in side for stem in stems(text)) for side in (first, second))
    lengths = math.hypot(*a.values()) * math.hypot(*b.values())
    return sum(count * b[stem] for stem, count in a.items()) / lengths if lengths else 0.0
