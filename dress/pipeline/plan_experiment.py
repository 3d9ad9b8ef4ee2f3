"""Everything that is trained and scored for one dataset."""

from dress.config.settings import Settings
from dress.config.sweep import sweep_arms
from dress.errors import UserError
from dress.pipeline.experiment import Arm, Dataset, Experiment
from dress.pipeline.plan_models import Models
from dress.pipeline.plan_rows import (
    plan_score,
    publish_output,
    reference_row,
    scored_row,
    untrained_rows,
)
from dress.pipeline.plan_tagging import plan_tagging
from dress.pipeline.planner import Planner
from dress.pipeline.stages import TRAININGS
from dress.provenance.recipe import Recipe

_SYSTEMS = ("EncDecA", "DRESS", "DRESS-LS")  # each builds on the one before
_MIXING = ("decode.eta", "decode.mix")
_UNREAD = {"EncDecA": (*_MIXING, "reward.", "reinforce."), "DRESS": _MIXING}


def plan_experiment(planner: Planner, dataset: Dataset) -> Experiment:
    rows = {test.name: list(untrained_rows(planner, test)) for test in dataset.test_sets}
    experiment = Experiment(dataset, rows)
    systems = [system for system in _SYSTEMS if system in planner.settings.systems]
    if dataset.trainable and systems:
        models = Models(planner, dataset, plan_tagging(planner, dataset))
        experiment.vocab = models.vocab
        for system in systems:
            _add_system(models, experiment, system)
        experiment.arms = _plan_sweep(models, systems[-1])
    for test_set in dataset.test_sets:
        rows[test_set.name].append(reference_row(planner, test_set))
    return experiment


def _add_system(models: Models, experiment: Experiment, system: str) -> None:
    planner = models.planner
    for seed in planner.settings.seeds:
        bundle, outputs = _plan_system(models, system, seed, planner.settings)
        experiment.trainings.setdefault(seed, {}).update(_trainings_behind(planner, bundle))
        for test_set, output in zip(models.dataset.test_sets, outputs, strict=True):
            row = scored_row(planner, test_set, system, "trained", output, seed)
            experiment.rows[test_set.name].append(row)


def _plan_sweep(models: Models, system: str) -> list[Arm]:
    """Arms are scored on validation data alone, since they exist to be chosen from."""
    planner, own = models.planner, models.dataset.test_sets[0]
    for name in planner.settings.sweep:
        if name.startswith(_UNREAD.get(system, ())):
            raise UserError(f"Setting '{name}' is a list, but {system} does not depend on it.")
    arms = []
    for values, settings in sweep_arms(planner.settings):
        label = ",".join(f"{name}={value}" for name, value in values.items())
        scores = []
        for seed in settings.seeds:
            bundle, _ = _plan_system(models, system, seed, settings, label)
            output = models.decode(bundle, own, "valid")
            scores.append(plan_score(planner, own.prepared.file("valid"), output))
        arms.append(Arm(label, values, system, scores))
    return arms


def _plan_system(
    models: Models, system: str, seed: int, settings: Settings, arm: str = ""
) -> tuple[Recipe, list[Recipe]]:
    """A model and its output on each test set, both with readable paths."""
    planner, dataset = models.planner, models.dataset
    seed_label = "" if seed == settings.seeds[0] else f"seed{seed}"
    name = ".".join(filter(None, [system, arm, seed_label]))
    bundle = models.bundle(system, seed, settings, f", {arm}" if arm else "")
    planner.publish(f"results/models/{dataset.name}/{name}", bundle.file("model"))
    outputs = [models.decode(bundle, test_set, "test") for test_set in dataset.test_sets]
    for test_set, output in zip(dataset.test_sets, outputs, strict=True):
        publish_output(planner, test_set, name, output)
    return bundle, outputs


def _trainings_behind(planner: Planner, recipe: Recipe) -> dict[str, Recipe]:
    found: dict[str, Recipe] = {}
    for link in recipe.inputs.values():
        parent = planner.recipes.get(link.artifact or "")
        if parent and parent.stage in TRAININGS:
            found |= _trainings_behind(planner, parent) | {parent.stage: parent}
    return found
