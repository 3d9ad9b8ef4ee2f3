"""A network on disk: its sizes as JSON and its weights as safetensors."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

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
        weights = {name: value.cpu().clone() for name, value in learned_state(self).items()}
        write_bytes(folder / "model.safetensors", save(weights))

    @classmethod
    def load(cls, folder: Path, device: torch.device | str) -> Self:
        """With dropout off."""
        with naming_damage(folder):
            network = cls(**json.loads((folder / "model.json").read_bytes())["sizes"])
            network.load_state_dict(load_file(folder / "model.safetensors"))
        return network.to(device).eval()


@contextmanager
def naming_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        raise UserError(f"The model in {folder} is damaged or incomplete: {error}") from None


def learned_state(model: nn.Module) -> dict[str, Tensor]:
    """The state without frozen weights, which a pretrained model brings itself."""
    weights = dict(model.named_parameters(remove_duplicate=False))
    learning = {name for name, weight in model.named_parameters() if weight.requires_grad}
    state = model.state_dict()
    return {name: state[name] for name in state if name in learning or name not in weights}


def load_learned(model: nn.Module, state: dict[str, Tensor]) -> None:
    if unmatched := state.keys() ^ learned_state(model).keys():
        raise ValueError(f"the weight {min(unmatched)} does not match")
    model.load_state_dict(state, strict=False)
