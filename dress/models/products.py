"""Matrix products of the LSTMs and the output layer.

PyTorch gives 32-bit products to MKL, which can run at half speed on AMD's CPUs. Most go to oneDNN.
"""

import torch
from torch import Tensor

_FEWEST_MULTIPLICATIONS = 2**20  # below this, the call costs more than it spares
# Without AVX-512, oneDNN is the quicker only where a weight is as long as a vocabulary.
_LEAST_LENGTH = 0 if torch.backends.cpu.get_cpu_capability() == "AVX512" else 4096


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
    is_long = max(weight.shape) >= _LEAST_LENGTH
    return suits and is_large and is_long and torch.backends.mkldnn.is_available()


def outer_sum(left: Tensor, right: Tensor) -> Tensor:
    """leftᵀ · right: (N, L) and (N, R) to (L, R). It is quickest with the narrower one first."""
    return product(left.T, right.T)
