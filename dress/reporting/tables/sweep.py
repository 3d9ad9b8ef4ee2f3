"""A sweep's validation scores, with the best setting marked."""

from dress.evaluation.scorers import titles
from dress.provenance.job import Job
from dress.reporting.listing import listings
from dress.reporting.sweep import sweeps
from dress.reporting.tables.model import Table, columns, over_seeds, text
from dress.reporting.tables.wording import Scoring, origin_notes

_REWRITING = {"compression": "Length", "copies": "Copies"}


def build(job: Job) -> Table:
    shown = sweeps(job)
    metrics, criterion = shown[0].metrics, shown[0].criterion
    named = titles(metrics)
    named |= {key: title for key, title in _REWRITING.items() if title not in named.values()}
    forms = {key: f".{metrics[key].decimals if key in metrics else 2}f" for key in named}
    scoring, blocks = Scoring(metrics), []
    for sweep in shown:
        rows = [
            [
                text(setting, bold=setting == sweep.best),
                *(over_seeds(by_seed, key, form) for key, form in forms.items()),
                text("best" if setting == sweep.best else "", bold=setting == sweep.best),
            ]
            for setting, by_seed in sweep.scores.items()
        ]
        scores = (by_seed[0] for by_seed in sweep.scores.values())
        detail = f"{sweep.system}, trained here"
        blocks.append(scoring.block(sweep.listing, rows, scores, detail, System=sweep.system))
    extreme = "highest" if metrics[criterion].higher_is_better else "lowest"
    return Table(
        f"Validation scores of the sweep. The best setting has the {extreme} {named[criterion]}.",
        columns(["Setting"], list(named.values())) + columns(["Best"]),
        blocks,
        [
            "Length is characters per character of the source; Copies is the share left unchanged.",
            *origin_notes(listings(job, "sweeps")),
            *scoring.notes,
        ],
    )
