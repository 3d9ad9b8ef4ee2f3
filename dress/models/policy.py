"""All that search and REINFORCE know of a model."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from torch import Tensor

from dress.models.batch import Ids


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
