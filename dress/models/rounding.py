"""Layers whose products can be in fewer bits: bf16 while they learn, or int8 in search."""

from collections.abc import Callable
from functools import cached_property

import torch
from torch import Tensor, nn

from dress.models.deferred import DeferredProduct
from dress.models.products import ByteProduct

Product = Callable[[Tensor, Tensor], Tensor]  # inputs · weightᵀ + added


class Rounding(nn.Module):
    product_dtype: torch.dtype | None = None  # None is the weights' own

    def bind(self, weight: Tensor, reads: Tensor | None = None) -> Product:
        """For one batch. Under int8, the weight must not change again.

        Its inputs are rows of `reads`, or else lie between -1 and 1, as all of an LSTM's states do.
        """
        if self.product_dtype != torch.int8:
            return DeferredProduct(weight, self.product_dtype)
        if weight not in self._in_bytes:
            bound = 1.0 if reads is None else float(reads.detach().abs().max())
            self._in_bytes[weight] = ByteProduct(weight.detach(), bound)
        return self._in_bytes[weight]

    @cached_property
    def _in_bytes(self) -> dict[Tensor, ByteProduct]:
        return {}
