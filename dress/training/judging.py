"""Training a judge: binary cross-entropy on whether each output is sound."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from dress.data.breaking import Example
from dress.errors import UserError
from dress.models.entailment import Encoded, Entailment
from dress.text.tokens import plain_lower_case
from dress.training.examples import chunks
from dress.training.stopping import Rule, Verdict
from dress.training.trainer import Totals

_SMOOTHING = 0.02  # some labels are wrong, whether by rule or by a model


def decaying_to_the_last(epochs: int) -> Rule:
    """A few hundred validation labels are too noisy to choose an epoch by."""
    return lambda log: Verdict(True, len(log) > epochs, rate_factor=1 - (len(log) - 1) / epochs)


class JudgeTask:
    name = "judge"

    def __init__(self, model: Entailment, train: Sequence[Example], valid: Sequence[Example]):
        self.model: Any = model
        self._train = self._encoded(train)
        self._valid = sorted(self._encoded(valid), key=lambda example: len(example[0].ids))
        self.lengths: Sequence[int] = [len(pair.ids) for pair, _ in self._train]

    def loss(self, batch: Sequence[int], epoch: int) -> tuple[Tensor, Totals]:
        odds, labels = self._judged([self._train[index] for index in batch])
        targets = _SMOOTHING + (1 - 2 * _SMOOTHING) * labels
        loss = binary_cross_entropy_with_logits(odds, targets, reduction="sum")
        return loss, {"loss": (loss.detach(), len(batch))}

    def validate(self, epoch: int) -> dict[str, float]:
        odds, labels = self._validated()
        margins = odds[labels == 1, None] - odds[labels == 0]  # (sound, false)
        return {
            "valid_loss": binary_cross_entropy_with_logits(odds, labels).item(),
            "valid_auc": (margins.sign().mean().item() + 1) / 2,
        }

    def bar(self, false_alarms: float) -> float:
        """The log-odds under which lies that share of the sound validation outputs."""
        odds, labels = self._validated()
        return round(odds[labels == 1].quantile(false_alarms).item(), 2)

    @torch.no_grad()
    def _validated(self) -> list[Tensor]:
        batches = [self._judged(batch) for batch in chunks(self._valid, 16)]
        return [torch.cat(column) for column in zip(*batches, strict=True)]

    def _judged(self, examples: Sequence[tuple[Encoded, float]]) -> tuple[Tensor, Tensor]:
        odds = self.model(*self.model.batch([pair for pair, _ in examples]))
        return odds, odds.new_tensor([label for _, label in examples])

    def _encoded(self, examples: Sequence[Example]) -> list[tuple[Encoded, float]]:
        pairs = [self.model.encode(*map(plain_lower_case, example[:2])) for example in examples]
        for pair, example in zip(pairs, examples, strict=True):
            if len(pair.ids) > self.model.max_pieces:
                raise UserError(
                    f"The judge reads at most {self.model.max_pieces} word pieces, but the pair "
                    f"that starts with '{example.source[:60]}' has {len(pair.ids)}."
                )
        return [(pair, example.soundness) for pair, example in zip(pairs, examples, strict=True)]
