"""Dot attention (equations 5 and 6). On a CPU, its memory's gradient is deferred."""

from functools import partial
from typing import Any

import torch
from torch import Tensor

from dress.models.deferred import Tape, anchor


class Attention:
    """Good for one backward pass. A step reads any rows of `memory`, and names their `owners`."""

    def __init__(self, memory: Tensor) -> None:
        self.tape: Tape = []
        gradient = partial(_memory_gradient, len(memory))
        self._anchor = anchor(memory, self.tape, gradient) if memory.is_cpu else None
        self.memory = memory if self._anchor is None else memory.detach()  # (B, S, H)

    def __call__(
        self, query: Tensor, memory: Tensor, padding: Tensor, owners: Tensor
    ) -> tuple[Tensor, Tensor]:
        """(B, 1, H) to the weights (B, 1, S) and the context (B, 1, H)."""
        if self._anchor is None:
            return _attend(query, memory, padding)
        return _Attend.apply(query, self._anchor, memory, padding, owners, self.tape)


def _attend(query: Tensor, memory: Tensor, padding: Tensor) -> tuple[Tensor, Tensor]:
    weights = torch.baddbmm(padding, query, memory.mT).softmax(-1)
    return weights, torch.bmm(weights, memory)


def _memory_gradient(sources: int, owners: Tensor, shares: Tensor, vectors: Tensor) -> Tensor:
    """Each of N steps adds sharesᵀ (N, 2, S) · vectors (N, 2, H) to its owner's."""
    order, counts = owners.argsort(stable=True), (2 * owners.bincount(minlength=sources)).tolist()
    parts = (each[order].flatten(0, 1).split(counts) for each in (shares, vectors))
    return torch.stack([left.T @ right for left, right in zip(*parts, strict=True)])


class _Attend(torch.autograd.Function):
    @staticmethod
    def forward(
        ctx: Any, query: Tensor, _: Tensor, memory: Tensor, padding: Tensor, *noted: Any
    ) -> tuple[Tensor, Tensor]:
        weights, context = _attend(query, memory, padding)
        ctx.save_for_backward(query, memory, weights)
        ctx.owners, ctx.tape = noted
        return weights, context

    @staticmethod
    def backward(ctx: Any, d_weights: Tensor, d_context: Tensor) -> tuple[Tensor | None, ...]:
        query, memory, weights = ctx.saved_tensors
        pulls = torch.baddbmm(d_weights, d_context, memory.mT).mul_(weights)  # (B, 1, S)
        d_scores = pulls.addcmul_(weights, pulls.sum(2, keepdim=True), value=-1)
        shares, vectors = torch.cat([d_scores, weights], 1), torch.cat([query, d_context], 1)
        ctx.tape.append((ctx.owners, shares, vectors))
        return torch.bmm(d_scores, memory), None, None, None, None, None
