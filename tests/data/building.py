"""Planning datasets and running their stages in this process."""

import json
from importlib import import_module
from pathlib import Path

from dress.config.settings import Settings
from dress.config.validation import validate
from dress.provenance.job import Job
from dress.stages.planning.datasets import plan_datasets
from dress.stages.planning.planner import Planner


def plan(**settings):
    planner = Planner(validate(Settings, settings))
    return planner, plan_datasets(planner)


def build(planner, recipe):
    """Make an artifact and all that it needs, below the working directory."""
    if not recipe.folder.exists():
        for link in recipe.inputs.values():
            if link.artifact:
                build(planner, planner.recipes[link.artifact])
        inputs = {name: Path(link.path) for name, link in recipe.inputs.items()}
        job = Job(
            recipe.settings,
            inputs,
            recipe.folder,
            Path("work", recipe.name),
            recipe.label,
            extensions=recipe.extensions,
        )
        job.out.mkdir(parents=True)
        job.work.mkdir(parents=True)
        import_module(f"dress.stages.{recipe.stage}").run(job)
    return recipe.folder


def prepare(**settings):
    """The first dataset's prepared folder and its report."""
    planner, datasets = plan(**settings)
    folder = build(planner, datasets[0].prepared)
    return folder, json.loads((folder / "report.json").read_text())
