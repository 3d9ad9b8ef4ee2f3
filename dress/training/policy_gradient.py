"""REINFORCE with a baseline, after a prefix that is trained by likelihood."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from dress.config.training import Reinforce
from dress.decoding.sampling import Episodes
from dress.models.batch import Ids, pad_targets
from dress.models.policy import Trainable

_MAX_SAMPLE_STEPS = 84  # the authors' buffers


class Baseline(nn.Linear):
    """b_t, the reward expected from the decoder's state and context vector."""

    def __init__(self, summary_size: int) -> None:
        super().__init__(summary_size, 1)
        nn.init.zeros_(self.weight)
        nn.init.constant_(self.bias, 0.01)

    def forward(self, summaries: Tensor) -> Tensor:
        """(N, M) to (N,). Its error does not reach the policy."""
        return super().forward(summaries.detach())[:, 0]


class Losses(NamedTuple):
    policy: Tensor
    baseline: Tensor


def curriculum(settings: Reinforce) -> list[int]:
    """L, the number of reference words given, for each epoch."""
    prefixes = range(settings.prefix_start, settings.prefix_end - 1, -settings.prefix_step)
    return [prefix for prefix in prefixes for _ in range(settings.epochs_per_prefix)]


def step_limit(references: Sequence[Ids]) -> int:
    """A fifth beyond the batch's longest reference; never too short to reproduce it."""
    longest = max(len(reference) for reference in references)
    return max(min(round(1.2 * (longest + 2)) - 1, _MAX_SAMPLE_STEPS), longest + 1)


def mean_of_others(rewards: Tensor, samples: int) -> Tensor:
    """For each episode, that of its source's other episodes. (B·K,) to (B·K,)"""
    groups = rewards.view(-1, samples)
    return ((groups.sum(1, keepdim=True) - groups) / (samples - 1)).flatten()


def replay(policy: Trainable, sources: Sequence[Ids], episodes: Episodes) -> Tensor:
    """The features that `policy` has at the episodes' steps, from one pass over all. (N, F)"""
    target = pad_targets(episodes.outputs, policy.device)
    steps, packed = policy(sources, target)
    features = steps.features.new_zeros(*target.ids.shape, steps.features.size(1))  # (B, T, F)
    features[packed.rows, packed.steps] = steps.features
    return features[episodes.rows, episodes.positions]


@torch.no_grad()
def drift(
    policy: Trainable, anchor: Trainable, sources: Sequence[Ids], episodes: Episodes
) -> Tensor:
    """log(policy / anchor) of each episode's drawn words, whose mean estimates the KL. (B,)"""
    drawn = slice(episodes.prefix_steps, None)
    rows, words = episodes.rows[drawn], episodes.words[drawn]
    before = anchor.output.surprisals(replay(anchor, sources, episodes)[drawn], words)
    now = policy.output.surprisals(episodes.features[drawn], words)
    return now.new_zeros(len(sources)).index_add_(0, rows, before - now)


def losses(
    policy: Trainable, baseline: Baseline | None, episodes: Episodes, rewards: Tensor
) -> Losses:
    """Summed over the batch. A given word has weight 1, and a drawn word r - b_t.

    With no `baseline` to learn, `rewards` have had theirs taken off.
    """
    drawn = slice(episodes.prefix_steps, None)
    rows = episodes.rows[drawn]
    advantages = rewards[rows] - (baseline(episodes.summaries[drawn]) if baseline else 0)
    weights = torch.cat([advantages.new_ones(episodes.prefix_steps), advantages.detach()])  # (N,)
    # The baseline's error is a mean over each sentence's steps. All steps share one regressor, so
    # a sum would multiply its learning rate by the sentence's length, and SGD would oscillate.
    steps = torch.zeros_like(rewards).index_add_(0, rows, torch.ones_like(advantages))  # (B,)
    error = (advantages.square() / steps[rows]).sum() / 2 if baseline else rewards.new_zeros(())
    return Losses(policy.output.loss(episodes.features, episodes.words, weights), error)
