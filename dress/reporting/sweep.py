"""A sweep's validation scores, for its table and its plot."""

from dataclasses import dataclass
from typing import Any

from dress.provenance.job import Job
from dress.reporting.listing import Listing, listings, mean


@dataclass(frozen=True)
class Sweep:
    """One system on one dataset."""

    listing: Listing
    system: str
    scores: dict[str, list[dict[str, Any]]]  # by setting, then seed

    @property
    def best(self) -> str:
        """The setting with the highest mean SARI; the first of them on a tie."""
        return max(self.scores, key=lambda setting: mean(self.scores[setting], "sari"))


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
