"""The softmax over the vocabulary, which is most of a model's arithmetic."""

import math
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from dress.data.vocabulary import PAD
from dress.models.products import outer_sum, product
from dress.models.rounding import Rounding

# Scores for this many (token, word) pairs are held at once: on a CPU, just under 32 MiB, above
# which glibc takes fresh pages for every tensor.
_CHUNK = {"cpu": 8_000_000, "cuda": 2**27}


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
    """Of equal size, as each costs a whole pass over the weight."""
    most = max(1, _CHUNK.get(features.device.type, _CHUNK["cpu"]) // len(weight))
    tokens = max(len(features), 1)
    rows = math.ceil(tokens / math.ceil(tokens / most))
    return [slice(start, start + rows) for start in range(0, tokens, rows)]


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
        d_layer = None  # (H + 1, V): the bias is a weight on a feature that is always 1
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
            if ctx.needs_input_grad[1]:
                inputs = torch.cat([features[part] * scale, scale], 1).to(dtype)  # (n, H + 1)
                added = outer_sum(inputs, slope)
                d_layer = added.to(weight.dtype) if d_layer is None else d_layer.add_(added)
        ctx.gradients = d_features, None, None
        if d_layer is not None:
            # With a third axis, PyTorch transposes on all its threads.
            ctx.gradients = d_features, d_layer[:-1].T[None].contiguous()[0], d_layer[-1].clone()
        return total

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor | None, ...]:
        gradients, ctx.gradients = ctx.gradients, None
        return *(one if one is None else one.mul_(outer) for one in gradients), None, None, None
