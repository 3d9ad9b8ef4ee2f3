"""The `train` stage: one step of a system that has trainings of its own, outside any policy."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

from dress.config.extensions import Extension
from dress.provenance.job import Job
from dress.provenance.recipe import Input, Recipe
from dress.stages.planning.planner import Planner


def plan(
    planner: Planner,
    step: str,
    use: str,
    settings: Mapping[str, Any],
    inputs: Mapping[str, Input | Recipe],
) -> Recipe:
    """`use` names a function of a `Job`, so only that function's code enters the key."""
    label = f"{planner.dataset.name}, {step}" + f", seed {planner.seed}" * ("seed" in settings)
    function = Extension(kind="system", name=step, use=use)
    return planner.add("train", label, settings, inputs, [function])


def run(job: Job) -> None:
    [step] = job.using("system")
    resolve_name(step.use)(job)
