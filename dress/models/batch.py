"""Sentences of ids as padded tensors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from dress.data.vocabulary import EOS, PAD

Ids = Sequence[int]


class Padded(NamedTuple):
    ids: Tensor  # (B, S) or (B, T)
    lengths: Tensor  # (B,) on the host, so that no loop has to wait for the device


class Packed(NamedTuple):
    """The N real tokens of a batch, step by step, and within a step the longest sentence first."""

    rows: Tensor  # (N,) the sentence of each token
    steps: Tensor  # (N,) its position there
    ends: Tensor  # (B,) which of the N is each sentence's last
    sizes: list[int]  # how many sentences are still going at each step


def pad(sentences: Sequence[Ids], device: torch.device) -> Padded:
    lengths = [len(sentence) for sentence in sentences]
    ids = np.full((len(sentences), max(lengths)), PAD, np.int64)
    for row, sentence in zip(ids, sentences, strict=True):
        row[: len(sentence)] = sentence
    return Padded(to_device(torch.from_numpy(ids), device), torch.tensor(lengths))


def pad_backwards(sentences: Sequence[Ids], device: torch.device) -> Padded:
    """What EncDecA and the lexical model read: EOS, then the words from last to first."""
    return pad([[EOS, *reversed(sentence)] for sentence in sentences], device)


def pad_forwards(sentences: Sequence[Ids], device: torch.device) -> Padded:
    """EOS, which also serves as the start symbol, then the words."""
    return pad([[EOS, *sentence] for sentence in sentences], device)


def pad_targets(sentences: Sequence[Ids], device: torch.device) -> Padded:
    """What a decoder predicts: the words, then EOS."""
    return pad([[*sentence, EOS] for sentence in sentences], device)


def previous_words(target: Padded) -> Tensor:
    """A decoder's input at each step. (B, T)"""
    return torch.nn.functional.pad(target.ids[:, :-1], (1, 0), value=EOS)


def pack(batch: Padded) -> Packed:
    lengths, order = batch.lengths.sort(descending=True, stable=True)
    going = torch.arange(batch.ids.size(1))[:, None] < lengths  # (T, B)
    steps, places = going.nonzero(as_tuple=True)
    sizes = going.sum(1)  # (T,)
    ends = (sizes.cumsum(0) - sizes)[batch.lengths - 1] + order.argsort()
    indices = (to_device(tensor, batch.ids.device) for tensor in (order[places], steps, ends))
    return Packed._make([*indices, sizes.tolist()])


def to_device(tensor: Tensor, device: torch.device) -> Tensor:
    """From pinned memory a copy is queued behind the device's work instead of waiting for it."""
    if device.type == "cuda":
        tensor = tensor.pin_memory()
    return tensor.to(device, non_blocking=True)
