"""Simplicity: SARI in both directions (equation 8)."""

from collections.abc import Sequence

import torch
from torch import Tensor

from dress.metrics.sentence_sari import sentence_sari
from dress.rewards.reward import Rewrite


class Simplicity:
    def __init__(self, beta: float) -> None:
        self.beta = beta

    def __call__(self, rewrites: Sequence[Rewrite]) -> Tensor:
        return torch.tensor([self._one(*map(" ".join, rewrite)) for rewrite in rewrites])

    def _one(self, source: str, reference: str, output: str) -> float:
        forward = sentence_sari(source, output, [reference])
        reverse = sentence_sari(source, reference, [output])
        return self.beta * forward + (1 - self.beta) * reverse
