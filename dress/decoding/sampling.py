"""REINFORCE's episodes: the reference's first words, then words drawn from the policy."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from dress.data.vocabulary import EOS
from dress.models.batch import Ids, pad_targets, to_device
from dress.models.policy import Policy


class Episodes(NamedTuple):
    """Tensors have a row for each of the N steps taken, EOS included, and carry gradients."""

    outputs: list[list[int]]  # each sentence's words, without EOS
    explored: list[bool]  # whether a sentence outlasted the prefix
    features: Tensor  # (N, F)
    summaries: Tensor  # (N, M)
    words: Tensor  # (N,)
    rows: Tensor  # (N,) the sentence of each step
    positions: Tensor  # (N,) its place there
    prefix_steps: int  # the first so many of the N were given; the rest were drawn


def sample_episodes(
    policy: Policy,
    sources: Sequence[Ids],
    references: Sequence[Ids],
    prefix: int,
    max_steps: int,
    samples: int = 1,
    choose: Callable[[Tensor], Tensor] | None = None,
) -> Episodes:
    """A source's `samples` episodes stand together. `choose` takes the place of drawing."""
    previous, state = policy.encode(sources)
    if samples > 1:
        copies = torch.arange(len(sources), device=previous.device).repeat_interleave(samples)
        previous, state = previous[copies], policy.reorder(state, copies)
        references = [reference for reference in references for _ in range(samples)]
    given = pad_targets(references, previous.device).ids  # (B, T)
    outputs: list[list[int]] = [[] for _ in references]
    going = list(range(len(references)))
    rows = torch.arange(len(references), device=previous.device)
    taken, prefix_steps = [], 0
    for position in range(max_steps):
        step, state = policy.step(previous, state)
        if position < prefix:
            previous = given[rows, position]
            words = [[*references[row], EOS][position] for row in going]
            prefix_steps += len(going)
        else:
            with torch.no_grad():
                previous = (choose or draw)(policy.scores(step.features))
            words = previous.tolist()
        taken.append((step.features, step.summary, previous, rows, torch.full_like(rows, position)))

        places = [place for place, word in enumerate(words) if word != EOS]
        for place in places:
            outputs[going[place]].append(words[place])
        if not places:
            break
        if len(places) < len(going):
            going = [going[place] for place in places]
            kept = to_device(torch.tensor(places), previous.device)
            rows, previous, state = rows[kept], previous[kept], policy.reorder(state, kept)

    features, summaries, chosen, owners, positions = (
        torch.cat(part) for part in zip(*taken, strict=True)
    )
    explored = [len(reference) >= prefix and max_steps > prefix for reference in references]
    return Episodes(outputs, explored, features, summaries, chosen, owners, positions, prefix_steps)


def draw(scores: Tensor) -> Tensor:
    """One word per row, for one random number; torch.multinomial takes one for every word."""
    cumulative = scores.softmax(1).cumsum_(1)  # (B, V)
    point = torch.rand_like(cumulative[:, :1]) * cumulative[:, -1:]
    words = torch.searchsorted(cumulative, point, right=True)[:, 0]
    return words.clamp_(max=cumulative.size(1) - 1)
