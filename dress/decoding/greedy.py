"""Greedy search."""

import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any, NamedTuple

import torch
from torch import Tensor

from dress.data.vocabulary import EOS
from dress.decoding.ranking import best_word
from dress.models.batch import Ids
from dress.models.policy import Policy

BATCH_SIZE = 128


class Hypothesis(NamedTuple):
    words: list[int]  # without EOS
    attention: Tensor  # (words + 1, S): the step that gave EOS is there too


def length_limits(sources: Sequence[Ids], max_length_ratio: float) -> list[int]:
    """An output stops as soon as it is longer than the ratio times its source with EOS."""
    return [int(max_length_ratio * (len(source) + 1)) + 1 for source in sources]


def in_batches(
    search: Callable[[Sequence[Ids]], list[Hypothesis]],
    sources: Sequence[Ids],
    batch_size: int = BATCH_SIZE,
    threads: int = 1,
) -> list[Hypothesis]:
    """Search sentences of like length together, and give the results in the sources' order.

    With several `threads`, each takes batches of its own.
    """
    order = sorted(range(len(sources)), key=lambda index: len(sources[index]))
    size = min(batch_size, math.ceil(len(order) / threads) or 1)
    ordered = [sources[index] for index in order]
    batches = (ordered[start : start + size] for start in range(0, len(order), size))
    results = map(search, batches) if threads == 1 else _side_by_side(search, batches, threads)
    found = dict(zip(order, chain.from_iterable(results), strict=True))
    return [found[index] for index in range(len(sources))]


def _side_by_side(work: Callable[[Any], Any], inputs: Iterable[Any], threads: int) -> list[Any]:
    before = torch.get_num_threads()
    try:
        with ThreadPoolExecutor(threads, initializer=lambda: torch.set_num_threads(1)) as pool:
            return list(pool.map(work, inputs))
    finally:
        torch.set_num_threads(before)


@torch.inference_mode()
def greedy_search(
    policy: Policy, sources: Sequence[Ids], max_length_ratio: float = 1.5
) -> list[Hypothesis]:
    previous, state = policy.encode(sources)
    limits = length_limits(sources, max_length_ratio)
    remaining = previous.new_tensor(limits)  # (B,)
    rows = torch.arange(len(sources), device=previous.device)  # the sentences still going
    words = previous.new_full((len(sources), max(limits) + 1), EOS)  # (B, T)
    attention = []
    for position in range(words.size(1)):
        step, state = policy.step(previous, state)
        best = best_word(policy.scores(step.features))
        previous = best.masked_fill(remaining[rows] == position, EOS)
        words[rows, position] = previous
        weights = step.attention.new_zeros(len(sources), step.attention.size(1))  # (B, S)
        attention.append(weights.index_copy_(0, rows, step.attention))
        going = (previous != EOS).nonzero()[:, 0]
        if len(going) == 0:
            break
        if len(going) < len(rows):
            rows, previous, state = rows[going], previous[going], policy.reorder(state, going)
    return [
        Hypothesis(ids[: ids.index(EOS)], weights[: ids.index(EOS) + 1])
        for ids, weights in zip(words.tolist(), torch.stack(attention, 1).cpu(), strict=True)
    ]
