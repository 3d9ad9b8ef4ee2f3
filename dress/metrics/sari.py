"""Corpus SARI (Xu et al., 2016): counts for each line, then a score from their totals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from dress.metrics.base import Lines, MetricBase, References
from dress.metrics.normalizing import ascii_lower, easse_tokens, tokens_13a

ORDERS = 4
OPERATIONS = ("add", "keep", "del")
PAPER_WEIGHT = 8  # the paper's SARI takes this many references for granted

Tokens = Sequence[str]


class Sari(MetricBase):
    title = "SARI"
    reads_references = True
    variant = "easse"

    def count_systems(
        self, sources: Lines, systems: Sequence[Lines], references: References
    ) -> list[Any]:
        """Line by line, so that each is prepared once for all systems and then let go."""
        is_paper = self.variant == "paper"
        tokens = tokens_13a if is_paper else easse_tokens
        weight = PAPER_WEIGHT if is_paper else len(references)
        if is_paper and _is_lower_case(sources, references):
            systems = [list(map(ascii_lower, outputs)) for outputs in systems]
        rows = []
        for line, source in enumerate(sources):
            wanted = [tokens(file[line]) for file in references]
            counter = SariCounter(source.split() if is_paper else tokens(source), wanted, weight)
            rows.append([counter.count(tokens(outputs[line])) for outputs in systems])
        return list(zip(*rows, strict=True))

    def score(self, totals: Sequence[float]) -> float:
        return float(_operation_scores(totals).mean())

    def parts(self, totals: Sequence[float]) -> dict[str, float]:
        return dict(zip(OPERATIONS, _operation_scores(totals).tolist(), strict=True))

    def signature(self, sources: Lines, references: References) -> dict[str, object]:
        if self.variant != "paper":
            return {"case": "lower", "tok": "13a"}
        case = "ascii-lower-outputs" if _is_lower_case(sources, references) else "mixed"
        return {"weight": PAPER_WEIGHT, "case": case, "tok": "13a", "source-tok": "none"}


def _is_lower_case(sources: Lines, references: References) -> bool:
    """The paper's SARI lowercases nothing, so its authors lowercased outputs for such a set."""
    return all(line == ascii_lower(line) for lines in (sources, *references) for line in lines)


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


def _operation_scores(totals: Sequence[float]) -> np.ndarray:
    """Of add, keep and delete, from 0 to 100."""
    counts = np.array(totals).reshape(ORDERS, len(OPERATIONS), 3)
    by_system, by_references, correct = counts.transpose(2, 0, 1)
    return 100 * (2 * correct / np.maximum(by_system + by_references, 1)).mean(axis=0)


def _ngrams(tokens: Tokens, n: int) -> Iterator[tuple[str, ...]]:
    return zip(*[tokens[start:] for start in range(n)], strict=False)
