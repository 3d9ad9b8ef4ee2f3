"""The softmax over the vocabulary, which is most of a model's arithmetic."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from dress.data.vocabulary import PAD
from dress.models.products import outer_sum, product
from dress.models.rounding import Rounding

# Scores for this many (token, word) pairs are held at once: on a CPU, few enough for its cache.
_CHUNK = {"cpu": 2**22, "cuda": 2**27}


class OutputLayer(nn.Linear, Rounding):
    def scores(self, features: Tensor) -> Tensor:
        """(N, H) to (N, V), before the softmax. PAD has probability 0."""
        return product(features, self.weight, self.masked_bias())

    def only(self, words: Tensor) -> "OutputPart":
        return OutputPart(self.weight.detach()[words], self.masked_bias().detach()[words])

    def log_probabilities(self, features: Tensor) -> Tensor:
        return self.scores(features).log_softmax(-1)

    def loss(self, features: Tensor, words: Tensor, weights: Tensor | None = None) -> Tensor:
        """Σ weight · -log p(word) over N tokens. No gradient goes to `weights`."""
        if weights is None:
            weights = features.new_ones(len(words))
        if not torch.is_grad_enabled():
            return self.surprisals(features, words) @ weights
        dtype = self.product_dtype or features.dtype
        return _FusedLoss.apply(features, self.weight, self.masked_bias(), words, weights, dtype)

    @torch.no_grad()
    def surprisals(self, features: Tensor, words: Tensor) -> Tensor:
        """-log p(word) of each token. (N,)"""
        return -torch.cat(
            [
                self.log_probabilities(features[part]).gather(1, words[part, None])[:, 0]
                for part in _chunks(features, self.weight)
            ]
        )

    def masked_bias(self) -> Tensor:
        bias = self.bias.clone()
        bias[PAD] = -torch.inf
        return bias


class OutputPart(NamedTuple):
    """The softmax over some of the words, for search."""

    weight: Tensor
    bias: Tensor

    def scores(self, features: Tensor) -> Tensor:
        return product(features, self.weight, self.bias)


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
        total, d_features = features.new_zeros(()), torch.empty_like(features)
        learns = ctx.needs_input_grad[1]
        # The bias is a weight on a feature that is always 1.
        d_weights = weight.new_zeros(weight.size(1) + 1, len(weight) * learns)  # (H + 1, V)
        table, offsets = weight.to(dtype), bias.to(dtype)
        for part in _chunks(features, weight):
            chosen, scale = words[part, None], weights[part, None]  # (n, 1)
            scores = product(features[part].to(dtype), table, offsets).to(weight.dtype)  # (n, V)
            # By way of the likeliest word, whose probability cannot be too small for a float.
            behind = scores.amax(1, keepdim=True) - scores.gather(1, chosen)
            slope = torch.softmax(scores, 1, out=scores)
            total += ((behind - slope.amax(1, keepdim=True).log()) * scale).sum()
            # The loss's slope in the scores is p, less 1 at the right word.
            slope = slope.scatter_add_(1, chosen, torch.full_like(scale, -1)).to(dtype)
            d_features[part] = product(slope, table.T) * scale
            if learns:
                d_weights += outer_sum(
                    torch.cat([features[part] * scale, scale], 1).to(dtype), slope
                )
        d_layer = (d_weights[:-1].T.contiguous(), d_weights[-1].clone()) if learns else (None, None)
        ctx.gradients = d_features, *d_layer
        return total

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor | None, ...]:
        gradients, ctx.gradients = ctx.gradients, None
        return *(one if one is None else one.mul_(outer) for one in gradients), None, None, None
