"""The `report` stage: one HTML file that needs no network."""

import base64
from pathlib import PurePath
from typing import Any

import yaml

from dress.config.locations import PACKAGE
from dress.provenance.job import Job
from dress.provenance.kept import all_kept
from dress.provenance.recipe import Recipe, StageInputs
from dress.reporting.listing import read_json
from dress.reporting.planned import Experiment, Planned
from dress.stages import figure, metrics, table
from dress.stages.planning.planner import Planner
from dress.text.writing import write_text

FIGURES = {
    "model": "The model and its rewards",
    "scores": "Automatic scores",
    "ratings": "Human ratings",
    "edits": "Edit operations",
    "sweep": "The sweep's validation scores",
    "training": "Training curves",
    "reward": "Reward curves",
    "attention": "Attention for one sentence",
    "workflow": "The workflow's stages",
}
# These decide no result, so changing them must not rebuild the report.
_HIDDEN_SETTINGS: dict[str, Any] = {
    **dict.fromkeys(["device", "jobs_per_gpu", "checkpoints", "cluster"], True),
    "report": {"tables"},
}


def plan(planner: Planner, experiments: list[Experiment]) -> Recipe:
    """With all that it shows: metrics.json, the tables and the figures."""
    settings = planner.settings
    chosen = [
        planner.extension("metric", name) for name in dict.fromkeys(settings.evaluate.metrics)
    ]
    files = settings.report.ratings.items()
    ratings = {name: planner.user_file(file, f"report.ratings.{name}") for name, file in files}
    public = StageInputs() if ratings else _public_ratings(planner, experiments)
    planned = Planned(settings, experiments, chosen, ratings, planner.published, public)
    inputs = {"metrics": metrics.plan(planner, planned).file("metrics.json")}
    tables, figures = table.plan(planner, planned), figure.plan(planner, planned)
    inputs |= {f"table/{name}": each.file(f"{name}.json") for name, each in tables.items()}
    inputs |= {f"figure/{name}": each.file(f"{name}.png") for name, each in figures.items()}
    shown = {
        "scenario": settings.scenario,
        "notes": planner.notes,
        # Keeping an artifact changes no other key, but the report's audit trail must show it.
        "kept": [record for record in all_kept() if record.artifact in planner.recipes],
        "tables": list(tables),
        "figures": list(figures),
        "settings": _without_folders(settings.model_dump(exclude=_HIDDEN_SETTINGS)),
    }
    outputs = planned.systems("output", "score", seeds=1) | planned.splits() | planned.metrics()
    recipe = planner.add("report", "all", *(StageInputs(shown, inputs) | outputs))
    planner.publish("results/report.html", recipe.file("report.html"))
    return recipe


def _public_ratings(planner: Planner, experiments: list[Experiment]) -> StageInputs:
    """Only where the rated systems' outputs are downloaded too. An older catalog has none."""
    test_sets = (each for experiment in experiments for each in experiment.dataset.test_sets)
    entry = planner.catalog.entries.get("simplicity-da")
    if not (entry and any(each.board_set and each.released for each in test_sets)):
        return StageInputs()
    file = planner.file("catalog:simplicity-da/simplicity_DA.csv")
    return StageInputs({"simplicity-da": f"{entry.credit}; {entry.terms}"}, {"simplicity-da": file})


def _without_folders(value: Any) -> Any:
    """A file outside the working directory keeps only its name, as its place decides nothing."""
    if isinstance(value, dict):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_folders(item) for item in value]
    is_outside = isinstance(value, str) and value.startswith(("/", "~", "../"))
    return f".../{PurePath(value).name}" if is_outside else value


def run(job: Job) -> None:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    from dress.reporting.browser import audit_trail, browser_data

    environment = Environment(
        loader=FileSystemLoader(PACKAGE / "reporting/templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    tables = {name: job.inputs[f"table/{name}"] for name in job.settings["tables"]}
    figures = {name: job.inputs[f"figure/{name}"] for name in job.settings["figures"]}
    page = environment.get_template("report.html").render(
        scenario=job.settings["scenario"],
        metrics=job.inputs["metrics"].parent.name,
        notes=job.settings["notes"],
        tables=[
            {"name": name, "made_by": path.parent.name, **read_json(path)}
            for name, path in tables.items()
        ],
        figures=[
            {
                "name": name,
                "caption": FIGURES[name],
                "made_by": path.parent.name,
                "png": base64.b64encode(path.read_bytes()).decode(),
            }
            for name, path in figures.items()
        ],
        settings=yaml.safe_dump(job.settings["settings"], allow_unicode=True, sort_keys=False),
        outputs=browser_data(job),
        artifacts=audit_trail([job.inputs["metrics"], *tables.values(), *figures.values()]),
    )
    write_text(job.out / "report.html", page)
