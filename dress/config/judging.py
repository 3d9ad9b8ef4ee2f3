"""Settings of the judge's training. config/config.yaml explains each."""

from typing import Self

from pydantic import model_validator

from dress.config.section import Count, Positive, Share, Whole
from dress.config.training import Schedule


class Judge(Schedule):
    model: str = "cross-encoder/nli-deberta-v3-xsmall"
    revision: str | None = None
    pairs: list[str] = []
    labelled: list[str] = []
    edits: list[str] = []
    valid: str | None = None
    held_out: list[str] = []
    by_rule: Whole = 3600
    lora_rank: Count = 16
    shrink: Share = 0.7
    false_alarms: Share = 0.1
    batch_size: Count = 16
    learning_rate: Positive = 0.0006
    clip_norm: Positive = 1.0
    epochs: Count = 5
    pairs_per_epoch: Count | None = 3200
    length_buckets: bool = True

    @model_validator(mode="after")
    def _has_both_splits_or_neither(self) -> Self:
        if bool(self.pairs or self.labelled or self.edits) != bool(self.valid):
            raise ValueError("needs 'valid' together with 'pairs', 'labelled' or 'edits'")
        return self
