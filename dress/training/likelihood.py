"""Training by maximum likelihood, which four of the five models share."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn

from dress.config import training
from dress.provenance.job import Job
from dress.training.examples import chunks
from dress.training.optimizers import Adam
from dress.training.stopping import early_stopping
from dress.training.trainer import Totals, Trainer

Example = TypeVar("Example")

_VALID_BATCH_SIZE = 128


class LikelihoodTask(Generic[Example]):
    def __init__(
        self,
        name: str,
        model: nn.Module,
        surprisal: Callable[[Sequence[Example]], tuple[Tensor, int]],
        length: Callable[[Example], int],
        train: Sequence[Example],
        valid: Sequence[Example],
    ) -> None:
        """`surprisal` gives a batch's summed negative log-likelihood, and its number of tokens."""
        self.name, self.model, self.surprisal, self.train = name, model, surprisal, train
        self.lengths: Sequence[int] = [length(example) for example in train]
        self.valid = sorted(valid, key=length)

    def loss(self, batch: Sequence[int], epoch: int) -> tuple[Tensor, Totals]:
        loss, tokens = self.surprisal([self.train[index] for index in batch])
        return loss, {"loss": (loss.detach(), tokens)}

    def validate(self, epoch: int) -> dict[str, float]:
        batches = [self.surprisal(batch) for batch in chunks(self.valid, _VALID_BATCH_SIZE)]
        losses, tokens = zip(*batches, strict=True)
        return {"valid_perplexity": float((torch.stack(losses).double().sum() / sum(tokens)).exp())}


def adam_trainer(job: Job, task: LikelihoodTask[Any], schedule: training.Likelihood) -> Trainer:
    optimizer = Adam(task.model.parameters())
    rule = early_stopping(schedule.epochs, schedule.patience)
    return Trainer(job, task, schedule, optimizer, rule)
