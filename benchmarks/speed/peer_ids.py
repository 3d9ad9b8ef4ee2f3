"""What the peers share: their layout of our ids, and their quantisation."""

import torch
from torch import Tensor, nn

from benchmarks.speed.workload import Ids

UNK, PAD, BOS, EOS = range(4)


def spellings(words: int) -> list[str]:
    """For a vocabulary of ours with so many ids, less its three special ones."""
    return [f"w{index}" for index in range(words - 3)]


def padded(sentences: list[Ids], start: Ids, device: torch.device) -> tuple[Tensor, Tensor]:
    """Ids (B, T), each row between `start` and EOS, and the rows' lengths (B,)."""
    rows = [[*start, *(UNK if word == 2 else word + 1 for word in one), EOS] for one in sentences]
    width = max(map(len, rows))
    ids = torch.tensor([row + [PAD] * (width - len(row)) for row in rows], device=device)
    return ids, torch.tensor([len(row) for row in rows], device=device)


def quantize(model: nn.Module, layers: set[type] | None = None) -> None:
    """PyTorch's 8-bit layers, as OpenNMT-py's `-precision int8` has them; by default, all."""
    torch.ao.quantization.quantize_dynamic(model, layers, inplace=True)
