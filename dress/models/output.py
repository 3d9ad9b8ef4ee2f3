"""The softmax over the vocabulary, which is most of a model's arithmetic."""

from typing import Any

import torch
from torch import Tensor, nn

from dress.data.vocabulary import PAD

# Scores for this many (token, word) pairs are held at once: on a CPU, few enough for its cache.
_CHUNK = {"cpu": 2**22, "cuda": 2**27}


class OutputLayer(nn.Linear):
    product_dtype: torch.dtype | None = None  # None is the weights' own

    def scores(self, features: Tensor) -> Tensor:
        """(N, H) to (N, V), before the softmax. PAD has probability 0."""
        return _scores(features, self.weight, self._masked_bias())

    def log_probabilities(self, features: Tensor) -> Tensor:
        return self.scores(features).log_softmax(-1)

    def loss(self, features: Tensor, words: Tensor, weights: Tensor | None = None) -> Tensor:
        """Σ weight · -log p(word) over N tokens. No gradient goes to `weights`."""
        if weights is None:
            weights = features.new_ones(len(words))
        if not torch.is_grad_enabled():
            return self.surprisals(features, words) @ weights
        dtype = self.product_dtype or features.dtype
        return _FusedLoss.apply(features, self.weight, self._masked_bias(), words, weights, dtype)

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


def _scores(features: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """With so many more columns than rows, oneDNN's product is a third quicker than MKL's."""
    suits = weight.is_cpu and weight.dtype == torch.float32 and not torch.is_grad_enabled()
    if suits and len(features) and torch.backends.mkldnn.is_available():
        return torch.ops.mkldnn._linear_pointwise(features, weight, bias, "none", [], "")
    return torch.addmm(bias, features, weight.T)


def _chunks(features: Tensor, weight: Tensor) -> list[slice]:
    rows = max(1, _CHUNK.get(features.device.type, _CHUNK["cpu"]) // len(weight))
    return [slice(start, start + rows) for start in range(0, max(len(features), 1), rows)]


class _FusedLoss(torch.autograd.Function):
    """Takes the gradients while each chunk's probabilities are at hand; (N, V) never exists."""

    @staticmethod
    def forward(
        ctx: Any,
        features: Tensor,
        weight: Tensor,
        bias: Tensor,
        words: Tensor,
        weights: Tensor,
        dtype: torch.dtype,
    ) -> Tensor:
        """Only the three large products are in `dtype`; the softmax and all sums stay exact."""
        total = features.new_zeros(())
        d_features = torch.empty_like(features)
        learns = ctx.needs_input_grad[1]
        d_weight, d_bias = (torch.zeros_like(one) if learns else None for one in (weight, bias))
        table, offsets = weight.to(dtype), bias.to(dtype)
        for part in _chunks(features, weight):
            chosen, scale = words[part, None], weights[part, None]  # (n, 1)
            scores = _scores(features[part].to(dtype), table, offsets).to(weight.dtype)
            torch.log_softmax(scores, -1, out=scores)  # (n, V)
            total -= (scores.gather(1, chosen) * scale).sum()
            # The loss's slope in the scores is p, less 1 at the right word.
            slope = scores.exp_().scatter_add_(1, chosen, torch.full_like(scale, -1))  # (n, V)
            if d_bias is not None:
                d_bias.addmv_(slope.T, scale[:, 0])
            slope, scaled = slope.to(dtype), (features[part] * scale).to(dtype)
            d_features[part] = (slope @ table) * scale
            if d_weight is None:
                continue
            if dtype == weight.dtype:
                d_weight.addmm_(slope.T, scaled)
            else:
                d_weight += slope.T @ scaled
        ctx.gradients = d_features, d_weight, d_bias
        return total

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor | None, ...]:
        gradients, ctx.gradients = ctx.gradients, None
        return *(one if one is None else one.mul_(outer) for one in gradients), None, None, None
