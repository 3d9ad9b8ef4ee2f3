"""The `figure` stage: several figures at once, as matplotlib is slow to import."""

from collections.abc import Callable

from matplotlib.figure import Figure

from dress.provenance.job import Job
from dress.reporting.figures import attention, charts, curves, model, style, workflow

DRAWERS: dict[str, Callable[[Job, str], Figure]] = {
    "model": model.draw,
    "scores": charts.scores,
    "ratings": charts.ratings,
    "edits": charts.edits,
    "sweep": charts.sweep,
    "training": curves.training,
    "reward": curves.reward,
    "attention": attention.draw,
    "workflow": workflow.draw,
}


def run(job: Job) -> None:
    footer = f"Scenario: {job.settings['scenario']}."
    with style.styled():
        for name in job.settings["figures"]:
            style.save(DRAWERS[name](job, footer), job.out, name)
