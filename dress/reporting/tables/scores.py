"""Table 1: BLEU, FKGL and SARI, or the metrics that were chosen."""

from dress.evaluation.scorers import Metrics, titles
from dress.provenance.job import Job
from dress.reporting.listing import chosen_metrics, listings
from dress.reporting.tables.model import Table, columns, number, over_seeds, text
from dress.reporting.tables.wording import (
    ORIGINS,
    PAPER,
    RUNAWAY,
    Scoring,
    is_runaway,
    listed,
    origin_notes,
)


def build(job: Job) -> Table:
    metrics = chosen_metrics(job)
    forms = {name: f".{metric.decimals}f" for name, metric in metrics.items()}
    scoring, blocks, runs_away = Scoring(metrics), [], False
    published = job.settings["published"]
    for listing in listings(job):
        scores = [listing.scores(job, system) for system in listing.systems]
        runs_away |= any(is_runaway(listing, by_seed) for by_seed in scores)
        rows = [
            [text(system.name), text(ORIGINS[system.kind])]
            + [over_seeds(by_seed, name, form) for name, form in forms.items()]
            for system, by_seed in zip(listing.systems, scores, strict=True)
        ]
        rows += [
            [text(f"{system} (published)"), text(ORIGINS["published"])]
            + [number(printed.get(name)) for name in metrics]
            for system, printed in published.get(listing.name, [])
        ]
        blocks.append(scoring.block(listing, rows, (by_seed[0] for by_seed in scores)))
    notes = origin_notes(listings(job))
    if runs_away and "fkgl" in metrics:
        notes.append(RUNAWAY)
    if any(published.values()):
        notes.append(f"Published rows are quoted from Table 1 of {PAPER}, not computed here.")
    return Table(
        f"Automatic evaluation. {_directions(metrics)}.",
        columns(["System", "Origin"], list(titles(metrics).values())),
        blocks,
        notes + scoring.notes,
    )


def _directions(metrics: Metrics) -> str:
    named = titles(metrics)
    higher = [named[name] for name, metric in metrics.items() if metric.higher_is_better]
    parts = [f"higher {listed(higher)} {'are' if higher[1:] else 'is'} better"] if higher else []
    for name in (name for name, metric in metrics.items() if not metric.higher_is_better):
        parts.append(f"a lower {named[name]} is {'simpler' if name == 'fkgl' else 'better'}")
    sentence = "; ".join(parts)
    return sentence[0].upper() + sentence[1:]
