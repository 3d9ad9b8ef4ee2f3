"""Simplicity: SARI in both directions (equation 8)."""

from collections.abc import Sequence

from dress.extensions import Rewrite
from dress.metrics.sentence_sari import sentence_sari


class Simplicity:
    def __init__(self, beta: float) -> None:
        self.beta = beta

    def __call__(self, rewrites: Sequence[Rewrite]) -> list[float]:
        return [self._one(*map(" ".join, rewrite)) for rewrite in rewrites]

    def _one(self, source: str, reference: str, output: str) -> float:
        forward = sentence_sari(source, output, [reference])
        reverse = sentence_sari(source, reference, [output])
        return self.beta * forward + (1 - self.beta) * reverse
