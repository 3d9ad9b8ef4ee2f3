"""From config files to the whole graph of artifacts, before anything runs."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from dress.config.load import load_settings
from dress.config.locations import base_config, workflow_root
from dress.config.settings import Settings
from dress.errors import UserError, suggest
from dress.evaluation.easse_check import require_easse
from dress.pipeline.frozen import Plan
from dress.pipeline.ladder import ladder
from dress.pipeline.plan_data import plan_datasets
from dress.pipeline.plan_experiment import plan_experiment
from dress.pipeline.plan_reports import plan_reports
from dress.pipeline.plan_rows import check_own_outputs
from dress.pipeline.planner import Planner


def plan_from_files(
    configfiles: Sequence[Path],
    overrides: Mapping[str, Any] | None = None,
    root: Path | None = None,
) -> Plan:
    """Scenario files lie over config/config.yaml: the working directory's, or else `root`'s."""
    root = root or workflow_root()
    settings = load_settings([base_config(root), *configfiles], overrides)
    return make_plan(settings, [*(file.parent for file in reversed(configfiles)), root])


def make_plan(settings: Settings, search_path: Sequence[Path] = ()) -> Plan:
    if settings.evaluate.easse_check:
        require_easse()
    planner = Planner(settings, search_path)
    datasets = plan_datasets(planner)
    check_own_outputs(planner, datasets)
    _check_systems(settings, [each.name for dataset in datasets for each in dataset.test_sets])
    plan_reports(planner, [plan_experiment(planner, dataset) for dataset in datasets])
    return Plan(
        settings=settings, recipes=planner.recipes, published=planner.published, notes=planner.notes
    )


def _check_systems(settings: Settings, test_sets: list[str]) -> None:
    for name in settings.controls.fixed.keys() - test_sets:
        raise UserError(
            f"Setting 'controls.fixed' names '{name}', which is not a dataset of this run. "
            + suggest(name, test_sets)
        )
    if any(rung.name.lower() in ("copy", "truncate", "reference") for rung in ladder(settings)):
        raise UserError("Setting 'policy.name': that name is taken. Choose another.")
