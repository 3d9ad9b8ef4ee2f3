"""How much wording two sentences, or two documents, share."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from dress.text.function_words import FUNCTION_WORDS

_WORD = re.compile(r"\w+")
_STEM_LETTERS = 5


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
