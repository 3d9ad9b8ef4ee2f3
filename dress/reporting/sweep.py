"""A sweep's validation scores, for its table and its plot."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dress.evaluation.scorers import Metrics
from dress.provenance.job import Job
from dress.reporting.listing import Listing, chosen_metrics, listings, mean


@dataclass(frozen=True)
class Sweep:
    """One system on one dataset."""

    listing: Listing
    system: str
    scores: dict[str, list[dict[str, Any]]]  # by setting, then seed
    metrics: Metrics

    @property
    def criterion(self) -> str:
        return "sari" if "sari" in self.metrics else next(iter(self.metrics))

    @cached_property
    def ranking(self) -> list[str]:
        """Settings from the best down; ties keep their order."""
        means = {setting: mean(runs, self.criterion) for setting, runs in self.scores.items()}
        descending = self.metrics[self.criterion].higher_is_better
        return sorted(means, key=means.__getitem__, reverse=descending)

    @property
    def best(self) -> str:
        return self.ranking[0]


def sweeps(job: Job) -> list[Sweep]:
    return [
        Sweep(
            listing,
            name,
            {arm.setting: listing.scores(job, arm) for arm in listing.systems if arm.name == name},
            chosen_metrics(job),
        )
        for listing in listings(job, "sweeps")
        for name in dict.fromkeys(arm.name for arm in listing.systems)
    ]
