"""REINFORCE with a baseline, after a prefix that is trained by likelihood."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from dress.config.training import Reinforce
from dress.data.vocabulary import Codec
from dress.decoding.greedy import greedy_search, in_batches
from dress.decoding.sampling import Episodes, sample_episodes
from dress.extensions import Rewrite
from dress.models.batch import Ids, pad_targets, to_device
from dress.models.policy import Trainable
from dress.rewards.reward import WeightedRewards
from dress.training.examples import Pair, chunks
from dress.training.trainer import Totals

_MAX_SAMPLE_STEPS = 84  # the authors' buffers

_REWARDED_AT_ONCE = 64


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


class ReinforceTask:
    """A step draws episodes, rewards them, and weighs each against a baseline."""

    name = "reinforce"

    def __init__(
        self,
        policy: Trainable,
        rewards: WeightedRewards,
        codec: Codec,
        settings: Reinforce,
        train: Sequence[Pair],
        valid: Sequence[Pair],
        anchor: Trainable | None = None,
    ) -> None:
        """`anchor` is the policy as it started, for the penalty on drifting from it."""
        self.policy, self.rewards, self.codec, self.anchor = policy, rewards, codec, anchor
        self.settings, self.prefixes = settings, curriculum(settings)
        self.train, self.valid = train, valid
        self.lengths: Sequence[int] = [len(pair.target) for pair in train]
        # The rewards' models stay outside, so that train() cannot switch their dropout on.
        self.model: nn.Module = nn.ModuleDict({"policy": policy})
        self.baseline = None
        if settings.baseline == "learned":
            self.model.baseline = self.baseline = Baseline(policy.summary_size).to(policy.device)

    def loss(self, batch: Sequence[int], epoch: int) -> tuple[Tensor, Totals]:
        pairs = [self.train[index] for index in batch]
        if self.settings.by_likelihood:
            loss, tokens = self.policy.surprisal(pairs)
            return loss, {"loss": (loss.detach(), tokens)}
        sources, references = zip(*pairs, strict=True)
        prefix, samples = self.prefixes[epoch - 1], self.settings.samples
        play = partial(sample_episodes, self.policy, sources, references, prefix)
        owners = [pair for pair in pairs for _ in range(samples)]
        repeated = [pair.source for pair in owners]
        if self.policy.replays:
            with torch.no_grad():
                episodes = play(step_limit(references), samples)
            features = replay(self.policy, repeated, episodes)
            episodes = episodes._replace(features=features, summaries=features)
        else:
            episodes = play(step_limit(references), samples)
        rewards, totals = self._reward(owners, episodes)  # (B·K,)

        if self.anchor is not None:
            drifts = drift(self.policy, self.anchor, repeated, episodes)
            rewards = rewards - self.settings.drift_penalty * drifts
            totals["drift"] = drifts.sum(), len(drifts)
        if self.settings.baseline == "samples":
            rewards = rewards - mean_of_others(rewards, samples)
        elif self.settings.baseline == "greedy":
            self.policy.eval()
            with torch.no_grad():
                best = play(step_limit(references), choose=partial(torch.argmax, dim=1))
            self.policy.train()
            rewards = rewards - self._reward(pairs, best)[0].repeat_interleave(samples)

        parts = losses(self.policy, self.baseline, episodes, rewards)
        loss = parts.policy + parts.baseline
        return loss / samples, {"loss": (loss.detach(), len(episodes.words)), **totals}

    def validate(self, epoch: int) -> dict[str, float]:
        """Of greedy outputs with no prefix, as the model will be used."""
        sources = [pair.source for pair in self.valid]
        found = in_batches(partial(greedy_search, self.policy), sources)
        measures = self._measure(self.valid, [hypothesis.words for hypothesis in found])
        means = {f"valid_{name}": float(values.mean()) for name, values in measures.items()}
        return {"prefix": self.prefixes[max(epoch - 1, 0)], **means}

    def _reward(self, pairs: Sequence[Pair], episodes: Episodes) -> tuple[Tensor, Totals]:
        """0 for an episode that ended within its prefix."""
        rewards, totals = torch.zeros(len(pairs)), Totals()
        if explored := [row for row, drew in enumerate(episodes.explored) if drew]:
            outputs = [episodes.outputs[row] for row in explored]
            measures = self._measure([pairs[row] for row in explored], outputs)
            rewards[explored] = measures["reward"]
            totals = {name: (values.sum(), len(values)) for name, values in measures.items()}
        return to_device(rewards, self.policy.device), totals

    def _measure(self, pairs: Sequence[Pair], outputs: Sequence[Ids]) -> dict[str, Tensor]:
        """The rewards, and two signs of a policy that only deletes or only copies. All are (B,)."""
        source, target = self.codec.source_words, self.codec.target_words
        rewrites = [
            Rewrite(source(pair.source), target(pair.target), target(output))
            for pair, output in zip(pairs, outputs, strict=True)
        ]
        as_targets = partial(self.codec.encode_pair, [])
        copies = [as_targets(one.source) == as_targets(one.output) for one in rewrites]
        parts = [self.rewards(part) for part in chunks(rewrites, _REWARDED_AT_ONCE)]
        return {
            **{name: torch.cat([part[name] for part in parts]) for name in parts[0]},
            "length": torch.tensor([len(one.output) for one in rewrites], dtype=torch.float),
            "copies": torch.tensor(copies, dtype=torch.float),
        }
