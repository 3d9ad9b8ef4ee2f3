"""Training for a network that can only encode, step, reorder and score."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from dress.data.vocabulary import EOS, PAD
from dress.models.batch import Ids, Packed, Padded, pack
from dress.models.policy import Step, Trainable


class Stepped(Trainable):
    def __init__(self, inner: Any, controls: bool) -> None:
        """`inner.step` returns the features (B, F) and the next state."""
        super().__init__(controls=controls)
        self.inner, self.output = inner, _Losses(self)
        with torch.no_grad():
            self.summary_size = self.eval().step(*self.encode([[EOS]]))[0].features.size(1)

    def encode(self, sources: Sequence[Ids]) -> tuple[Tensor, Any]:
        return self.inner.encode(sources)

    def step(self, previous: Tensor, state: Any) -> tuple[Step, Any]:
        features, state = self.inner.step(previous, state)
        return Step(features, features.new_zeros(len(features), 0), features), state

    def reorder(self, state: Any, rows: Tensor) -> Any:
        return self.inner.reorder(state, rows)

    def scores(self, features: Tensor) -> Tensor:
        never = torch.tensor([PAD], device=features.device)
        return self.inner.scores(features).index_fill(1, never, -torch.inf)

    def forward(self, sources: Sequence[Ids], target: Padded) -> tuple[Step, Packed]:
        (previous, state), steps, packed = self.encode(sources), [], pack(target)
        for words in target.ids.unbind(1):
            step, state = self.step(previous, state)
            steps.append(step)
            previous = words
        columns = (torch.stack(column, 1) for column in zip(*steps, strict=True))  # (B, T, ·)
        return Step(*(column[packed.rows, packed.steps] for column in columns)), packed


class _Losses:
    def __init__(self, policy: Stepped) -> None:
        self.policy = policy

    def surprisals(self, features: Tensor, words: Tensor) -> Tensor:
        return nn.functional.cross_entropy(self.policy.scores(features), words, reduction="none")

    def loss(self, features: Tensor, words: Tensor, weights: Tensor | None = None) -> Tensor:
        surprisals = self.surprisals(features, words)  # (N,)
        return surprisals.sum() if weights is None else surprisals @ weights
