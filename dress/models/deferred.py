"""Weights used at every step of a loop, with their gradient computed once for the whole loop.

Autograd would build a full-size gradient for each step and add them up. Here a step only notes
its input and the gradient of its output, and one large product follows the last step.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

Tape = list[tuple[Tensor, Tensor]]
Gradient = Callable[[Tensor, Tensor, Tensor], Tensor]


class _Deferred:
    """Good for one backward pass."""

    def __init__(self, weight: Tensor, gradient: Gradient) -> None:
        self.weight = weight.detach()
        self._tape: Tape = []
        learning = torch.is_grad_enabled() and weight.requires_grad
        self._anchor = _Collect.apply(weight, self._tape, gradient) if learning else None

    def _noted(self, inputs: Tensor, outputs: Tensor) -> Tensor:
        if self._anchor is None:
            return outputs
        return _Note.apply(outputs, self._anchor, self._tape, inputs.detach())


class DeferredProduct(_Deferred):
    def __init__(self, weight: Tensor) -> None:
        super().__init__(weight, lambda _, inputs, gradients: gradients.T @ inputs)

    def __call__(self, inputs: Tensor, added: Tensor) -> Tensor:
        """inputs · weightᵀ + added"""
        return self._noted(inputs, torch.addmm(added, inputs, self.weight.T))


class DeferredLookup(_Deferred):
    def __init__(self, weight: Tensor) -> None:
        super().__init__(
            weight, lambda table, ids, rows: torch.zeros_like(table).index_add_(0, ids, rows)
        )

    def __call__(self, ids: Tensor) -> Tensor:
        return self._noted(ids, functional.embedding(ids, self.weight))


class _Note(torch.autograd.Function):
    """Passes `outputs` through. Depending on `anchor` makes _Collect wait for this step."""

    @staticmethod
    def forward(ctx: Any, outputs: Tensor, anchor: Tensor, tape: Tape, inputs: Tensor) -> Tensor:
        ctx.tape, ctx.inputs = tape, inputs
        return outputs.view_as(outputs)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        ctx.tape.append((ctx.inputs, gradient))
        return gradient, None, None, None


class _Collect(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, weight: Tensor, tape: Tape, gradient: Gradient) -> Tensor:
        ctx.weight, ctx.tape, ctx.gradient = weight.detach(), tape, gradient
        return weight.new_empty(0)

    @staticmethod
    def backward(ctx: Any, _: Tensor) -> tuple[Tensor, None, None]:
        inputs, gradients = (torch.cat(column) for column in zip(*ctx.tape, strict=True))
        ctx.tape.clear()
        return ctx.gradient(ctx.weight, inputs, gradients), None, None
