"""The best words of each row of scores. On a CPU, PyTorch finds a maximum's place very slowly."""

import torch
from torch import Tensor

_BLOCK = 32


def best_word(scores: Tensor) -> Tensor:
    """(B, V) to (B,)"""
    is_plain = scores.is_cpu and scores.dtype == torch.float32
    return torch.from_numpy(scores.numpy().argmax(1)) if is_plain else scores.argmax(1)


def best_words(scores: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """What `topk` gives. The best words lie in the blocks with the best maxima. (B, count) each"""
    size = scores.size(1)
    if not scores.is_cpu or size < 4 * count * _BLOCK:
        return scores.topk(min(count, size))
    blocks = scores.unfold(1, _BLOCK, _BLOCK).amax(2).topk(count).indices  # (B, count)
    inside = (blocks[..., None] * _BLOCK + torch.arange(_BLOCK)).flatten(1)
    rest = torch.arange(size - size % _BLOCK, size).expand(len(scores), -1)
    words = torch.cat([inside, rest], 1)
    values, places = scores.gather(1, words).topk(count)
    return values, words.gather(1, places)
