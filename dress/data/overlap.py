"""Finding sentences that repeat each other, or nearly repeat evaluation data."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_BRACKET_NAME = re.compile(r"-[lr][rsc]b-")


def words(text: str) -> list[str]:
    """In lower case and without punctuation, alike for raw and tokenised text."""
    text = _BRACKET_NAME.sub(" ", text.lower()).replace(" n't", "n't")
    return _WORD.findall(text)


def fingerprint(text: str) -> str:
    """Equal for sentences that differ only in case, spaces and punctuation."""
    return "".join(words(text)).replace("-", "")


class OverlapIndex:
    """Answers whether a sentence's words have a Jaccard of `threshold` with any indexed one's.

    Two sets that are so alike share one of their few rarest words (prefix filtering; Bayardo, Ma
    and Srikant 2007). So only those are indexed, and a query meets few candidates.
    """

    def __init__(self, sentences: Iterable[str], threshold: float) -> None:
        self._threshold = threshold - 1e-9  # 0.8 * 5 must not round up to 5
        sets = {frozenset(words(sentence)) for sentence in sentences}
        counts = Counter(word for word_set in sets for word in word_set)
        self._ranks = {
            word: rank for rank, word in enumerate(sorted(counts, key=counts.__getitem__))
        }
        self._by_word: dict[str, list[frozenset[str]]] = defaultdict(list)
        for word_set in sets:
            for word in self._rarest(word_set):
                self._by_word[word].append(word_set)

    def overlaps(self, sentence: str) -> bool:
        query = frozenset(words(sentence))
        fewest, most = len(query) * self._threshold, len(query) / self._threshold
        for word in self._rarest(query):
            for other in self._by_word.get(word, ()):
                if fewest <= len(other) <= most:
                    shared = len(query & other)
                    if shared >= self._threshold * (len(query) + len(other) - shared):
                        return True
        return False

    def _rarest(self, word_set: frozenset[str]) -> list[str]:
        count = len(word_set) - math.ceil(self._threshold * len(word_set)) + 1
        return sorted(word_set, key=lambda word: self._ranks.get(word, -1))[:count]
