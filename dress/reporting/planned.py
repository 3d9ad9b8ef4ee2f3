"""What a run has planned, from which each table and figure chooses what it reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml

from dress.config.extensions import Extension
from dress.config.settings import Settings
from dress.data.datasets import Dataset, TestSet
from dress.errors import UserError, suggest
from dress.provenance.recipe import Input, Recipe, StageInputs
from dress.reporting.listing import Listing, System
from dress.systems.spec import SystemSpec

RowKind = Literal["trained", "baseline", "released", "yours", "reference"]
SYSTEMS = ("baseline", "released", "yours", "trained")
REWRITERS = ("released", "yours", "trained", "reference")


class Row(NamedTuple):
    """One system's output on one test set or, in a sweep, on validation data, under one seed."""

    system: str  # such as "DRESS" or "DRESS (released)"
    kind: RowKind
    made: dict[str, Recipe]  # its "output", "score" and "edits"
    seed: int | None = None
    setting: str = ""  # of a sweep's arm


@dataclass
class Experiment:
    dataset: Dataset
    rows: dict[str, list[Row]] = field(default_factory=dict)  # by test set
    systems: list[SystemSpec] = field(default_factory=list)
    vocab: Recipe | None = None
    trainings: dict[int, dict[str, Recipe]] = field(default_factory=dict)  # by seed, then stage
    arms: list[Row] = field(default_factory=list)

    @property
    def has_released(self) -> bool:
        """Whether the outputs behind the paper's own rows are scored."""
        is_printed = self.dataset.from_paper and self.dataset.name in printed("table1")
        return bool(is_printed and self.dataset.test_sets[0].released)

    def listing(self, test_set: TestSet | None = None) -> Listing:
        dataset, shown = self.dataset, test_set or self.dataset.test_sets[0]
        # A further test set may be of quite another kind than the dataset that the remark is about.
        is_further = dataset.remark and shown.name != dataset.name
        remark = f"{dataset.title}: {dataset.remark}" if is_further else dataset.remark
        return Listing(name=shown.name, title=shown.title, variant=shown.variant, remark=remark)


class Planned(NamedTuple):
    settings: Settings
    experiments: list[Experiment]
    chosen: list[Extension]  # by `evaluate.metrics`
    ratings: dict[str, Input]  # the files of `report.ratings`
    published: dict[str, Input]  # by readable path
    public_ratings: StageInputs

    @property
    def test_sets(self) -> list[tuple[Experiment, TestSet]]:
        return [(each, one) for each in self.experiments for one in each.dataset.test_sets]

    def only(self, *, released: bool) -> "Planned":
        kept = [each for each in self.experiments if each.has_released == released]
        return self._replace(experiments=kept)

    def systems(
        self,
        *stages: str,
        kinds: Sequence[str] = SYSTEMS,
        seeds: int | None = None,
        setting: str = "test_sets",
        only: Sequence[tuple[str, str]] = (),
    ) -> StageInputs:
        """A listing for each test set, and what `stages` made for the first `seeds` seeds.

        `only` has pairs of a test set and a system.
        """
        listings, inputs = [], dict[str, Recipe]()
        for experiment, test_set in self.test_sets:
            listings.append(experiment.listing(test_set))
            rows = [row for row in experiment.rows[test_set.name] if row.kind in kinds]
            rows = [row for row in rows if not only or (test_set.name, row.system) in only]
            inputs |= _fill(listings[-1], rows, stages, seeds)
        return StageInputs({setting: listings}, inputs)

    def sweeps(self) -> StageInputs:
        listings, inputs = [], dict[str, Recipe]()
        for experiment in (each for each in self.experiments if each.arms):
            listings.append(experiment.listing().model_copy(update={"variant": "easse"}))
            inputs |= _fill(listings[-1], experiment.arms, ["score"])
        return StageInputs({"sweeps": listings}, inputs) | self.metrics()

    def splits(self) -> StageInputs:
        found = {f"split/{each.name}": each.prepared.file("test") for _, each in self.test_sets}
        return StageInputs(inputs=found)

    def metrics(self) -> StageInputs:
        return StageInputs({"metrics": [each.name for each in self.chosen]}, {}, self.chosen)

    def draws(self, **more: Any) -> StageInputs:
        return StageInputs(self.settings.evaluate.model_dump(include={"resamples", "seed"}) | more)

    def printed(self, table: str, setting: str = "published") -> StageInputs:
        """The paper's rows for this run's datasets. As settings, they enter the key."""
        names = {each.dataset.name for each in self.experiments if each.dataset.from_paper}
        return StageInputs({setting: {k: rows for k, rows in printed(table).items() if k in names}})

    def require_system(self, name: str, setting: str) -> None:
        rows = (row for each, one in self.test_sets for row in each.rows[one.name])
        if name not in (known := [row.system for row in rows if row.kind in SYSTEMS]):
            raise UserError(
                f"Setting '{setting}': no system is called '{name}'. {suggest(name, known)}"
            )


def _fill(
    listing: Listing, rows: list[Row], stages: Sequence[str], seeds: int | None = None
) -> dict[str, Recipe]:
    """Add the rows' systems to the listing, and return their artifacts by input name."""
    inputs: dict[str, Recipe] = {}
    for name, kind, setting in dict.fromkeys((row.system, row.kind, row.setting) for row in rows):
        own = [row for row in rows if (row.system, row.setting) == (name, setting)][:seeds]
        system = System(name=name, kind=kind, seeds=[row.seed for row in own], setting=setting)
        listing.systems.append(system)
        for stage in stages:
            made = (row.made[stage] for row in own)
            inputs.update(zip(listing.input_names(stage, system), made, strict=True))
    return inputs


@cache
def paper() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_name("published.yaml").read_bytes())


def printed(table: str) -> dict[str, list[tuple[str, dict[str, Any]]]]:
    """The rows of "table1", "table2" or "table4" by dataset: a system, and its cells by column."""
    columns, datasets = paper()[table]["columns"], paper()[table]["rows"]
    return {
        dataset: [(system, dict(zip(columns, row, strict=True))) for system, row in rows.items()]
        for dataset, rows in datasets.items()
    }
