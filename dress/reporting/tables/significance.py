"""Intervals of each score, and paired tests against one system."""

from dress.metrics.base import MetricBase
from dress.provenance.job import Job
from dress.reporting.listing import Listing, chosen_metrics, listings
from dress.reporting.tables.model import Cell, Table, columns, number, text
from dress.reporting.tables.wording import (
    ORIGINS,
    Scoring,
    bootstrap_note,
    origin_notes,
    p_value,
)

_SHORT_ORIGINS = {**ORIGINS, "released": "released"}  # the table is as wide as the page


def build(job: Job) -> Table:
    metrics = chosen_metrics(job)
    scoring, blocks = Scoring(metrics), []
    for listing in listings(job):
        against = job.settings["baselines"][listing.name]
        scores = [listing.scores(job, system)[0] for system in listing.systems]
        for name, metric in metrics.items():
            if metric.under(listing.variant).is_per_line:
                rows, title = _rows(job, listing, against, name, metric), metric.title or name
                facts = {"Metric": title, "Against": against}
                detail = f"{title}, against {against}"
                blocks.append(scoring.block(listing, rows, scores, detail, **facts))
    notes = [
        f"{bootstrap_note(job)} Delta is the row's score minus that of the system in the heading; "
        "p is two-sided, * below 0.05 and ** below 0.01.",
        *origin_notes(listings(job), spread=False),
    ]
    if "fkgl" in metrics and any(listing.variant == "paper" for listing in listings(job)):
        notes.append("The paper's FKGL is defined on a whole file, so it cannot be resampled.")
    return Table(
        "Confidence intervals and significance.",
        columns(
            ["System", "Origin"], ["Score", "Low", "High", "Delta", "Delta low", "Delta high", "p"]
        ),
        blocks,
        notes + scoring.notes,
    )


def _rows(
    job: Job, listing: Listing, against: str, name: str, metric: MetricBase
) -> list[list[Cell]]:
    found = {each.name: listing.resampled(job, each, name, metric) for each in listing.systems}
    rows, form = [], f".{metric.decimals}f"
    for system in listing.systems:
        own = found[system.name]
        test = own.against(found[against])
        deltas = [number(delta, f"+{form}") for delta in (test["delta"], *test["ci"])]
        tested = [*deltas, p_value(test["p"], marked=True)]
        rows.append(
            [text(system.name), text(_SHORT_ORIGINS[system.kind])]
            + [number(value, form) for value in (own.value, *(own.interval or ()))]
            + ([text("")] * 4 if system.name == against else tested)
        )
    return rows
