"""Plans a sweep's arms. They are scored on validation data alone, as they are to be chosen from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from dress.config.extensions import SECTIONS
from dress.config.settings import Settings
from dress.config.sweeps import Place, move_lists
from dress.config.validation import validate
from dress.errors import UserError
from dress.extension_loader import holds_one_value
from dress.extensions import OURS
from dress.pipeline.outputs import plan_system, publish_curves
from dress.provenance.recipe import Recipe
from dress.reporting.planned import Experiment, Row
from dress.stages import bundle, decode, score
from dress.stages.planning.datasets import plan_datasets
from dress.stages.planning.planner import Planner
from dress.systems.spec import SystemSpec

_KINDS = {section: kind for kind, section in SECTIONS.items()}


class Arm(NamedTuple):
    values: dict[str, Any]  # by dotted name
    settings: Settings

    def label(self, between: str) -> str:
        return between.join(f"{name}={value}" for name, value in self.values.items())


def sweep_options(planner: Planner) -> Settings:
    """The settings, where lists among the extensions' options have joined the sweep."""

    def is_swept(place: Place) -> bool:
        if place[0] != "extensions" or len(place) != 4:
            return False
        _, section, name, option = place
        return holds_one_value(planner.extension(_KINDS[section], name), option)

    settings = planner.settings
    moved = move_lists(settings.model_dump(exclude_unset=True), is_swept)
    return settings if moved["sweep"] == settings.sweep else validate(Settings, moved)


def plan_sweeps(planner: Planner, experiments: list[Experiment], arms: list[Arm]) -> None:
    """A list may matter to some of the datasets only, but must to one."""
    names, idle_in = [*planner.settings.sweep], []
    for experiment in (each for each in experiments if arms and each.dataset.trainable):
        own = planner.within(dataset=experiment.dataset)
        views = [_within(own, arm) for arm in arms]
        system, idle = _swept_system(own, arms, views)
        idle_in.append(idle)
        if idle != names:
            experiment.arms = list(_rows(own, arms, views, system))
    for name in (name for name in names if idle_in and all(name in idle for idle in idle_in)):
        last = _counterpart(planner, system).name
        raise UserError(f"Setting '{name}' is a list, but {last} does not depend on it.")


def _rows(
    planner: Planner, arms: list[Arm], views: list[Planner], swept: SystemSpec | None
) -> Iterator[Row]:
    for arm, view in zip(arms, views, strict=True):
        system = _counterpart(view, swept)
        for seed in arm.settings.seeds:
            seeded = view.within(seed=seed)
            publish_curves(seeded, plan_system(seeded, system)[0])
            valid = view.dataset.test_sets[0].prepared.file("valid")
            made = {"score": score.plan(planner, valid, _validation_output(seeded, system))}
            yield Row(system.name, "trained", made, seed, arm.label(", "))


def _within(planner: Planner, arm: Arm) -> Planner:
    """With its own preparation of the dataset, which a swept setting may change."""
    alone = arm.settings.model_copy(update={"datasets": [planner.dataset.name]})
    [dataset] = plan_datasets(planner.within(settings=alone))
    return planner.within(settings=arm.settings, arm=arm.label(","), dataset=dataset)


def _swept_system(
    planner: Planner, arms: list[Arm], views: list[Planner]
) -> tuple[SystemSpec | None, list[str]]:
    """The one that the fewest lists are idle for, and those. None is the policy's last system."""

    def idle(system: SystemSpec | None) -> list[str]:
        trials = (view.within(recipes={**view.recipes}, published={}, seed=1) for view in views)
        keys = [_validation_output(each, _counterpart(each, system)).key for each in trials]
        main = _counterpart(planner, system)
        return [name for name in planner.settings.sweep if _is_idle(name, arms, keys, main)]

    others = [each for each in reversed(planner.systems) if each.own]
    systems = [None, *others] if len(others) < len(planner.systems) else others
    return min(((system, idle(system)) for system in systems), key=lambda each: len(each[1]))


def _is_idle(name: str, arms: list[Arm], keys: list[str], system: SystemSpec) -> bool:
    """Whether it has several values, and arms that differ in it alone are always the same."""
    if system.training == "reinforce" and name.startswith(("reward.", "reinforce.")):
        return False  # though two values may mean the same, as a seed and null can
    if system.name in OURS["system"] and system.own and name.startswith("decode."):
        return True  # though it is in every bundle's key
    groups: dict[str, list[str]] = {}
    for arm, key in zip(arms, keys, strict=True):
        groups.setdefault(repr(arm.values | {name: None}), []).append(key)
    return len(groups) < len(arms) and all(len(set(each)) == 1 for each in groups.values())


def _counterpart(planner: Planner, system: SystemSpec | None) -> SystemSpec:
    """An arm's systems may have other options or names, as those of another model do."""
    if system:
        return next(each for each in planner.systems if each.name == system.name)
    return [each for each in planner.systems if not each.own][-1]


def _validation_output(planner: Planner, system: SystemSpec) -> Recipe:
    own = planner.dataset.test_sets[0]
    return decode.plan(planner, bundle.plan(planner, system, own), own, "valid", system.guarded)
