"""A network on disk: its sizes as JSON and its weights as safetensors."""

import json
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from dress.errors import UserError
from dress.text.writing import write_bytes, write_json

FILES = ("model.json", "model.safetensors")


class Network(nn.Module):
    def __init__(self, **sizes: Any) -> None:
        """`sizes` are the arguments that build the subclass again."""
        super().__init__()
        self.sizes = sizes

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def initialize(self, init_range: float) -> Self:
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -init_range, init_range)
        return self

    def save(self, folder: Path) -> None:
        write_json(folder / "model.json", {"format_version": 1, "sizes": self.sizes})
        # Cloned, since cuDNN keeps an LSTM's weights in one shared buffer.
        weights = {name: value.cpu().clone() for name, value in self.state_dict().items()}
        write_bytes(folder / "model.safetensors", save(weights))

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> Self:
        """With dropout off."""
        try:
            network = cls(**json.loads((folder / "model.json").read_bytes())["sizes"])
            network.load_state_dict(load_file(folder / "model.safetensors"))
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise UserError(f"The model in {folder} is damaged or incomplete: {error}") from None
        return network.to(device).eval()
