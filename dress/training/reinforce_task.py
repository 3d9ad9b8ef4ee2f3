"""One step of reinforcement: draw episodes, reward them, and weigh each against a baseline."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn

from dress.config.training import Reinforce
from dress.data.vocabulary import Codec
from dress.decoding.greedy import greedy_search, in_batches
from dress.decoding.sampling import Episodes, sample_episodes
from dress.extensions import Rewrite
from dress.models.batch import Ids, to_device
from dress.models.policy import Trainable
from dress.rewards.reward import WeightedRewards
from dress.training.examples import Pair, chunks
from dress.training.policy_gradient import (
    Baseline,
    curriculum,
    drift,
    losses,
    mean_of_others,
    replay,
    step_limit,
)
from dress.training.trainer import Totals

_REWARDED_AT_ONCE = 64


class ReinforceTask:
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
