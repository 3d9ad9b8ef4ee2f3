"""Which systems a test set has, as the plan tells a stage, and the reading of their numbers."""

import json
import re
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from dress.data.forms import preferred_variant
from dress.evaluation.edits import LINE_EDITS, Ter
from dress.evaluation.loading import create_metric
from dress.evaluation.significance import Resampled, resample
from dress.metrics.base import MetricBase
from dress.provenance.job import Job


class System(BaseModel):
    name: str
    kind: str
    seeds: list[int | None]  # [None] for a system that is not trained here
    setting: str = ""  # of a sweep's arm


class Listing(BaseModel):
    """One test set and its systems, in the order in which they are shown."""

    name: str
    title: str
    variant: str
    remark: str = ""
    systems: list[System] = []

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.remark})" if self.remark else self.title

    def system(self, name: str) -> System:
        return next(system for system in self.systems if system.name == name)

    def variant_for_tests(self, job: Job) -> str:
        first = self.folders(job, "score", self.systems[0])[0]
        return preferred_variant(read_json(first / "scores.json"))

    def input_names(self, stage: str, system: System) -> list[str]:
        """What a job calls this system's artifacts of one stage, seed by seed."""
        stem = f"{stage}/{self.name}/{system.name} {system.setting}".rstrip()
        return [stem if seed is None else f"{stem}/seed {seed}" for seed in system.seeds]

    def folders(self, job: Job, stage: str, system: System) -> list[Path]:
        return [job.inputs[name] for name in self.input_names(stage, system)]

    def scores(self, job: Job, system: System) -> list[dict[str, Any]]:
        """Seed by seed, in the variant that this test set shows."""
        return [
            read_json(folder / "scores.json")[self.variant]
            for folder in self.folders(job, "score", system)
        ]

    def edits(self, job: Job, system: System) -> list[dict[str, Any]]:
        return [read_json(folder / "edits.json") for folder in self.folders(job, "edits", system)]

    def resampled(self, job: Job, system: System, name: str, metric: MetricBase) -> Resampled:
        if isinstance(metric, Ter):
            runs = [np.load(folder / LINE_EDITS) for folder in self.folders(job, "edits", system)]
        else:
            file = f"statistics.{self.variant}.npz"
            runs = [np.load(folder / file)[name] for folder in self.folders(job, "score", system)]
        draws = job.settings["resamples"], job.settings["seed"]
        return resample(metric.under(self.variant), runs, *draws)


def chosen_metrics(job: Job) -> dict[str, MetricBase]:
    """Those of `evaluate.metrics`, in its order."""
    return {each.name: create_metric(each) for each in job.using("metric")}


def listings(job: Job, setting: str = "test_sets") -> list[Listing]:
    return [Listing.model_validate(listing) for listing in job.settings[setting]]


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def mean(by_seed: Sequence[dict[str, Any]], key: str) -> float:
    return statistics.fmean(values[key] for values in by_seed)


def deviation(by_seed: Sequence[dict[str, Any]], key: str) -> float | None:
    """The sample standard deviation; one seed has none."""
    return statistics.stdev(values[key] for values in by_seed) if len(by_seed) > 1 else None


def file_name(system: str) -> str:
    """A system's name is free text, but Snakemake and file systems give some marks a meaning."""
    return re.sub(r"[^\w ()=+.,-]|^\.", "_", system)
