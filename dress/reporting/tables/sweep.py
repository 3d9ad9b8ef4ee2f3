"""A sweep's validation scores, with the best setting marked."""

from dress.evaluation.scorers import Metrics, forms, titles
from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import Listing, System, chosen_metrics, listings, mean
from dress.reporting.planned import Planned
from dress.reporting.tables.model import Table, columns, text
from dress.reporting.tables.wording import Scoring, origin_notes, over_seeds

_REWRITING = {"compression": "Length", "copies": "Copies"}


def reads(run: Planned) -> StageInputs | None:
    return run.sweeps() if any(each.arms for each in run.experiments) else None


def build(job: Job) -> Table:
    metrics = chosen_metrics(job)
    named, scoring = titles(metrics), Scoring(metrics)
    named |= {key: title for key, title in _REWRITING.items() if title not in named.values()}
    digits = dict.fromkeys(named, ".2f") | forms(metrics)
    for listing in listings(job, "sweeps"):
        best, rows = ranking(listing, metrics)[0], []
        for arm in listing.systems:
            words = (arm.setting, "best" if arm is best else "")
            setting, mark = (text(each, bold=arm is best) for each in words)
            rows.append([setting, *over_seeds(arm.scores, digits), mark])
        scoring.add(listing, rows, f"{best.name}, trained here", System=best.name)
    extreme = "highest" if metrics[criterion(metrics)].higher_is_better else "lowest"
    rule = f"The best setting has the {extreme} {named[criterion(metrics)]}."
    heads = columns(["Setting"], list(named.values())) + columns(["Best"])
    note = "Length is characters per character of the source; Copies is the share left unchanged."
    notes = [note, *origin_notes(job, "sweeps"), *scoring.notes]
    return Table(f"Validation scores of the sweep. {rule}", heads, scoring.blocks, notes)


def criterion(metrics: Metrics) -> str:
    return "sari" if "sari" in metrics else next(iter(metrics))


def ranking(listing: Listing, metrics: Metrics) -> list[System]:
    """The arms from the best down; ties keep their order."""
    name = criterion(metrics)
    descending = metrics[name].higher_is_better
    return sorted(listing.systems, key=lambda arm: mean(arm.scores, name), reverse=descending)
