"""From scored pairs of sentences to links: one to one, splits and merges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

import numpy as np

from dress.data.alignment.evidence import Candidates
from dress.data.alignment.overlap import stems


class Link(NamedTuple):
    complex: list[int]
    simple: list[int]
    score: float  # the mean probability of its pairs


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

    def link(self, candidates: Candidates, scores: np.ndarray, threshold: float) -> list[Link]:
        """Takes the surest pairs first. Links come in the order of the simple document."""
        of_complex: dict[int, _Group] = {}
        of_simple: dict[int, _Group] = {}
        for index in np.argsort(-scores, kind="stable")[: np.sum(scores >= threshold)]:
            row, column = int(candidates.complex[index]), int(candidates.simple[index])
            if row in of_complex and column in of_simple:
                continue
            group = of_complex.get(row) or of_simple.get(column) or _Group()
            if not group.scores or self._extends(group, row, column):
                group.complex.add(row)
                group.simple.add(column)
                group.scores.append(float(scores[index]))
                of_complex[row] = of_simple[column] = group
        return [
            Link(sorted(group.complex), sorted(group.simple), round(fmean(group.scores), 4))
            for column, group in sorted(of_simple.items())
            if column == min(group.simple)
        ]

    def _extends(self, group: _Group, row: int, column: int) -> bool:
        """A further part must account for words that the others do not: a repeat is no part."""
        if row in group.complex:
            wholes, parts = group.complex, [self.simple[index] for index in group.simple]
        else:
            wholes, parts = group.simple, [self.complex[index] for index in group.complex]
        return len(wholes) == 1 and bool(
            (self.complex[row] & self.simple[column]).difference(*parts)
        )
