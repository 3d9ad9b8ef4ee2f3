"""sacreBLEU's corpus BLEU in its two halves: counts for each line, then a score from totals.

The halves are private to sacreBLEU; the tests hold them to its public score.
"""

from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics import BLEU

_BLEU = BLEU(tokenize="none", smooth_method="exp", effective_order=False)


class BleuCounter:
    """One line's tokenised references, prepared once for any number of outputs."""

    def __init__(self, references: Sequence[Sequence[str]]) -> None:
        self._references = _BLEU._extract_reference_info([" ".join(line) for line in references])

    def count(self, output: Sequence[str]) -> list[int]:
        """10 numbers: the two lengths, then the matched and the total n-grams of each order."""
        return _BLEU._compute_segment_statistics(" ".join(output), self._references)


def bleu_scores(totals: np.ndarray) -> np.ndarray:
    """(samples, 10) totals to one score each, from 0 to 100."""
    return np.array([_BLEU._compute_score_from_stats(row).score for row in totals.tolist()])
