"""Layers whose products can be in bf16 while they learn."""

import torch
from torch import Tensor, nn

from dress.models.deferred import DeferredProduct


class Rounding(nn.Module):
    product_dtype: torch.dtype | None = None  # None is the weights' own

    def bind(self, weight: Tensor) -> DeferredProduct:
        """For one batch."""
        return DeferredProduct(weight, self.product_dtype)
