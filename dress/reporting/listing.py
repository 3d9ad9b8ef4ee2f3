"""Which systems a test set has, as the plan tells a stage, and the reading of their numbers."""

import json
import re
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from dress.data.forms import preferred_variant
from dress.evaluation.edits import LINE_EDITS, Ter
from dress.evaluation.loading import create_metric
from dress.evaluation.significance import Resampled, resample
from dress.metrics.base import MetricBase
from dress.provenance.job import Job
from dress.text.reading import read_lines

BySeed = Sequence[dict[str, Any]]


class System(BaseModel):
    name: str
    kind: str
    seeds: list[int | None]  # [None] for a system that is not trained here
    setting: str = ""  # of a sweep's arm
    # `listings` adds these: the variant that is shown, and each stage's artifacts, seed by seed.
    variant: str = Field(default="", exclude=True)
    folders: dict[str, list[Path]] = Field(default={}, exclude=True)

    @property
    def scores(self) -> BySeed:
        return [read_json(each / "scores.json")[self.variant] for each in self.folders["score"]]

    @property
    def edits(self) -> BySeed:
        return [read_json(each / "edits.json") for each in self.folders["edits"]]

    @property
    def outputs(self) -> list[str]:
        return read_lines(self.folders["output"][0] / f"{self.variant}.txt")

    @property
    def mismatch(self) -> str:
        """Only of a user's file: a poor model's outputs may look foreign too."""
        path = self.folders["score"][0] / "mismatch.json"
        return read_json(path) if self.kind == "yours" and path.exists() else ""

    def resampled(self, job: Job, name: str, metric: MetricBase) -> Resampled:
        if isinstance(metric, Ter):
            runs = [np.load(each / LINE_EDITS) for each in self.folders["edits"]]
        else:
            file = f"statistics.{self.variant}.npz"
            runs = [np.load(each / file)[name] for each in self.folders["score"]]
        draws = job.settings["resamples"], job.settings["seed"]
        return resample(metric.under(self.variant), runs, *draws)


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

    def input_names(self, stage: str, system: System) -> list[str]:
        """What a job calls this system's artifacts of one stage, seed by seed."""
        stem = f"{stage}/{self.name}/{system.name} {system.setting}".rstrip()
        return [stem if seed is None else f"{stem}/seed {seed}" for seed in system.seeds]


def listings(job: Job, setting: str = "test_sets", *, preferred: bool = False) -> list[Listing]:
    """With `preferred`, in the easse variant wherever that was scored."""
    found = [Listing.model_validate(listing) for listing in job.settings[setting]]
    for listing in found:
        for system in listing.systems:
            for stage in ("output", "score", "edits", "meaning"):
                names = listing.input_names(stage, system)
                system.folders[stage] = [job.inputs[name] for name in names if name in job.inputs]
            if preferred:
                scored = read_json(system.folders["score"][0] / "scores.json")
                listing.variant = preferred_variant(scored)
            system.variant = listing.variant
    return found


def chosen_metrics(job: Job) -> dict[str, MetricBase]:
    """Those of `evaluate.metrics`, in its order."""
    return {each.name: create_metric(each) for each in job.using("metric", "judge")}


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def mean(by_seed: BySeed, key: str) -> float:
    return statistics.fmean(values[key] for values in by_seed)


def deviation(by_seed: BySeed, key: str) -> float | None:
    """The sample standard deviation; one seed has none."""
    return statistics.stdev(values[key] for values in by_seed) if len(by_seed) > 1 else None


def file_name(system: str) -> str:
    """A system's name is free text, but Snakemake and file systems give some marks a meaning."""
    return re.sub(r"[^\w ()=+.,-]|^\.", "_", system)
