"""Layers in 8 bits, for export."""

import torch
from torch import Tensor, nn


class ByteEmbedding(nn.Module):
    """Each row has a scale of its own, as the vectors differ in length."""

    rows: Tensor  # (V, H)
    scales: Tensor  # (V, 1)

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        scales = weight.detach().abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
        self.register_buffer("scales", scales)
        self.register_buffer("rows", (weight.detach() / scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.rows[ids].float() * self.scales[ids]
