"""The `metrics` stage: every score in one JSON file, for scripts and for DVC."""

from typing import Any

from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.reporting.listing import System, deviation, listings, mean, read_json
from dress.reporting.planned import Planned
from dress.stages.planning.planner import Planner
from dress.text.writing import write_json

_SAME_FOR_ALL_SEEDS = ("signatures", "lines", "references")


def plan(planner: Planner, planned: Planned) -> Recipe:
    settings, inputs, _ = planned.systems("score") | planned.metrics()  # it needs only their names
    recipe = planner.add("metrics", "all", settings, inputs, quotes_inputs=False)
    planner.publish("results/metrics.json", recipe.file("metrics.json"))
    return recipe


def run(job: Job) -> None:
    metrics = {
        listing.name: {each.name: _entry(each, job.settings["metrics"]) for each in listing.systems}
        for listing in listings(job)
    }
    write_json(job.out / "metrics.json", metrics)


def _entry(system: System, chosen: list[str]) -> dict[str, Any]:
    runs = [read_json(folder / "scores.json") for folder in system.folders["score"]]
    variants = {name: _over_seeds([run[name] for run in runs], system, chosen) for name in runs[0]}
    headline = {metric: variants[system.variant][metric] for metric in chosen}
    return {**headline, "variant": system.variant, "kind": system.kind, **variants}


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
