"""Turns the plan's rows into what a reporting stage is given: listings, and inputs by name."""

from typing import Literal

from dress.pipeline.experiment import Experiment, Row
from dress.provenance.recipe import Input
from dress.reporting.listing import Listing, System


def gather(
    experiments: list[Experiment],
    *stages: Literal["output", "score", "edits"],
    reference: bool = False,
    first_seed: bool = False,
) -> tuple[list[Listing], dict[str, Input]]:
    """A listing for each test set, and the artifacts that `stages` made for its systems."""
    listings, inputs = [], {}
    for experiment in experiments:
        for test_set in experiment.dataset.test_sets:
            listing = Listing(
                name=test_set.name,
                title=test_set.title,
                variant=test_set.variant,
                remark=experiment.dataset.remark,
            )
            by_system: dict[str, list[Row]] = {}
            for row in experiment.rows[test_set.name]:
                if (reference or row.kind != "reference") and not (
                    first_seed and row.system in by_system
                ):
                    by_system.setdefault(row.system, []).append(row)
            for name, rows in by_system.items():
                system = System(name=name, kind=rows[0].kind, seeds=[row.seed for row in rows])
                listing.systems.append(system)
                for stage in stages:
                    files = [getattr(row, stage).file() for row in rows]
                    inputs |= dict(zip(listing.input_names(stage, system), files, strict=True))
            listings.append(listing)
    return listings, inputs
