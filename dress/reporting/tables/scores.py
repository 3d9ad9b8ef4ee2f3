"""Table 1: BLEU, FKGL and SARI, or the metrics that were chosen."""

from dress.evaluation.scorers import Metrics, forms, titles
from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import chosen_metrics, listings
from dress.reporting.planned import Planned
from dress.reporting.tables import wording
from dress.reporting.tables.model import Table, columns
from dress.reporting.tables.wording import PAPER, Scoring, printed_rows, system_row


def reads(run: Planned) -> StageInputs:
    # Where the released outputs are scored, the print is left to the reproduction table.
    return run.systems("score") | run.metrics() | run.only(released=False).printed("table1")


def build(job: Job) -> Table:
    metrics, shown, notes = chosen_metrics(job), listings(job), wording.origin_notes(job)
    scoring = Scoring(metrics)
    for listing in shown:
        rows = [system_row(system, system.scores, forms(metrics)) for system in listing.systems]
        scoring.add(listing, rows + printed_rows(job, listing, forms(metrics)))
    if "fkgl" in metrics and any(wording.is_runaway(one) for each in shown for one in each.systems):
        notes.append(wording.RUNAWAY)
    if any(job.settings["published"].values()):
        notes.append(f"Published rows are quoted from Table 1 of {PAPER}, not computed here.")
    heads = columns(["System", "Origin"], list(titles(metrics).values()))
    return Table(_caption(metrics), heads, scoring.blocks, notes + scoring.notes)


def _caption(metrics: Metrics) -> str:
    named = titles(metrics)
    higher = [named[name] for name, metric in metrics.items() if metric.higher_is_better]
    listed = " and ".join(filter(None, [", ".join(higher[:-1]), *higher[-1:]]))
    parts = [f"higher {listed} {'are' if higher[1:] else 'is'} better"] if higher else []
    for name in (name for name, metric in metrics.items() if not metric.higher_is_better):
        parts.append(f"a lower {named[name]} is {'simpler' if name == 'fkgl' else 'better'}")
    directions = "; ".join(parts)
    return f"Automatic evaluation. {directions[0].upper()}{directions[1:]}."
