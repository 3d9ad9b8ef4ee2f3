"""Table 1: BLEU, FKGL and SARI."""

from dress.provenance.job import Job
from dress.reporting.listing import listings
from dress.reporting.tables.model import Table, columns, number, over_seeds, text
from dress.reporting.tables.wording import (
    METRICS,
    ORIGINS,
    PAPER,
    RUNAWAY,
    Scoring,
    is_runaway,
    origin_notes,
)


def build(job: Job) -> Table:
    scoring, blocks, runs_away = Scoring(), [], False
    published = job.settings["published"]
    for listing in listings(job):
        scores = [listing.scores(job, system) for system in listing.systems]
        runs_away |= any(is_runaway(listing, by_seed) for by_seed in scores)
        rows = [
            [text(system.name), text(ORIGINS[system.kind])]
            + [over_seeds(by_seed, metric) for metric in METRICS]
            for system, by_seed in zip(listing.systems, scores, strict=True)
        ]
        rows += [
            [text(f"{system} (published)"), text(ORIGINS["published"])]
            + [number(printed[metric]) for metric in METRICS]
            for system, printed in published.get(listing.name, [])
        ]
        blocks.append(scoring.block(listing, rows, (by_seed[0] for by_seed in scores)))
    notes = origin_notes(listings(job))
    if runs_away:
        notes.append(RUNAWAY)
    if any(published.values()):
        notes.append(f"Published rows are quoted from Table 1 of {PAPER}, not computed here.")
    return Table(
        "Automatic evaluation. Higher BLEU and SARI are better; a lower FKGL is simpler.",
        columns(["System", "Origin"], list(METRICS.values())),
        blocks,
        notes + scoring.notes,
    )
