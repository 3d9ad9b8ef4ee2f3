"""Our ids in the layout that both peers use."""

import torch
from torch import Tensor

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
