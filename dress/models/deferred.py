"""Weights used at every step of a loop, with their gradient computed once for the whole loop.

Autograd would build a full-size gradient for each step and add them up. Here a step only notes
its input and the gradient of its output, and one large product follows the last step.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from dress.models.products import outer_sum, product

Tape = list[tuple[Tensor, ...]]
Gradient = Callable[..., Tensor]


class DeferredProduct:
    """Good for one backward pass. While it learns, its products are in `dtype`."""

    def __init__(self, weight: Tensor, dtype: torch.dtype | None = None) -> None:
        self.tape: Tape = []
        self._anchor = anchor(weight, self.tape, lambda inputs, slopes: outer_sum(slopes, inputs))
        is_rounded = dtype and self._anchor is not None
        self.weight = weight.detach().to(dtype if is_rounded else weight.dtype)

    def __call__(self, inputs: Tensor, added: Tensor) -> Tensor:
        """inputs · weightᵀ + added"""
        if self._anchor is None:
            return product(inputs, self.weight, added)
        return _Product.apply(inputs, added, self._anchor, self)


class DeferredLookup:
    def __init__(self, weight: Tensor) -> None:
        self.weight = table = weight.detach()
        self.tape: Tape = []
        self._anchor = anchor(
            weight, self.tape, lambda ids, rows: torch.zeros_like(table).index_add_(0, ids, rows)
        )

    def __call__(self, ids: Tensor) -> Tensor:
        if self._anchor is None:
            return functional.embedding(ids, self.weight)
        return _Lookup.apply(ids, self._anchor, self)


def anchor(weight: Tensor, tape: Tape, gradient: Gradient) -> Tensor | None:
    """A step that depends on this makes _Collect wait for it."""
    is_learning = torch.is_grad_enabled() and weight.requires_grad
    return _Collect.apply(weight, tape, gradient) if is_learning else None


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, inputs: Tensor, added: Tensor, _: Tensor, by: DeferredProduct) -> Tensor:
        ctx.weight, ctx.tape, ctx.inputs = by.weight, by.tape, inputs.detach().to(by.weight.dtype)
        if by.weight.dtype == inputs.dtype:
            return product(inputs, by.weight, added)
        return product(ctx.inputs, by.weight) + added

    @staticmethod
    def backward(ctx: Any, slopes: Tensor) -> tuple[Tensor, Tensor, None, None]:
        """Autograd sums the second down to a bias's shape, and gives each its input's type."""
        rounded = slopes.to(ctx.weight.dtype)
        ctx.tape.append((ctx.inputs, rounded))
        return product(rounded, ctx.weight.T), slopes, None, None


class _Lookup(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, ids: Tensor, _: Tensor, by: DeferredLookup) -> Tensor:
        ctx.tape, ctx.ids = by.tape, ids
        return functional.embedding(ids, by.weight)

    @staticmethod
    def backward(ctx: Any, slopes: Tensor) -> tuple[None, None, None]:
        ctx.tape.append((ctx.ids, slopes))
        return None, None, None


class _Collect(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, weight: Tensor, tape: Tape, gradient: Gradient) -> Tensor:
        ctx.tape, ctx.gradient = tape, gradient
        return weight.new_empty(0)

    @staticmethod
    def backward(ctx: Any, _: Tensor) -> tuple[Tensor, None, None]:
        columns = [torch.cat(column) for column in zip(*ctx.tape, strict=True)]
        ctx.tape.clear()
        return ctx.gradient(*columns), None, None
