"""Plans a sweep's arms. They are scored on validation data alone, as they are to be chosen from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from dress.config.extensions import SECTIONS
from dress.config.settings import Settings
from dress.config.sweeps import Place, move_lists
from dress.config.validation import validate
from dress.errors import UserError
from dress.extension_loader import holds_one_value
from dress.pipeline.outputs import plan_system, publish_curves
from dress.provenance.recipe import Recipe
from dress.reporting.planned import Row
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


def plan_sweep(planner: Planner, arms: list[Arm]) -> Iterator[Row]:
    views = [_within(planner, arm) for arm in arms]
    swept = _swept_system(planner, arms, views) if arms else None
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


def _swept_system(planner: Planner, arms: list[Arm], views: list[Planner]) -> SystemSpec | None:
    """None for the policy's last system, unless only another depends on all that is swept."""
    others = [each for each in reversed(planner.systems) if each.own]
    refusals = []
    for system in [None, *others] if len(others) < len(planner.systems) else others:
        trials = (view.within(recipes={**view.recipes}, published={}, seed=1) for view in views)
        keys = [_validation_output(each, _counterpart(each, system)).key for each in trials]
        main = _counterpart(planner, system)
        idle = [name for name in planner.settings.sweep if _is_idle(name, arms, keys, main)]
        if not idle:
            return system
        refusals.append(f"Setting '{idle[0]}' is a list, but {main.name} does not depend on it.")
    raise UserError(refusals[0])


def _is_idle(name: str, arms: list[Arm], keys: list[str], system: SystemSpec) -> bool:
    """Whether it has several values, and arms that differ in it alone are always the same."""
    if system.training == "reinforce" and name.startswith(("reward.", "reinforce.")):
        return False  # though two values may mean the same, as a seed and null can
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
