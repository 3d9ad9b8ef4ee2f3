"""Matrix products of the LSTMs and the output layer.

PyTorch gives a CPU's 32-bit products to MKL, which runs at half speed on AMD's. These use oneDNN.
"""

from functools import cached_property

import torch
from torch import Tensor

_FEWEST_MULTIPLICATIONS = 2**20  # below this, the call costs more than it spares
_MOST_ROWS_IN_A_STEP = 128


def product(inputs: Tensor, weight: Tensor, added: Tensor | None = None) -> Tensor:
    """inputs (N, I) · weight (O, I)ᵀ + added (O,) or (N, O), all of one type."""
    if not _suits_onednn(inputs, weight):
        return inputs @ weight.T if added is None else torch.addmm(added, inputs, weight.T)
    linear = torch.ops.mkldnn._linear_pointwise
    if added is None or added.ndim == 1:
        return linear(inputs, weight, added, "none", [], "")
    return linear(inputs, weight, None, "none", [], "").add_(added)


def _suits_onednn(inputs: Tensor, weight: Tensor) -> bool:
    suits = weight.is_cpu and weight.dtype == torch.float32 and not torch.is_grad_enabled()
    is_large = len(inputs) * weight.numel() >= _FEWEST_MULTIPLICATIONS
    return suits and is_large and torch.backends.mkldnn.is_available()


class RepeatedProduct:
    """`product` with one weight at every step of a loop, which oneDNN need lay out only once."""

    def __init__(self, weight: Tensor) -> None:
        self.weight = weight

    def __call__(self, inputs: Tensor, added: Tensor | None = None) -> Tensor:
        is_step = len(inputs) <= _MOST_ROWS_IN_A_STEP and _suits_onednn(inputs, self.weight)
        return product(inputs, self._laid_out if is_step else self.weight, added)

    @cached_property
    def _laid_out(self) -> Tensor:
        return torch.ops.mkldnn._reorder_linear_weight(self.weight, 32)


def outer_sum(left: Tensor, right: Tensor) -> Tensor:
    """leftᵀ · right: (N, L) and (N, R) to (L, R). It is quickest with the narrower one first."""
    return product(left.T, right.T)
