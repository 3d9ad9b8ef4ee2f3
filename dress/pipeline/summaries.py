"""The headline scores and training curves, in the shapes that DVC shows well."""

import json
from pathlib import Path

from dress.pipeline.frozen import Plan
from dress.provenance.manifest import intact_checksum
from dress.provenance.recipe import MANIFEST, RESULTS, Recipe
from dress.reporting.listing import file_name
from dress.stages.planning.keys import TRAININGS
from dress.text.reading import read_lines, read_text
from dress.text.writing import replacing, write_json

_SUMMARIES = RESULTS / "dvc"
_METRICS = "results/metrics.json"


def summaries_need(plan: Plan) -> list[str]:
    return [_METRICS, *((recipe.folder / MANIFEST).as_posix() for recipe in _trainings(plan))]


def write_summaries(plan: Plan) -> None:
    """They hold numbers only, so they may be shared whatever the data's licence."""
    metrics = Path(plan.published[_METRICS].path)
    intact_checksum(metrics, metrics.parent)
    scores = {
        dataset: {
            system: {metric: entry[metric] for metric in plan.settings.evaluate.metrics}
            for system, entry in systems.items()
        }
        for dataset, systems in json.loads(read_text(metrics)).items()
    }
    with replacing(_SUMMARIES) as folder:
        write_json(folder / "scores.json", scores)
        for kind in ("perplexity", "reward"):
            (folder / kind).mkdir()
        for recipe in _trainings(plan):
            kind = "reward" if recipe.stage == "reinforce" else "perplexity"
            name = ".".join([recipe.stage, *recipe.label.split(", ")]).replace(" ", "")
            write_json(
                folder / kind / f"{file_name(name)[:200]}.json",
                _curve(recipe.folder, f"valid_{kind}"),
            )


def _trainings(plan: Plan) -> list[Recipe]:
    return [recipe for recipe in plan.recipes.values() if recipe.stage in TRAININGS]


def _curve(training: Path, measure: str) -> list[dict[str, float]]:
    intact_checksum(training / "log.jsonl", training)
    rows = map(json.loads, read_lines(training / "log.jsonl"))
    return [{"epoch": row["epoch"], measure: row[measure]} for row in rows]
