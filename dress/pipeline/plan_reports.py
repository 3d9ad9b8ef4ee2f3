"""Plans metrics.json, the tables, the figures and the report."""

from collections import Counter
from pathlib import PurePath
from typing import Any

from dress.pipeline import plan_listings
from dress.pipeline.plan_listings import Material, systems
from dress.pipeline.plan_tables import plan_tables
from dress.provenance.kept import all_kept
from dress.provenance.recipe import Recipe
from dress.reporting.rows import Experiment
from dress.stages.planning.planner import Planner

# These decide no result, so changing them must not rebuild the report.
_HIDDEN_SETTINGS = {"device", "checkpoints", "cluster"}


def plan_reports(planner: Planner, experiments: list[Experiment]) -> None:
    scores = systems(experiments, "score") | plan_listings.metrics(planner)
    metrics = planner.add("metrics", "all", scores.settings, scores.inputs, quotes_inputs=False)
    planner.publish("results/metrics.json", metrics.file("metrics.json"))
    tables = plan_tables(planner, experiments)
    figures = _plan_figures(planner, experiments)

    settings = {
        "scenario": planner.settings.scenario,
        "notes": planner.notes,
        # Keeping an artifact changes no other key, but the report's audit trail must show it.
        "kept": [record for record in all_kept() if record.artifact in planner.recipes],
        "tables": list(tables),
        "figures": list(figures),
        "settings": _without_folders(planner.settings.model_dump(exclude=_HIDDEN_SETTINGS)),
    }
    inputs = {"metrics": metrics.file("metrics.json")}
    inputs |= {f"table/{name}": table.file(f"{name}.json") for name, table in tables.items()}
    inputs |= {f"figure/{name}": figure.file(f"{name}.png") for name, figure in figures.items()}
    outputs = systems(experiments, "output", "score", seeds=1) | plan_listings.splits(experiments)
    report = planner.add("report", "all", *(Material(settings, inputs) | outputs))
    planner.publish("results/report.html", report.file("report.html"))


def _plan_figures(planner: Planner, experiments: list[Experiment]) -> dict[str, Recipe]:
    """The attention map quotes a sentence, so it is made apart from all the others."""
    names = ["model", "scores", "ratings", "edits"]
    kinds = ("released", "yours", "trained", "reference")
    charts = systems(experiments, "score") | plan_listings.ratings(planner, experiments)
    charts |= systems(experiments, "edits", kinds=kinds, setting="edited")
    charts |= plan_listings.metrics(planner)
    if any(experiment.arms for experiment in experiments):
        names.append("sweep")
        charts |= plan_listings.sweeps(experiments)
    attention = {}
    if trained := [experiment for experiment in experiments if any(experiment.trainings.values())]:
        charts |= _logs(trained)
        stages = {stage for each in trained for seed in each.trainings.values() for stage in seed}
        names += ["training", "reward"] if "reinforce" in stages else ["training"]
        if planner.traits.aligns and any(not spec.own for spec in planner.systems):
            mapped = _attention(trained)
            attention = _add_figures(planner, ["attention"], mapped, quotes_inputs=True)
    charts |= Material({"stages": _stages(planner, charts)})
    return _add_figures(planner, [*names, "workflow"], charts, quotes_inputs=False) | attention


def _add_figures(
    planner: Planner, names: list[str], material: Material, *, quotes_inputs: bool
) -> dict[str, Recipe]:
    needs = Material({"figures": names, "scenario": planner.settings.scenario}) | material
    label = names[0] if len(names) == 1 else "charts and diagrams"
    recipe = planner.add("figure", label, *needs, quotes_inputs=quotes_inputs)
    for file in (f"{name}.{suffix}" for name in names for suffix in ("pdf", "png")):
        planner.publish(f"results/figures/{file}", recipe.file(file))
    return dict.fromkeys(names, recipe)


def _logs(experiments: list[Experiment]) -> Material:
    datasets, inputs = [], {}
    for experiment in experiments:
        logs: dict[str, list[str]] = {}
        for seed, trainings in experiment.trainings.items():
            for stage, training in trainings.items():
                name = f"{stage}/{experiment.dataset.name}/seed {seed}"
                logs.setdefault(stage, []).append(name)
                inputs[name] = training.file("log.jsonl")
        datasets.append({"heading": _heading(experiment), "logs": logs})
    return Material({"trainings": datasets}, inputs)


def _attention(experiments: list[Experiment]) -> Material:
    """The last trained system's first seed, on text that may be shared if there is any."""
    experiment = min(experiments, key=lambda each: each.dataset.prepared.licensed)
    last = [spec.name for spec in experiment.systems if not (spec.guarded or spec.own)][-1]
    row = next(row for row in experiment.rows[experiment.dataset.name] if row.system == last)
    heading = f"{_heading(experiment)}: attention of {row.system}"
    return Material({"heading": heading}, {"attention": row.output.file("attention.json")})


def _heading(experiment: Experiment) -> str:
    return systems([experiment]).settings["test_sets"][0].heading


def _stages(planner: Planner, charts: Material) -> dict[str, Any]:
    """The plan by stage, with the two jobs that are still to be added."""
    jobs: list[Any] = [(recipe.stage, recipe.inputs) for recipe in planner.recipes.values()]
    jobs.append(("figure", charts.inputs))
    reads: dict[str, set[str]] = {"report": {"metrics", "table", "figure"}}
    for stage, inputs in jobs:
        parents = (planner.recipes[link.artifact] for link in inputs.values() if link.artifact)
        reads.setdefault(stage, set()).update(parent.stage for parent in parents)
    if "controls" in reads:  # they are searched with one bundle and put into a second
        reads["bundle"].remove("controls")
        reads["decode"].add("controls")
    return {
        "reads": {stage: sorted(parents - {stage}) for stage, parents in reads.items()},
        "jobs": Counter([*(stage for stage, _ in jobs), "report"]),
    }


def _without_folders(value: Any) -> Any:
    """A file outside the working directory keeps only its name, as its place decides nothing."""
    if isinstance(value, dict):
        return {key: _without_folders(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_folders(item) for item in value]
    if isinstance(value, str) and value.startswith(("/", "~", "../")):
        return f".../{PurePath(value).name}"
    return value
