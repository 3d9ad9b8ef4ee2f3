"""The weighted sum of several rewards (equation 7)."""

from collections.abc import Mapping, Sequence
from copy import deepcopy

import torch
from torch import Tensor

from dress.config.extensions import Extension
from dress.extension_loader import load, numbers
from dress.extensions import Files, Reward, Rewrite
from dress.metrics.judged import load_judge
from dress.rewards.judged import JudgedReward


def load_reward(extension: Extension, inputs: Files, device: str) -> Reward:
    """A user's is checked at each call, and gets words of its own to change."""
    if extension.kind == "judge":
        return JudgedReward(load_judge(extension, inputs, device))
    reward = load(extension, inputs, device)
    if not extension.own:
        return reward
    return lambda rewrites: numbers(extension, reward, deepcopy(rewrites))


class WeightedRewards:
    def __init__(self, parts: Mapping[str, tuple[float, Reward]]) -> None:
        self.parts = parts

    @torch.no_grad()
    def __call__(self, rewrites: Sequence[Rewrite]) -> dict[str, Tensor]:
        """The sum as "reward", and each unweighted part by its name. All are (B,), on the host."""
        values = {name: torch.as_tensor(part(rewrites)) for name, (_, part) in self.parts.items()}
        weighted = [weight * values[name] for name, (weight, _) in self.parts.items()]
        return {"reward": torch.stack(weighted).sum(0), **values}
