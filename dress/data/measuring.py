"""The control values that a pair of sentences has."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from rapidfuzz.distance import Indel

from dress.config.controls import Values
from dress.data.controls import nearest
from dress.text.function_words import FUNCTION_WORDS
from dress.text.sentences import sentence_spans
from dress.text.tokens import detokenize

Tokens = Sequence[str]


class Measurer:
    def __init__(self, corpus: Iterable[Tokens]) -> None:
        """Words are ranked by their frequency in `corpus`."""
        counts = Counter(word.lower() for tokens in corpus for word in tokens if word.isalpha())
        commonest = sorted(counts, key=lambda word: (-counts[word], word))
        self._ranks = {word: rank for rank, word in enumerate(commonest, 1)}

    def __call__(self, source: Tokens, target: Tokens) -> Values:
        before, after = detokenize(source), detokenize(target)
        rarities = self._rarity(source), self._rarity(target)
        exact = {
            "length": len(after) / max(len(before), 1),
            "similarity": Indel.normalized_similarity(before, after),
            "word_rank": rarities[1] / rarities[0] if all(rarities) else 1.0,
            "sentences": len(sentence_spans(after)),
        }
        return Values.model_validate({name: nearest(name, value) for name, value in exact.items()})

    def _rarity(self, tokens: Tokens) -> float:
        """The third quartile of the content words' log ranks, as in Martin et al. (2020)."""
        ranks = [self._ranks.get(word, len(self._ranks) + 1) for word in content_words(tokens)]
        return float(np.quantile([math.log1p(rank) for rank in ranks], 0.75)) if ranks else 0.0


def content_words(tokens: Tokens) -> list[str]:
    words = (token.lower() for token in tokens if token.isalpha())
    return [word for word in words if word not in FUNCTION_WORDS]
