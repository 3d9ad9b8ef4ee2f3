"""A sweep's validation scores, for its table and its plot."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dress.provenance.job import Job
from dress.reporting.listing import Listing, listings, mean


@dataclass(frozen=True)
class Sweep:
    """One system on one dataset."""

    listing: Listing
    system: str
    scores: dict[str, list[dict[str, Any]]]  # by setting, then seed

    @cached_property
    def ranking(self) -> list[str]:
        """Settings from the highest mean SARI down; ties keep their order."""
        return sorted(self.scores, key=lambda setting: -mean(self.scores[setting], "sari"))

    @property
    def best(self) -> str:
        return self.ranking[0]


def sweeps(job: Job) -> list[Sweep]:
    return [
        Sweep(
            listing,
            name,
            {arm.setting: listing.scores(job, arm) for arm in listing.systems if arm.name == name},
        )
        for listing in listings(job, "sweeps")
        for name in dict.fromkeys(arm.name for arm in listing.systems)
    ]
