"""DRESS-LS: the policy and the lexical model as one policy (equation 13)."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from dress.models.batch import Ids
from dress.models.lexical import LexicalModel
from dress.models.policy import Policy, Step


class MixtureState(NamedTuple):
    policy: Any
    lexical: Tensor  # (B, S, H)
    eta: float  # at the coming step


class Mixture:
    """`linear` mixes probabilities, as the paper does; `log` their logarithms, as its code did."""

    def __init__(self, policy: Policy, lexical: LexicalModel, eta: float, mix: str) -> None:
        self.policy, self.lexical, self.eta, self.mix = policy, lexical, eta, mix
        self.output: Any = lexical.output

    def encode(self, sources: Sequence[Ids]) -> tuple[Tensor, MixtureState]:
        start, state = self.policy.encode(sources)
        eta = self.eta if self.lexical.first_step else 0.0
        return start, MixtureState(state, self.lexical.encode(sources), eta)

    def step(self, previous: Tensor, state: MixtureState) -> tuple[Step, MixtureState]:
        """The step's features are already the mixed scores. (B, V)"""
        step, policy_state = self.policy.step(previous, state.policy)
        mixed = self.policy.scores(step.features)
        if state.eta > 0:
            aligned = self.lexical(state.lexical, step.attention[:, None])[:, 0]  # (B, H)
            # A word that the policy may not write has no share of the lexical model's either.
            lexical = self.output.scores(aligned).masked_fill_(mixed.isneginf(), -torch.inf)
            mixed = self._mix(mixed.log_softmax(-1), lexical.log_softmax(-1), state.eta)
        return step._replace(features=mixed), MixtureState(policy_state, state.lexical, self.eta)

    def reorder(self, state: MixtureState, rows: Tensor) -> MixtureState:
        return MixtureState(self.policy.reorder(state.policy, rows), state.lexical[rows], state.eta)

    def scores(self, features: Tensor) -> Tensor:
        return features

    def _mix(self, policy: Tensor, lexical: Tensor, eta: float) -> Tensor:
        if eta == 1:
            return lexical
        if self.mix == "log":
            return (1 - eta) * policy + eta * lexical
        return torch.logaddexp(policy + math.log1p(-eta), lexical + math.log(eta))
