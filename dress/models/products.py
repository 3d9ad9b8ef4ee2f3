"""Matrix products of the LSTMs and the output layer.

PyTorch gives a CPU's 32-bit products to MKL, which runs at half speed on AMD's. These use oneDNN.
"""

from functools import cache

import torch
from torch import Tensor

_FEWEST_MULTIPLICATIONS = 2**20  # below this, the call costs more than it spares


def product(inputs: Tensor, weight: Tensor, added: Tensor | None = None) -> Tensor:
    """inputs (N, I) · weight (O, I)ᵀ + added (O,) or (N, O), all of one type."""
    suits = weight.is_cpu and weight.dtype == torch.float32 and not torch.is_grad_enabled()
    is_large = len(inputs) * weight.numel() >= _FEWEST_MULTIPLICATIONS
    if not (suits and is_large and torch.backends.mkldnn.is_available()):
        return inputs @ weight.T if added is None else torch.addmm(added, inputs, weight.T)
    linear = torch.ops.mkldnn._linear_pointwise
    if added is None or added.ndim == 1:
        return linear(inputs, weight, added, "none", [], "")
    return linear(inputs, weight, None, "none", [], "").add_(added)


def outer_sum(left: Tensor, right: Tensor) -> Tensor:
    """leftᵀ · right: (N, L) and (N, R) to (L, R). It is quickest with the narrower one first."""
    return product(left.T, right.T)


class ByteProduct:
    """A weight in 8 bits, with a scale for each row, for search on a CPU."""

    def __init__(self, weight: Tensor, bound: float = 1.0, steps: int | None = None) -> None:
        """No input may be larger than `bound`, and no weight gets more `steps` away from 0."""
        scales = weight.abs().amax(1).clamp(min=1e-12) / (steps or _most_steps())  # (O,)
        rounded = (weight / scales[:, None]).round_().to(torch.int8)
        packed = torch.ops.onednn.qlinear_prepack(rounded, [64, weight.size(1)])
        self._weight = packed, scales, torch.zeros(len(weight), dtype=torch.long)
        self._step, self._middle = bound / 127, torch.tensor(128.5)  # 128 stands for 0

    def __call__(self, inputs: Tensor, added: Tensor) -> Tensor:
        rounded = torch.add(self._middle, inputs, alpha=1 / self._step).to(torch.uint8)
        bias = added if added.ndim == 1 else None
        sums = torch.ops.onednn.qlinear_pointwise(
            rounded, self._step, 128, *self._weight, bias, 1.0, 0, torch.float32, "none", [], ""
        )
        return sums if added.ndim == 1 else sums.add_(added)


@cache
def _most_steps() -> int:
    """Processors without VNNI add pairs of products in 16 bits, where the largest do not fit."""
    ones = torch.ones(64, 64)
    return 127 if ByteProduct(ones, steps=127)(ones, ones[0]).min() > 64 else 63
