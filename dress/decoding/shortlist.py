"""Search among the commonest target words and a sentence's own, to spare most of the softmax."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, NamedTuple

import torch
from torch import Tensor

from dress.data.vocabulary import UNK
from dress.decoding.greedy import Hypothesis
from dress.decoding.mixture import Mixture
from dress.models.batch import Ids
from dress.models.policy import Policy, Step

Search = Callable[[Policy, Sequence[Ids]], list[Hypothesis]]


class Shortlist(NamedTuple):
    size: int  # a vocabulary has its commonest words first
    in_target: Sequence[int]  # by source id, the target id of the same word

    def search(self, method: Search, policy: Any, sources: Sequence[Ids]) -> list[Hypothesis]:
        """`policy` is an LSTM or its mixture. A sentence's result does not depend on the others."""
        inner: Any = policy.policy if isinstance(policy, Mixture) else policy
        common = min(UNK + 1 + self.size, inner.output.out_features)
        own = [{self.in_target[i] for i in ids if i < len(self.in_target)} for ids in sources]
        rare = sorted(word for word in set().union(*own) if word >= common)
        words, places = [*range(common), *rare], {word: at for at, word in enumerate(rare)}
        barred = torch.full((len(sources), len(rare)), -torch.inf)
        for row, allowed in zip(barred.numpy(), own, strict=True):
            row[[places[word] for word in allowed if word >= common]] = 0
        columns = torch.tensor(words, device=inner.device)
        narrow: Any = _Narrowed(inner, columns, barred.to(inner.device))
        if isinstance(policy, Mixture):
            narrow, mixed = copy(policy), narrow
            narrow.policy, narrow.output = mixed, policy.output.only(columns)
        found = method(narrow, sources)
        return [each._replace(words=[words[place] for place in each.words]) for each in found]


class _Narrowed:
    """Its ids are places in `columns`. The special ones come first there, and so stay the same."""

    def __init__(self, policy: Any, columns: Tensor, barred: Tensor) -> None:
        """`barred` (B, R) is -inf where one of the last R columns is another sentence's word."""
        self.policy, self.columns, self.barred = policy, columns, barred
        self.output = policy.output.only(columns)

    def encode(self, sources: Sequence[Ids]) -> tuple[Tensor, Any]:
        start, state = self.policy.encode(sources)
        return start, (state, self.barred)

    def step(self, previous: Tensor, state: Any) -> tuple[Step, Any]:
        """The step's features are already the scores."""
        (step, inner), barred = self.policy.step(self.columns[previous], state[0]), state[1]
        scores = self.output.scores(step.features)  # (B, columns)
        scores[:, scores.size(1) - barred.size(1) :] += barred
        return step._replace(features=scores), (inner, barred)

    def reorder(self, state: Any, rows: Tensor) -> Any:
        return self.policy.reorder(state[0], rows), state[1][rows]

    def scores(self, features: Tensor) -> Tensor:
        return features
