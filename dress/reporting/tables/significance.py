"""Intervals of each score, and paired tests against one system."""

from typing import Any

from dress.evaluation.significance import compare_scored, interval_scored
from dress.provenance.job import Job
from dress.reporting.listing import Listing, System, listings
from dress.reporting.tables.model import Cell, Table, columns, number, text
from dress.reporting.tables.wording import (
    METRICS,
    ORIGINS,
    Scoring,
    bootstrap_note,
    origin_notes,
    p_value,
)

_SHORT_ORIGINS = {**ORIGINS, "released": "released"}  # the table is as wide as the page


def build(job: Job) -> Table:
    scoring, blocks = Scoring(), []
    for listing in listings(job):
        name = job.settings["baselines"][listing.name]
        baseline = listing.system(name)
        cells = [_cells(job, listing, system, baseline) for system in listing.systems]
        scores = [listing.scores(job, system)[0] for system in listing.systems]
        for metric, title in METRICS.items():
            if (listing.variant, metric) == ("paper", "fkgl"):
                continue
            rows = [by_metric[metric] for by_metric in cells]
            detail = f"{title}, against {name}"
            blocks.append(scoring.block(listing, rows, scores, detail, Metric=title, Against=name))
    notes = [
        f"{bootstrap_note(job)} Delta is the row's score minus that of the system in the heading; "
        "p is two-sided, * below 0.05 and ** below 0.01.",
        *origin_notes(listings(job), spread=False),
    ]
    if any(listing.variant == "paper" for listing in listings(job)):
        notes.append("The paper's FKGL is defined on a whole file, so it cannot be resampled.")
    return Table(
        "Confidence intervals and significance.",
        columns(
            ["System", "Origin"], ["Score", "Low", "High", "Delta", "Delta low", "Delta high", "p"]
        ),
        blocks,
        notes + scoring.notes,
    )


def _cells(job: Job, listing: Listing, system: System, baseline: System) -> dict[str, list[Cell]]:
    draws = listing.variant, job.settings["resamples"], job.settings["seed"]
    folders = listing.folders(job, "score", system)
    intervals = interval_scored(folders, *draws)
    tests = compare_scored(folders, listing.folders(job, "score", baseline), *draws)
    return {
        metric: [
            text(system.name),
            text(_SHORT_ORIGINS[system.kind]),
            number(tests[metric]["value"]),
            *map(number, intervals[metric] or (None, None)),
            *([text("")] * 4 if system == baseline else _test(tests[metric])),
        ]
        for metric in METRICS
    }


def _test(test: dict[str, Any]) -> list[Cell]:
    deltas = [number(delta, "+.2f") for delta in (test["delta"], *(test["ci"] or (None, None)))]
    return [*deltas, p_value(test["p"], marked=True)]
