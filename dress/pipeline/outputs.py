"""Plans a system's model and its outputs, with their readable paths."""

from dress.data.datasets import TestSet
from dress.provenance.checksums import hash_value
from dress.provenance.recipe import Recipe
from dress.reporting.listing import file_name
from dress.stages import bundle, decode
from dress.stages.planning.keys import TRAININGS
from dress.stages.planning.planner import Planner
from dress.systems.spec import SystemSpec

_LONGEST_ARM = 170  # bytes; a file's name may have 255


def plan_system(planner: Planner, system: SystemSpec) -> tuple[Recipe, list[Recipe]]:
    """The dataset's own model, and the output on each test set, all with readable paths."""
    test_sets = planner.dataset.test_sets
    name = _labelled(planner, system.name)
    models = [bundle.plan(planner, system, test_set) for test_set in test_sets]
    decoded = []
    for test_set, model in zip(test_sets, models, strict=True):
        decoded.append(decode.plan(planner, model, test_set, "test", system.guarded))
        publish_output(planner, test_set, name, decoded[-1])
        place = f"{test_set.name}/{file_name(name)}"
        if (planner.arm or not system.guarded) and (test_set is test_sets[0] or system.controlled):
            planner.publish(f"results/models/{place}", model.file("model"))
            if chosen := model.inputs.get("controls"):
                planner.publish(f"results/controls/{place}.json", chosen)
    return models[0], decoded


def publish_output(planner: Planner, test_set: TestSet, name: str, output: Recipe) -> None:
    path = f"results/outputs/{test_set.name}/{file_name(name)}.txt"
    planner.publish(path, output.file(f"{test_set.variant}.txt"))


def publish_curves(planner: Planner, model: Recipe) -> None:
    """An arm's only where no run before it has the same training."""
    shown = {source.artifact for source in planner.published.values()} if planner.arm else ()
    for stage, training in trainings_behind(planner, model).items():
        if training.folder.as_posix() not in shown:
            path = f"results/curves/{planner.dataset.name}/{file_name(_labelled(planner, stage))}"
            planner.publish(f"{path}.jsonl", training.file("log.jsonl"))


def _labelled(planner: Planner, name: str) -> str:
    seed = "" if planner.seed == planner.settings.seeds[0] else f"seed{planner.seed}"
    arm = planner.arm
    if len(arm.encode()) > _LONGEST_ARM or file_name(arm) != arm:  # as with a prompt or a path
        arm = f"{arm.encode()[:_LONGEST_ARM].decode(errors='ignore')}-{hash_value(arm)[:6]}"
    return ".".join(filter(None, [name, arm, seed]))


def trainings_behind(planner: Planner, recipe: Recipe) -> dict[str, Recipe]:
    found: dict[str, Recipe] = {}
    for link in recipe.inputs.values():
        parent = planner.recipes.get(link.artifact or "")
        if parent and parent.stage in TRAININGS:
            found |= trainings_behind(planner, parent) | {parent.stage: parent}
    return found
