"""Everything that is trained and scored for one dataset."""

from dress.config.settings import Settings
from dress.config.sweep import sweep_arms
from dress.errors import UserError
from dress.pipeline.experiment import Arm, Dataset, Experiment
from dress.pipeline.ladder import Rung, ladder
from dress.pipeline.plan_models import Models
from dress.pipeline.plan_rows import (
    file_name,
    plan_score,
    publish_output,
    reference_row,
    scored_row,
    untrained_rows,
)
from dress.pipeline.planner import Planner
from dress.pipeline.stages import TRAININGS
from dress.provenance.recipe import Recipe


def plan_experiment(planner: Planner, dataset: Dataset) -> Experiment:
    rows = {test.name: list(untrained_rows(planner, test)) for test in dataset.test_sets}
    experiment = Experiment(dataset, rows)
    if dataset.trainable:
        models = Models(planner, dataset)
        experiment.rungs = ladder(planner.settings)
        experiment.vocab = models.trainings.vocab() if models.tagged else None
        for rung in experiment.rungs:
            _add_system(models, experiment, rung)
        experiment.arms = _plan_sweep(models, experiment.rungs[-1])
    for test_set in dataset.test_sets:
        rows[test_set.name].append(reference_row(planner, test_set))
    return experiment


def _add_system(models: Models, experiment: Experiment, rung: Rung) -> None:
    planner, dataset = models.planner, models.dataset
    for seed in planner.settings.seeds:
        bundle, outputs = _plan_system(models, rung, seed, planner.settings)
        trainings = _trainings_behind(planner, bundle)
        experiment.trainings.setdefault(seed, {}).update(trainings)
        for stage, training in trainings.items():
            path = f"results/curves/{dataset.name}/{_labelled(planner, stage, seed)}.jsonl"
            planner.publish(path, training.file("log.jsonl"))
        for test_set, output in zip(dataset.test_sets, outputs, strict=True):
            row = scored_row(planner, test_set, rung.name, "trained", output, seed)
            experiment.rows[test_set.name].append(row)


def _plan_sweep(models: Models, rung: Rung) -> list[Arm]:
    """Arms are scored on validation data alone, since they exist to be chosen from."""
    planner, own = models.planner, models.dataset.test_sets[0]
    unread: tuple[str, ...] = () if rung.lexical else ("decode.eta", "decode.mix")
    unread += () if rung.training == "reinforce" else ("reward.", "reinforce.")
    for name in planner.settings.sweep:
        if name.startswith(unread):
            raise UserError(f"Setting '{name}' is a list, but {rung.name} does not depend on it.")
    arms = []
    for values, settings in sweep_arms(planner.settings):
        label = ",".join(f"{name}={value}" for name, value in values.items())
        scores = []
        for seed in settings.seeds:
            bundle, _ = _plan_system(models, rung, seed, settings, label)
            output = models.decode(bundle, own, "valid", rung.guarded)
            scores.append(plan_score(planner, own.prepared.file("valid"), output))
        arms.append(Arm(label, values, rung.name, scores))
    return arms


def _plan_system(
    models: Models, rung: Rung, seed: int, settings: Settings, arm: str = ""
) -> tuple[Recipe, list[Recipe]]:
    """The dataset's own model, and the output on each test set, all with readable paths."""
    planner, test_sets = models.planner, models.dataset.test_sets
    name = _labelled(planner, ".".join(filter(None, [rung.name, arm])), seed)
    note = f", {arm}" if arm else ""
    bundles = [models.bundle(rung, test_set, seed, settings, note) for test_set in test_sets]
    outputs = []
    for test_set, bundle in zip(test_sets, bundles, strict=True):
        outputs.append(models.decode(bundle, test_set, "test", rung.guarded))
        publish_output(planner, test_set, name, outputs[-1])
        place = f"{test_set.name}/{file_name(name)}"
        if (arm or not rung.guarded) and (test_set is test_sets[0] or rung.controlled):
            planner.publish(f"results/models/{place}", bundle.file("model"))
            if chosen := bundle.inputs.get("controls"):
                planner.publish(f"results/controls/{place}.json", chosen)
    return bundles[0], outputs


def _labelled(planner: Planner, name: str, seed: int) -> str:
    return name if seed == planner.settings.seeds[0] else f"{name}.seed{seed}"


def _trainings_behind(planner: Planner, recipe: Recipe) -> dict[str, Recipe]:
    found: dict[str, Recipe] = {}
    for link in recipe.inputs.values():
        parent = planner.recipes.get(link.artifact or "")
        if parent and parent.stage in TRAININGS:
            found |= _trainings_behind(planner, parent) | {parent.stage: parent}
    return found
