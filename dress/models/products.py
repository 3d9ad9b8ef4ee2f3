"""Matrix products of the LSTMs and the output layer.

PyTorch gives a CPU's 32-bit products to MKL, which runs at half speed on AMD's. These use oneDNN.
"""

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
    """A weight in 8 bits, for search on a CPU. Each row of weights or inputs has its own scale."""

    def __init__(self, weight: Tensor) -> None:
        # 63, as processors without VNNI add pairs of products in 16 bits.
        self._scales = weight.abs().amax(1).clamp(min=1e-12) / 63  # (O,)
        rounded = (weight / self._scales[:, None]).round_().to(torch.int8)
        self._packed = torch.ops.onednn.qlinear_prepack(rounded, [64, weight.size(1)])
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, inputs: Tensor, added: Tensor) -> Tensor:
        scales = inputs.abs().amax(1, keepdim=True).clamp_(min=1e-12) / 127  # (N, 1)
        rounded = (inputs / scales).add_(128.5).to(torch.uint8)  # 128 stands for 0
        weight = self._packed, self._scales, self._zeros
        sums = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, 128, *weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(added, sums, scales, out=sums)
