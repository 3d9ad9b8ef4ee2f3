"""What was planned for a dataset, from which the tables and figures choose their inputs."""

from dataclasses import dataclass, field
from typing import Any, Literal

from dress.data.datasets import Dataset
from dress.provenance.recipe import Recipe
from dress.systems.spec import SystemSpec

RowKind = Literal["trained", "baseline", "released", "yours", "reference"]


@dataclass(frozen=True)
class Row:
    """One system's output on one test set, under one seed."""

    system: str  # such as "DRESS" or "DRESS (released)"
    kind: RowKind
    output: Recipe
    score: Recipe
    edits: Recipe
    seed: int | None = None


@dataclass(frozen=True)
class Arm:
    """One combination of a sweep's values, scored on validation data."""

    label: str
    values: dict[str, Any]  # by dotted setting, such as {"reward.fluency": 0.3}
    system: str
    scores: list[Recipe]  # one for each seed


@dataclass
class Experiment:
    dataset: Dataset
    rows: dict[str, list[Row]] = field(default_factory=dict)  # by test set
    systems: list[SystemSpec] = field(default_factory=list)
    vocab: Recipe | None = None
    trainings: dict[int, dict[str, Recipe]] = field(default_factory=dict)  # by seed, then stage
    arms: list[Arm] = field(default_factory=list)
