"""The control tokens of a pretrained policy."""

import math

import torch
from torch import Tensor, nn

from dress.data.controls import GRIDS

_WAVES = 6


class ControlVectors(nn.Module):
    """A token's vector is a smooth function of its value, so rare values learn from common ones."""

    basis: Tensor

    def __init__(self, width: int, scale: float, spread: float) -> None:
        """Weights start at `spread` and learn at a scale of 1; `scale` is that of the vectors."""
        super().__init__()
        blocks, orders = [], torch.arange(_WAVES)
        for grid in GRIDS.values():
            waves = (math.pi * torch.linspace(0, 1, len(grid))[:, None] * orders).cos()
            blocks += [torch.ones(1, 1), waves / orders.clamp(min=1)]  # "unset", then the values
        self.register_buffer("basis", scale * torch.block_diag(*blocks), persistent=False)
        self.weight = nn.Parameter(spread * torch.randn(self.basis.size(1), width))

    def forward(self, tokens: Tensor) -> Tensor:
        """Tokens count from 0. (...) to (..., H)"""
        return self.basis[tokens] @ self.weight


class WithControls(nn.Module):
    """An embedding that takes the ids past its own for control tokens."""

    def __init__(self, words: nn.Embedding) -> None:
        super().__init__()
        self.words = words
        some = words(torch.arange(min(words.num_embeddings, 1000))).detach()
        self.controls = ControlVectors(words.embedding_dim, float(some.std()), spread=0.5)

    def forward(self, ids: Tensor) -> Tensor:
        tokens = ids - self.words.num_embeddings
        is_control = tokens >= 0
        words = self.words(ids.masked_fill(is_control, 0))
        return torch.where(is_control[..., None], self.controls(tokens.clamp(min=0)), words)
