"""The `metrics` stage: every score in one JSON file, for scripts and for DVC."""

from typing import Any

from dress.provenance.job import Job
from dress.reporting.listing import Listing, System, deviation, listings, mean, read_json
from dress.text.writing import write_json

_SAME_FOR_ALL_SEEDS = ("signatures", "lines", "references")


def run(job: Job) -> None:
    metrics = {
        listing.name: {system.name: _entry(job, listing, system) for system in listing.systems}
        for listing in listings(job)
    }
    write_json(job.out / "metrics.json", metrics)


def _entry(job: Job, listing: Listing, system: System) -> dict[str, Any]:
    runs = [read_json(folder / "scores.json") for folder in listing.folders(job, "score", system)]
    chosen = job.settings["metrics"]
    variants = {name: _over_seeds([run[name] for run in runs], system, chosen) for name in runs[0]}
    headline = {metric: variants[listing.variant][metric] for metric in chosen}
    return {**headline, "variant": listing.variant, "kind": system.kind, **variants}


def _over_seeds(by_seed: list[dict[str, Any]], system: System, chosen: list[str]) -> dict[str, Any]:
    measures = [key for key in by_seed[0] if key not in _SAME_FOR_ALL_SEEDS]
    summary: dict[str, Any] = {key: mean(by_seed, key) for key in measures}
    summary |= {key: by_seed[0][key] for key in _SAME_FOR_ALL_SEEDS}
    if len(by_seed) > 1:
        summary["sd"] = {key: deviation(by_seed, key) for key in chosen}
    if system.seeds != [None]:
        summary["seeds"] = {
            str(seed): {key: scores[key] for key in chosen}
            for seed, scores in zip(system.seeds, by_seed, strict=True)
        }
    return summary
