"""A sweep's validation scores, with the best setting marked."""

from dress.provenance.job import Job
from dress.reporting.listing import listings
from dress.reporting.sweep import sweeps
from dress.reporting.tables.model import Table, columns, over_seeds, text
from dress.reporting.tables.wording import METRICS, Scoring, origin_notes

_REWRITING = {"compression": "Length", "copies": "Copies"}


def build(job: Job) -> Table:
    scoring, blocks = Scoring(), []
    for sweep in sweeps(job):
        rows = [
            [
                text(setting, bold=setting == sweep.best),
                *(over_seeds(by_seed, metric) for metric in METRICS),
                *(over_seeds(by_seed, measure) for measure in _REWRITING),
                text("best" if setting == sweep.best else "", bold=setting == sweep.best),
            ]
            for setting, by_seed in sweep.scores.items()
        ]
        scores = (by_seed[0] for by_seed in sweep.scores.values())
        detail = f"{sweep.system}, trained here"
        blocks.append(scoring.block(sweep.listing, rows, scores, detail, System=sweep.system))
    return Table(
        "Validation scores of the sweep. The best setting has the highest SARI.",
        columns(["Setting"], [*METRICS.values(), *_REWRITING.values()]) + columns(["Best"]),
        blocks,
        [
            "Length is characters per character of the source; Copies is the share left unchanged.",
            *origin_notes(listings(job, "sweeps")),
            *scoring.notes,
        ],
    )
