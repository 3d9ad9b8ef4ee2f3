"""Plans the tables that the scenario can fill, each from as little as it needs."""

from typing import Any

from dress.config.reports import require_indices
from dress.pipeline import plan_claims, plan_listings
from dress.pipeline.plan_listings import Material, each_test_set, systems
from dress.provenance.recipe import Recipe
from dress.reporting import published
from dress.reporting.listing import Listing
from dress.reporting.rows import Experiment
from dress.stages.planning.datasets import known_size
from dress.stages.planning.planner import Planner

_REWRITERS = ("released", "yours", "trained", "reference")


def plan_tables(planner: Planner, experiments: list[Experiment]) -> dict[str, Recipe]:
    scores = systems(experiments, "score")
    chosen = plan_listings.metrics(planner)
    edits = systems(experiments, "edits", kinds=("baseline", *_REWRITERS))
    tables = {
        "table1": scores | chosen | _printed_rows("table1", experiments),
        "table2": plan_listings.ratings(planner, experiments),
        "table3": _examples(planner, experiments),
        "table4": edits | _printed_rows("table4", experiments),
        "datasets": _datasets(experiments),
        "significance": scores | chosen | _tests(planner, scores.settings["test_sets"]),
        "faults": systems(experiments, "score", kinds=("baseline", *_REWRITERS)),
    }
    if claims := plan_claims.claims(planner, experiments):
        tables["claims"] = claims
    if planner.settings.evaluate.against:
        tables["gains"] = plan_claims.gains(planner, experiments)
    if papers := [each for each in experiments if _has_released(each)]:
        printed = {table: _printed(table, papers) for table in ("table1", "table4")}
        released = systems(papers, "score", "edits", kinds=("released", "reference"))
        tables["reproduction"] = released | Material(printed)
    if any(experiment.arms for experiment in experiments):
        tables["sweep"] = plan_listings.sweeps(experiments) | chosen

    recipes = {}
    for name, table in tables.items():
        settings = {"table": name, "scenario": planner.settings.scenario, "notes": planner.notes}
        recipes[name] = planner.add(
            "table", name, *(Material(settings) | table), quotes_inputs=name == "table3"
        )
        for file in (f"{name}.tex", f"{name}.md", f"{name}.csv"):
            planner.publish(f"results/tables/{file}", recipes[name].file(file))
    return recipes


def _has_released(experiment: Experiment) -> bool:
    dataset = experiment.dataset
    return bool(_printed("table1", [experiment]) and dataset.test_sets[0].released)


def _printed(table: str, experiments: list[Experiment]) -> dict[str, Any]:
    names = {each.dataset.name for each in experiments if each.dataset.from_paper}
    return {name: rows for name, rows in published.printed(table).items() if name in names}


def _printed_rows(table: str, experiments: list[Experiment]) -> Material:
    """Where the released outputs are scored, the print is left to the reproduction table."""
    others = [experiment for experiment in experiments if not _has_released(experiment)]
    return Material({"published": _printed(table, others)})


def _examples(planner: Planner, experiments: list[Experiment]) -> Material:
    examples = planner.settings.report.examples
    if examples.indices:
        sizes = {each.name: known_size(planner, each) for _, each in each_test_set(experiments)}
        if all(sizes.values()):
            require_indices(examples.indices, sizes)
    outputs = systems(experiments, "output", kinds=_REWRITERS, seeds=1)
    return outputs | plan_listings.splits(experiments) | Material({"examples": examples})


def _datasets(experiments: list[Experiment]) -> Material:
    inputs = {
        f"prepared/{each.name}": each.prepared.file() for _, each in each_test_set(experiments)
    }
    for experiment in experiments:
        if experiment.vocab:
            inputs[f"vocab/{experiment.dataset.name}"] = experiment.vocab.file("sizes.json")
    return systems(experiments, kinds=()) | Material(inputs=inputs)


def _tests(planner: Planner, listings: list[Listing]) -> Material:
    evaluate = planner.settings.evaluate
    names = {listing.name: [system.name for system in listing.systems] for listing in listings}
    known = [name for each in names.values() for name in each]
    if evaluate.baseline:
        plan_claims.require_system(evaluate.baseline, known, "evaluate.baseline")
    trained = [spec.name for spec in reversed(planner.systems) if not spec.own]
    preferred = (evaluate.baseline, *trained, "DRESS-LS (released)", "Copy")
    baselines = {
        key: next(name for name in preferred if name in each) for key, each in names.items()
    }
    return Material({"baselines": baselines, **plan_claims.draws(planner)})
