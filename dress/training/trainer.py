"""The one training loop: batches, validation, the log and checkpoints."""

import json
import logging
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from dress.config.training import Schedule
from dress.errors import UserError
from dress.models.device import choose_device
from dress.models.precision import set_precision
from dress.models.stored import learned_state, load_learned
from dress.progress import Pace, progress
from dress.provenance.job import Job
from dress.text.writing import write_lines
from dress.training.checkpoints import Checkpoints, Stopped, StopSignals
from dress.training.examples import epoch_batches
from dress.training.optimizers import Sgd
from dress.training.stopping import Rule

# Reading a number off a GPU makes the host wait, so the loss is looked at only now and then.
_STEPS_BETWEEN_CHECKS = 20

Totals = dict[str, tuple[Tensor | float, int]]  # a sum, and the count to divide it by

log = logging.getLogger(__name__)


class Task(Protocol):
    name: str  # the section of the config that sets its schedule
    model: nn.Module  # all that learns
    lengths: Sequence[int]  # of each training example

    def loss(self, batch: Sequence[int], epoch: int) -> tuple[Tensor, Totals]:
        """The loss summed over the examples with these indices, and what to log."""

    def validate(self, epoch: int) -> dict[str, float]: ...


@dataclass
class Position:
    epoch: int = 0  # epoch 0 has no batches: it only validates the starting weights
    batch: int = 0
    step: int = 0
    rate_factor: float = 1.0
    kept_epoch: int = 0
    finished: bool = False
    totals: Totals = field(default_factory=dict)
    log: list[dict[str, float]] = field(default_factory=list)
    kept: dict[str, Tensor] = field(default_factory=dict)


def start(job: Job) -> torch.device:
    """Call before building a model."""
    torch.manual_seed(job.settings["seed"])
    _seed_others(job, 0)
    return choose_device(job.device, job.threads)


def _seed_others(job: Job, step: int) -> None:
    """For a user's code. Seeded anew at each step, these need no place in a checkpoint."""
    random.seed(f"{job.settings['seed']} {step}")
    np.random.seed([job.settings["seed"], step])


class Trainer:
    def __init__(
        self,
        job: Job,
        task: Task,
        schedule: Schedule,
        optimizer: Sgd,
        rule: Rule,
        preview: Callable[[], list[str]] | None = None,
    ) -> None:
        """`preview` gives some outputs of the model, to be read while it trains."""
        self.job, self.task, self.schedule = job, task, schedule
        self.optimizer, self.rule, self.preview = optimizer, rule, preview
        set_precision(task.model, job.settings.get("precision", "fp32"))
        self.position = Position()
        self.checkpoints = Checkpoints(job.work, job.checkpoint_minutes)
        self.signals = StopSignals()
        self.pace = Pace(job.work, getattr(schedule, "epochs", None))

    def run(self) -> None:
        """Leaves the kept weights in the task's model, and the log in the job's folder."""
        self._resume()
        with self.signals.caught():
            try:
                while not self.position.finished:
                    self._train_epoch()
                    self._review_epoch()
            except Stopped:
                self._save()
                log.warning("Stopped and saved at step %d; rerun to go on.", self.position.step)
                raise
        if self.position.kept_epoch == 0:
            raise UserError(
                f"{self.task.name} ({self.job.label}) learned nothing: no epoch did better on "
                f"validation data than the start. Lower '{self.task.name}.learning_rate'."
            )
        if self.job.saves_last_state:
            self._save()
        load_learned(self.task.model, self.position.kept)
        write_lines(self.job.out / "log.jsonl", map(json.dumps, self.position.log))

    def step(self, batch: Sequence[int]) -> None:
        loss, totals = self.task.loss(batch, self.position.epoch)
        # Per sentence, not per token: SGD's rate and the clipping norm assume that scale.
        (loss / len(batch)).backward()
        rate = self.schedule.learning_rate * self.position.rate_factor
        norm = self.optimizer.step(rate, self.schedule.clip_norm)
        for name, (value, count) in {**totals, "gradient_norm": (norm, 1)}.items():
            total, seen = self.position.totals.get(name, (0.0, 0))
            self.position.totals[name] = total + value, seen + count

    def _train_epoch(self) -> None:
        position = self.position
        if position.epoch == 0:
            return
        seed = self.job.settings["seed"]
        batches = epoch_batches(self.task.lengths, self.schedule, seed, position.epoch)
        self.task.model.train()
        title = f"{self.task.name}, epoch {position.epoch}"
        bar = progress(batches[position.batch :], title, initial=position.batch, total=len(batches))
        for batch in bar:
            _seed_others(self.job, position.step)
            self.step(batch)
            position.batch += 1
            position.step += 1
            if position.step % _STEPS_BETWEEN_CHECKS == 0:
                bar.set_postfix(loss=f"{self._means()['train_loss']:.3f}", refresh=False)
            self.pace.note(position.epoch, position.batch, len(batches))
            if self.checkpoints.due:
                self._save()
            self.signals.check()

    def _review_epoch(self) -> None:
        position, model = self.position, self.task.model
        row = {"epoch": position.epoch, "step": position.step, **self._means()}
        model.eval()
        _seed_others(self.job, position.step)
        with self.signals.at_once(), torch.no_grad():
            row |= self._finite(self.task.validate(position.epoch))
            if self.preview:
                write_lines(self.job.work / "preview.txt", self.preview())
        position.log.append(row)
        log.info("%s (%s): %s", self.task.name, self.job.label, _describe(row))
        write_lines(self.job.work / "log.jsonl", map(json.dumps, position.log))

        verdict = self.rule(position.log)
        if verdict.keep:
            position.kept_epoch = position.epoch
            position.kept = {name: value.clone() for name, value in learned_state(model).items()}
        if verdict.roll_back:
            load_learned(model, position.kept)
        position.rate_factor = verdict.rate_factor
        position.finished, position.batch, position.totals = verdict.stop, 0, {}
        position.epoch += 1

    def _means(self) -> dict[str, float]:
        totals = self.position.totals.items()
        return self._finite({f"train_{name}": float(total) / n for name, (total, n) in totals})

    def _finite(self, values: dict[str, float]) -> dict[str, float]:
        for name, value in values.items():
            if not math.isfinite(value):
                raise UserError(
                    f"{self.task.name} ({self.job.label}) diverged: {name} is NaN or infinite by "
                    f"step {self.position.step}. Lower '{self.task.name}.learning_rate'."
                )
        return values

    def _save(self) -> None:
        self._means()  # a diverged state must not replace a sound one
        on_gpu = next(self.task.model.parameters()).is_cuda
        self.checkpoints.save(
            {
                "position": vars(self.position),
                "model": learned_state(self.task.model),
                "optimizer": self.optimizer.state,
                "random": torch.get_rng_state(),
                "cuda_random": torch.cuda.get_rng_state() if on_gpu else None,
            }
        )

    def _resume(self) -> None:
        state: dict[str, Any] | None = self.checkpoints.load()
        if state is None:
            return
        self.position = Position(**state["position"])
        if self.position.finished:  # under a rule that may have allowed fewer epochs
            self.position.finished = self.rule(self.position.log).stop
        load_learned(self.task.model, state["model"])
        self.optimizer.restore(state["optimizer"])
        torch.set_rng_state(state["random"])
        if state["cuda_random"] is not None and next(self.task.model.parameters()).is_cuda:
            torch.cuda.set_rng_state(state["cuda_random"])
        log.info("Resuming at epoch %d, batch %d.", self.position.epoch, self.position.batch)


def _describe(row: dict[str, float]) -> str:
    shown = {name: value for name, value in row.items() if name.startswith(("valid", "train_loss"))}
    values = ", ".join(f"{name.replace('_', ' ')} {value:.3f}" for name, value in shown.items())
    return f"epoch {row['epoch']}, {values}"
