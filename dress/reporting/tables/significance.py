"""Intervals of each score, and paired tests against one system."""

from dress.metrics.base import MetricBase
from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import Listing, chosen_metrics, listings
from dress.reporting.planned import Planned
from dress.reporting.tables import wording
from dress.reporting.tables.model import Cells, Table, columns, number

_ORIGINS = {**wording.ORIGINS, "released": "released"}  # the table is as wide as the page
_NUMBERS = ["Score", "Low", "High", "Delta", "Delta low", "Delta high", "p"]


def reads(run: Planned) -> StageInputs:
    if wanted := run.settings.evaluate.baseline:
        run.require_system(wanted, "evaluate.baseline")
    baselines = {}
    for experiment, test_set in run.test_sets:
        trained = [spec.name for spec in reversed(experiment.systems) if not spec.own]
        present = {row.system for row in experiment.rows[test_set.name]}
        preferred = (wanted, *trained, "DRESS-LS (released)", "Copy")
        baselines[test_set.name] = next(name for name in preferred if name in present)
    return run.systems("score") | run.metrics() | run.draws(baselines=baselines)


def build(job: Job) -> Table:
    metrics = chosen_metrics(job)
    scoring = wording.Scoring(metrics)
    for listing in listings(job):
        against = job.settings["baselines"][listing.name]
        for name, metric in metrics.items():
            if metric.under(listing.variant).is_per_line:
                rows, title = _rows(job, listing, against, name, metric), metric.title or name
                detail = f"{title}, against {against}"
                scoring.add(listing, rows, detail, Metric=title, Against=against)
    notes = [
        f"{wording.bootstrap_note(job)} Delta is the row's score minus that of the system in the "
        "heading; p is two-sided, * below 0.05 and ** below 0.01.",
        *wording.origin_notes(job, spread=False),
    ]
    if "fkgl" in metrics and any(listing.variant == "paper" for listing in listings(job)):
        notes.append("The paper's FKGL is defined on a whole file, so it cannot be resampled.")
    caption, heads = "Confidence intervals and significance.", ["System", "Origin"]
    return Table(caption, columns(heads, _NUMBERS), scoring.blocks, notes + scoring.notes)


def _rows(job: Job, listing: Listing, against: str, name: str, metric: MetricBase) -> list[Cells]:
    found = {system.name: system.resampled(job, name, metric) for system in listing.systems}
    rows: list[Cells] = []
    for system in listing.systems:
        own, form = found[system.name], f".{metric.decimals}f"
        test = own.against(found[against])
        scores = [number(value, form) for value in (own.value, *(own.interval or ()))]
        tested = [*wording.deltas(test, form), wording.p_value(test["p"], marked=True)]
        rows.append(
            [system.name, _ORIGINS[system.kind], *scores, *tested * (system.name != against)]
        )
    return rows
