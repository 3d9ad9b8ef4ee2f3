"""Products in fewer bits, which some processors and most GPUs do several times as fast."""

from typing import Any

import torch
from torch import nn

from dress.models.rounding import Rounding
from dress.models.stored import Network

_DTYPES = {"fp32": None, "bf16": torch.bfloat16}


class Autocasting(Network, Rounding):
    """One around a pretrained network, whose products are all large enough to gain."""

    network: Any

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, self.product_dtype, bool(self.product_dtype))


def set_precision(model: nn.Module, precision: str) -> None:
    dtype = _DTYPES[precision]
    for module in model.modules():
        if isinstance(module, Rounding):
            module.product_dtype = dtype
        if isinstance(module, Autocasting) and dtype:
            # Autocast would round the frozen weights anew at every step of the decoder.
            for layer in module.network.modules():
                if isinstance(layer, nn.Linear) and not layer.weight.requires_grad:
                    layer.to(dtype)
