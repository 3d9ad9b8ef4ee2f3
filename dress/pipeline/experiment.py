"""From config files to the whole graph: the loop over datasets, systems, seeds and sweeps."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from dress.config.extensions import SECTIONS
from dress.config.load import load_settings
from dress.config.locations import base_config, workflow_root
from dress.config.settings import Settings
from dress.config.sweeps import sweep_arms
from dress.data.datasets import BOARD_SETS, TestSet
from dress.errors import UserError, suggest
from dress.evaluation.easse_check import require_easse
from dress.pipeline.frozen import Plan
from dress.pipeline.on_request import plan_on_request
from dress.pipeline.outputs import plan_system, publish_curves, publish_output, trainings_behind
from dress.pipeline.sweeping import Arm, plan_sweeps, sweep_options
from dress.policies.starting import locate_start, starting_from
from dress.provenance.recipe import Input, Recipe
from dress.reporting.listing import file_name
from dress.reporting.planned import Experiment, Row, RowKind
from dress.stages import edits, judge, outputs, report, score, vocab
from dress.stages.planning.datasets import known_size, plan_datasets
from dress.stages.planning.planner import Planner
from dress.systems.spec import SystemSpec
from dress.text.reading import read_lines, require_equal_lengths


def plan_from_files(
    configfiles: Sequence[Path],
    overrides: Mapping[str, Any] | None = None,
    root: Path | None = None,
    targets: Collection[str] = (),
) -> Plan:
    """Scenario files lie over config/config.yaml: the working directory's, or else `root`'s."""
    root = root or workflow_root()
    settings = load_settings([base_config(root), *configfiles], overrides)
    return make_plan(settings, [*(file.parent for file in reversed(configfiles)), root], targets)


def make_plan(
    settings: Settings, search_path: Sequence[Path] = (), targets: Collection[str] = ()
) -> Plan:
    if settings.evaluate.easse_check:
        require_easse()
    planner = Planner(settings, search_path)
    planner.settings = sweep_options(planner)
    arms = [Arm(values, _settled(planner, each)) for values, each in sweep_arms(planner.settings)]
    planner.settings = settings = _settled(planner, planner.settings)
    datasets = plan_datasets(planner)
    _check_names(planner, [each.name for dataset in datasets for each in dataset.test_sets])
    if settings.judge.valid:
        judge.plan(planner)
    experiments = [_plan_experiment(planner.within(dataset=each)) for each in datasets]
    plan_sweeps(planner, experiments, arms)
    report.plan(planner, experiments)
    on_request = plan_on_request(planner, datasets, targets)  # last, so that it alters no key
    return Plan(
        settings=settings,
        recipes=planner.recipes,
        published=planner.published | on_request,
        on_request=list(on_request),
        notes=planner.notes,
        policy_width=planner.traits.width,
    )


def _settled(planner: Planner, settings: Settings) -> Settings:
    """With all that a starting model decides. A wrong extension is refused now, used or not."""
    planner = planner.within(settings=settings)
    for kind in SECTIONS:
        for name in settings.extensions.of(kind):
            planner.create(planner.extension(kind, name))
    start = locate_start(planner)
    return starting_from(start, settings) if start else settings


def _check_names(planner: Planner, test_sets: list[str]) -> None:
    settings = planner.settings
    by_setting = {f"outputs.{system}": set(paths) for system, paths in settings.outputs.items()}
    for setting, names in {"controls.fixed": set(settings.controls.fixed), **by_setting}.items():
        known = [*test_sets, *(BOARD_SETS if setting in by_setting else ())]
        for name in names.difference(known):
            raise UserError(
                f"Setting '{setting}' names '{name}', which is not a dataset of this run. "
                + suggest(name, known)
            )
    taken = {"copy", "truncate", "reference"}
    for system in planner.systems:
        if file_name(system.name).lower() in taken:
            setting = system.own.setting if system.own else "policy.name"
            raise UserError(f"Setting '{setting}': that name is taken. Choose another.")
        taken.add(file_name(system.name).lower())
    taken.update(["encdeca", "dress", "dress-ls"])
    for name in settings.outputs:
        if file_name(name).lower() in taken or name.endswith("(released)") or not name:
            raise UserError(f"Setting 'outputs.{name}': that name is taken. Choose another.")
        taken.add(file_name(name).lower())


def _plan_experiment(planner: Planner) -> Experiment:
    dataset = planner.dataset
    rows = {each.name: list(_untrained_rows(planner, each)) for each in dataset.test_sets}
    experiment = Experiment(dataset, rows)
    if dataset.trainable:
        experiment.systems = planner.systems
        ours = [system for system in experiment.systems if not system.own]
        experiment.vocab = vocab.plan(planner) if ours and planner.traits.anonymizes else None
        for system in experiment.systems:
            for seed in planner.settings.seeds:
                _add_system(planner.within(seed=seed), experiment, system)
    for test_set in dataset.test_sets:
        rows[test_set.name].append(_given_row(planner, test_set, "Reference", "reference", {}))
    return experiment


def _untrained_rows(planner: Planner, test_set: TestSet) -> Iterator[Row]:
    for baseline in ("Copy", "Truncate"):
        yield _given_row(planner, test_set, baseline, "baseline", {})
    for system, files in test_set.released.items():
        given = {str(variant): file for variant, file in files.items()}
        yield _given_row(planner, test_set, f"{system} (released)", "released", given)
    for system, paths in planner.settings.outputs.items():
        if test_set.name in paths:
            file = planner.user_file(paths[test_set.name], f"outputs.{system}.{test_set.name}")
            lines = len(read_lines(file.path))
            size = known_size(planner, test_set) or lines
            require_equal_lengths([f"the test set of {test_set.name}", file.path], [size, lines])
            # Under no variant's name, since its spelling is not known.
            yield _given_row(planner, test_set, system, "yours", {"file": file})


def _given_row(
    planner: Planner, test_set: TestSet, system: str, kind: RowKind, files: Mapping[str, Input]
) -> Row:
    output = outputs.plan(planner, test_set, system, files)
    publish_output(planner, test_set, system, output)
    return Row(system, kind, _with_scores(planner, test_set, output))


def _add_system(planner: Planner, experiment: Experiment, system: SystemSpec) -> None:
    model, decoded = plan_system(planner, system)
    trainings = trainings_behind(planner, model)
    experiment.trainings.setdefault(planner.seed, {}).update(trainings)
    publish_curves(planner, model)
    for test_set, output in zip(planner.dataset.test_sets, decoded, strict=True):
        made = _with_scores(planner, test_set, output)
        experiment.rows[test_set.name].append(Row(system.name, "trained", made, planner.seed))


def _with_scores(planner: Planner, test_set: TestSet, output: Recipe) -> dict[str, Recipe]:
    scored = score.plan(planner, test_set.prepared.file("test"), output)
    return {"output": output, "score": scored, "edits": edits.plan(planner, test_set, output)}
