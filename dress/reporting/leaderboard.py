"""Systems on ASSET and TurkCorpus from the highest SARI down, for the table and its figure."""

from typing import Any, NamedTuple

from dress.evaluation.scorers import STANDARD
from dress.provenance.job import Job
from dress.reporting.listing import Listing, System, listings, read_json

MEANING = (
    "Meaning is a model's estimate, from 0 to 1, that an output says nothing that its source does "
    "not. It is no human judgement, and a copy gets 1."
)


class Standing(NamedTuple):
    system: System
    origin: str
    caveats: list[str]
    scores: dict[str, Any]
    interval: list[float]  # of SARI


def rankings(job: Job) -> list[tuple[Listing, list[Standing]]]:
    found = []
    for listing in listings(job):
        rows = [_standing(job, listing, system) for system in listing.systems]
        found.append((listing, sorted(rows, key=lambda row: -row.scores["sari"])))
    return found


def _standing(job: Job, listing: Listing, system: System) -> Standing:
    [scores], judged = (
        system.scores,
        read_json(system.folders["meaning"][0] / "scores.json")["easse"],
    )
    scores["meaning"] = judged["meaning"]
    scores["signatures"]["meaning"] = judged["signatures"]["meaning"]
    interval = system.resampled(job, "sari", STANDARD["sari"]).interval
    origin, caveats = job.settings["about"][listing.name][system.name]
    return Standing(system, origin, caveats, scores, interval or [])
