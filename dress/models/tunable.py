"""What policies over a pretrained network share. They are tuned in full or with LoRA."""

import json
from pathlib import Path
from typing import Any, Self

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from dress.models.control_vectors import ControlVectors
from dress.models.policy import Step, Trainable
from dress.models.precision import Autocasting
from dress.models.stored import load_learned, naming_damage

PROBE = "The cat sat on the mat."


class Tunable(Trainable, Autocasting):
    theirs: Tensor  # (V,) the network's id for each of ours
    replays = True  # gradients through its steps would keep a copy of the cache for each of them

    def __init__(self, base: Path, **sizes: Any) -> None:
        """With no `lora_rank` among `sizes`, every weight learns. Only those are stored."""
        super().__init__(**sizes)

    @classmethod
    def load_over(cls, base: Path, folder: Path, device: torch.device | str) -> Self:
        """With dropout off."""
        with naming_damage(folder):
            policy = cls(base, **json.loads((folder / "model.json").read_bytes())["sizes"])
            load_learned(policy, load_file(folder / "model.safetensors"))
        return policy.to(device).eval()

    def merge_adapters(self) -> Self:
        """For search alone: it spares two small products beside each large one."""
        for layer in self.network.modules():
            if hasattr(layer, "lora_A"):
                layer.merge()
        return self

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        self.network.train(mode and self.sizes["dropout"])
        return self

    def control_weights(self) -> list[Tensor]:
        return [each.weight for each in self.modules() if isinstance(each, ControlVectors)]

    def _add_adapters(self, rank: int) -> None:
        from peft import LoraConfig, inject_adapter_in_model
        from transformers.pytorch_utils import Conv1D  # GPT-2's linear layer

        self.requires_grad_(False)
        layers = dict(self.network.named_modules())
        linear = [name for name in layers if isinstance(layers[name], nn.Linear | Conv1D)]
        is_turned = any(isinstance(layers[name], Conv1D) for name in linear)
        config = LoraConfig(
            r=rank, lora_alpha=rank, target_modules=linear, fan_in_fan_out=is_turned
        )
        inject_adapter_in_model(config, self.network)


def as_step(features: Tensor) -> Step:
    """Pieces can spell any word, so nothing is copied by attention, and none is kept."""
    features = features.float()
    return Step(features, features.new_zeros(len(features), 0), features)
