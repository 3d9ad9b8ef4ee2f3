"""What a reward is, and the weighted sum of several (equation 7)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import torch
from torch import Tensor


class Rewrite(NamedTuple):
    """Words as the policy knows them: names are placeholders, and rare words all read the same."""

    source: list[str]
    reference: list[str]
    output: list[str]


class Reward(Protocol):
    def __call__(self, rewrites: Sequence[Rewrite]) -> Tensor:
        """(B,), on the host."""


class WeightedRewards:
    def __init__(self, parts: Mapping[str, tuple[float, Reward]]) -> None:
        self.parts = parts

    @torch.no_grad()
    def __call__(self, rewrites: Sequence[Rewrite]) -> dict[str, Tensor]:
        """The sum as "reward", and each unweighted part by its name. All are (B,)."""
        values = {name: reward(rewrites) for name, (_, reward) in self.parts.items()}
        weighted = [weight * values[name] for name, (weight, _) in self.parts.items()]
        return {"reward": torch.stack(weighted).sum(0), **values}


def zero_if_empty(values: Tensor, rewrites: Sequence[Rewrite]) -> Tensor:
    return values.cpu().masked_fill(torch.tensor([not one.output for one in rewrites]), 0.0)
