"""Corpus SARI (Xu et al., 2016): counts for each line, then a score from their totals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

ORDERS = 4
OPERATIONS = ("add", "keep", "del")

Tokens = Sequence[str]


class SariCounter:
    """One line's source and references, prepared once for any number of outputs.

    `weight` is the number of references that a source n-gram's count is multiplied by.
    """

    def __init__(self, source: Tokens, references: Sequence[Tokens], weight: int) -> None:
        self._orders = [_Order(n, source, references, weight) for n in range(1, ORDERS + 1)]

    def count(self, output: Tokens) -> list[int]:
        """36 numbers: by order, by operation, (by the system, by the references, correct)."""
        return [number for order in self._orders for number in order.count(output)]


class _Order:
    def __init__(self, n: int, source: Tokens, references: Sequence[Tokens], weight: int) -> None:
        self.n, self.weight = n, weight
        self.source = Counter(_ngrams(source, n))
        self.references = Counter(chain.from_iterable(_ngrams(line, n) for line in references))
        shared = self.source.keys() & self.references.keys()
        self.addable = len(self.references) - len(shared)
        self.keepable = sum(min(weight * self.source[g], self.references[g]) for g in shared)
        self.size = weight * self.source.total()

    def count(self, output: Tokens) -> tuple[int, ...]:
        added = well_added = kept = well_kept = 0
        for ngram, in_output in Counter(_ngrams(output, self.n)).items():
            if in_source := self.source.get(ngram):
                keeps = self.weight * min(in_source, in_output)
                kept += keeps
                well_kept += min(keeps, self.references.get(ngram, 0))
            else:
                added += 1
                well_added += ngram in self.references
        # Whatever is not kept is deleted, so the deletion counts follow from the keep counts.
        well_deleted = self.size - kept - self.keepable + well_kept
        return (
            *(added, self.addable, well_added),
            *(kept, self.keepable, well_kept),
            *(self.size - kept, self.size - self.keepable, well_deleted),
        )


def operation_scores(totals: np.ndarray) -> np.ndarray:
    """(samples, 36) totals to (samples, 3) scores of add, keep and delete, from 0 to 100."""
    counts = totals.reshape(-1, ORDERS, len(OPERATIONS), 3)
    by_system, by_references, correct = np.moveaxis(counts, -1, 0)
    f_scores = 2 * correct / np.maximum(by_system + by_references, 1)
    return 100 * f_scores.mean(axis=1)


def sari_scores(totals: np.ndarray) -> np.ndarray:
    return operation_scores(totals).mean(axis=1)


def _ngrams(tokens: Tokens, n: int) -> Iterator[tuple[str, ...]]:
    return zip(*[tokens[start:] for start in range(n)], strict=False)
