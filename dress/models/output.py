"""The softmax over the vocabulary, which is most of a model's arithmetic."""

from typing import Any

import torch
from torch import Tensor, nn

from dress.data.vocabulary import PAD

# Scores for this many (token, word) pairs are held at once: on a CPU, few enough for its cache.
_CHUNK = {"cpu": 2**22, "cuda": 2**27}


class OutputLayer(nn.Linear):
    def log_probabilities(self, features: Tensor) -> Tensor:
        """(N, H) to (N, V). PAD has probability 0."""
        return torch.addmm(self._masked_bias(), features, self.weight.T).log_softmax(-1)

    def loss(self, features: Tensor, words: Tensor, weights: Tensor | None = None) -> Tensor:
        """Σ weight · -log p(word) over N tokens. No gradient goes to `weights`."""
        if weights is None:
            weights = features.new_ones(len(words))
        if not torch.is_grad_enabled():
            return self.surprisals(features, words) @ weights
        return _FusedLoss.apply(features, self.weight, self._masked_bias(), words, weights)

    @torch.no_grad()
    def surprisals(self, features: Tensor, words: Tensor) -> Tensor:
        """-log p(word) of each token. (N,)"""
        return -torch.cat(
            [
                self.log_probabilities(features[part]).gather(1, words[part, None])[:, 0]
                for part in _chunks(features, self.weight)
            ]
        )

    def _masked_bias(self) -> Tensor:
        bias = self.bias.clone()
        bias[PAD] = -torch.inf
        return bias


def _chunks(features: Tensor, weight: Tensor) -> list[slice]:
    rows = max(1, _CHUNK.get(features.device.type, _CHUNK["cpu"]) // len(weight))
    return [slice(start, start + rows) for start in range(0, max(len(features), 1), rows)]


class _FusedLoss(torch.autograd.Function):
    """Takes the gradients while each chunk's probabilities are at hand; (N, V) never exists."""

    @staticmethod
    def forward(
        ctx: Any, features: Tensor, weight: Tensor, bias: Tensor, words: Tensor, weights: Tensor
    ) -> Tensor:
        total = features.new_zeros(())
        d_features = torch.empty_like(features)
        d_weight, d_bias = torch.zeros_like(weight), torch.zeros_like(bias)
        for part in _chunks(features, weight):
            chosen, scale = words[part, None], weights[part, None]  # (n, 1)
            scores = torch.addmm(bias, features[part], weight.T)  # (n, V)
            torch.log_softmax(scores, -1, out=scores)
            total -= (scores.gather(1, chosen) * scale).sum()
            # The loss's slope in the scores is p, less 1 at the right word.
            slope = scores.exp_().scatter_add_(1, chosen, torch.full_like(scale, -1))  # (n, V)
            d_features[part] = (slope @ weight) * scale
            d_weight.addmm_(slope.T, features[part] * scale)
            d_bias.addmv_(slope.T, scale[:, 0])
        ctx.gradients = d_features, d_weight, d_bias
        return total

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor | None, ...]:
        gradients, ctx.gradients = ctx.gradients, None
        return *(gradient.mul_(outer) for gradient in gradients), None, None
