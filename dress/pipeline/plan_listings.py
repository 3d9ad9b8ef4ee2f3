"""Turns experiments into what a reporting stage is given: settings, and inputs by name."""

from itertools import islice
from typing import Literal

from dress.data.datasets import Dataset, TestSet
from dress.errors import UserError, suggest
from dress.evaluation.ratings.study import read_ratings
from dress.provenance.recipe import Input
from dress.provenance.recipe import StageInputs as Material
from dress.reporting import published
from dress.reporting.listing import Listing, System, file_name
from dress.reporting.rows import Experiment, Row
from dress.stages.planning.planner import Planner


def metrics(planner: Planner) -> Material:
    """Those that `evaluate.metrics` chooses."""
    names = list(dict.fromkeys(planner.settings.evaluate.metrics))
    return Material({"metrics": names}, {}, [planner.extension("metric", name) for name in names])


def each_test_set(experiments: list[Experiment]) -> list[tuple[Experiment, TestSet]]:
    return [(each, test_set) for each in experiments for test_set in each.dataset.test_sets]


def systems(
    experiments: list[Experiment],
    *stages: Literal["output", "score", "edits"],
    kinds: tuple[str, ...] = ("baseline", "released", "yours", "trained"),
    seeds: int | None = None,
    setting: str = "test_sets",
) -> Material:
    """A listing for each test set, and what `stages` made for its systems' first `seeds` seeds."""
    listings = []
    inputs: dict[str, Input] = {}
    for experiment, test_set in each_test_set(experiments):
        listing = _listing(experiment.dataset, test_set)
        by_system: dict[str, list[Row]] = {}
        for row in experiment.rows[test_set.name]:
            if row.kind in kinds:
                by_system.setdefault(row.system, []).append(row)
        for name, rows in by_system.items():
            system = System(name=name, kind=rows[0].kind, seeds=[row.seed for row in rows[:seeds]])
            listing.systems.append(system)
            for stage in stages:
                files = [getattr(row, stage).file() for row in rows[:seeds]]
                inputs |= dict(zip(listing.input_names(stage, system), files, strict=True))
        listings.append(listing)
    return Material({setting: listings}, inputs)


def splits(experiments: list[Experiment]) -> Material:
    folders = {
        f"split/{each.name}": each.prepared.file("test") for _, each in each_test_set(experiments)
    }
    return Material(inputs=folders)


def sweeps(experiments: list[Experiment]) -> Material:
    listings = []
    inputs: dict[str, Input] = {}
    for experiment in (each for each in experiments if each.arms):
        listing = _listing(experiment.dataset, experiment.dataset.test_sets[0])
        listing.variant = "easse"
        for arm in experiment.arms:
            setting = ", ".join(f"{name}={value}" for name, value in arm.values.items())
            seeds: list[int | None] = list(islice(experiment.trainings, len(arm.scores)))
            system = System(name=arm.system, kind="trained", seeds=seeds, setting=setting)
            listing.systems.append(system)
            files = [score.file() for score in arm.scores]
            inputs |= dict(zip(listing.input_names("score", system), files, strict=True))
        listings.append(listing)
    return Material({"sweeps": listings}, inputs)


def ratings(planner: Planner, experiments: list[Experiment]) -> Material:
    """The user's ratings; else the published means of the paper's datasets, or of all three."""
    listings = {listing.name: listing for listing in systems(experiments).settings["test_sets"]}
    given, inputs = planner.settings.report.ratings, {}
    for name, file in given.items():
        if name not in listings:
            raise UserError(
                f"Setting 'report.ratings': '{name}' is not a dataset of this scenario. "
                + suggest(name, listings)
            )
        study = read_ratings(planner.locate(file, f"report.ratings.{name}"))
        inputs[f"ratings/{name}"] = planner.user_file(file, f"report.ratings.{name}")
        for system in study.systems if study.has_fingerprints else ():
            if output := planner.published.get(f"results/outputs/{name}/{file_name(system)}.txt"):
                inputs[f"rated/{name}/{system}"] = output
    printed = published.printed("table2")
    against = planner.settings.evaluate.baseline or "DRESS-LS"
    papers = {each.dataset.name for each in experiments if each.dataset.from_paper} & set(printed)
    studies = [
        {"test_set": listings[name], "against": against}
        if name in given
        else {
            "test_set": Listing(name=name, title=published.title(name), variant="paper"),
            "published": printed[name],
        }
        for name in [name for name in listings if name in given or name in papers] or printed
    ]
    return Material({"studies": studies}, inputs)


def _listing(dataset: Dataset, test_set: TestSet) -> Listing:
    # A further test set may be of quite another kind than the dataset that the remark is about.
    is_further = dataset.remark and test_set.name != dataset.name
    remark = f"{dataset.title}: {dataset.remark}" if is_further else dataset.remark
    return Listing(
        name=test_set.name, title=test_set.title, variant=test_set.variant, remark=remark
    )
