"""All that search and REINFORCE know of a model."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from torch import Tensor

from dress.models.batch import Ids, Packed, Padded, pad_targets
from dress.models.stored import Network


class Step(NamedTuple):
    features: Tensor  # (B, F) what the next word is predicted from
    attention: Tensor  # (B, S) over the source as the policy reads it
    summary: Tensor  # (B, M) the decoder's state and context, for the baseline


class Policy(Protocol):
    def encode(self, sources: Sequence[Ids]) -> tuple[Tensor, Any]:
        """The decoder's first input (B,) and its first state."""

    def step(self, previous: Tensor, state: Any) -> tuple[Step, Any]: ...

    def reorder(self, state: Any, rows: Tensor) -> Any:
        """The state of the given rows, which may repeat or leave some out."""

    def scores(self, features: Tensor) -> Tensor:
        """(B, F) to (B, V): log-probabilities, but for a constant that greedy search can spare."""


class Trainable(Network, Policy):
    """A policy as training needs it."""

    output: Any  # has `loss` and `surprisals`, as OutputLayer does
    summary_size: int  # M
    replays = False  # whether gradients come from one pass over finished episodes

    def forward(self, sources: Sequence[Ids], target: Padded) -> tuple[Step, Packed]:
        """The steps at the N real tokens of `target`, each given the right words before it."""
        raise NotImplementedError

    def scores(self, features: Tensor) -> Tensor:
        return self.output.scores(features)

    def surprisal(self, pairs: Sequence[tuple[Ids, Ids]]) -> tuple[Tensor, int]:
        """-log P(Y | X) of equation 1, summed over the pairs, and their number of tokens."""
        target = pad_targets([target for _, target in pairs], self.device)
        steps, packed = self([source for source, _ in pairs], target)
        words = target.ids[packed.rows, packed.steps]  # (N,)
        return self.output.loss(steps.features, words), len(words)

    def control_weights(self) -> list[Tensor]:
        """Those that belong to the control tokens alone."""
        return []

    def length(self, pair: tuple[Ids, Ids]) -> int:
        """Pairs that are alike in this make a cheap batch."""
        return len(pair[1])
