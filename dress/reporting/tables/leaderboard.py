"""Every system with public outputs on ASSET and TurkCorpus, beside ours and the user's."""

from dress.provenance.job import Job
from dress.reporting.leaderboard import MEANING, rankings
from dress.reporting.listing import chosen_metrics
from dress.reporting.tables.model import Column, Table, columns, number, text
from dress.reporting.tables.wording import Scoring


def build(job: Job) -> Table:
    metrics = chosen_metrics(job)
    others = {name: metric for name, metric in metrics.items() if name != "sari"}
    scoring = Scoring(name for name in metrics if name != "meaning")
    shown = rankings(job)
    caveats = list(dict.fromkeys(c for _, ranking in shown for row in ranking for c in row.caveats))
    key = [f"({place}) {caveat}" for place, caveat in enumerate(caveats, 1)]
    for listing, ranking in shown:
        rows = [
            [text(row.system.name, bold=row.system.kind in ("trained", "yours")), text(row.origin)]
            + [number(value) for value in (row.scores["sari"], *row.interval)]
            + [number(row.scores[name], f".{each.decimals}f") for name, each in others.items()]
            + [text(" ".join(f"({caveats.index(each) + 1})" for each in row.caveats))]
            for row in ranking
        ]
        judge = ranking[0].scores["signatures"]["meaning"]
        scoring.add(listing, rows, Judge=judge, Caveats=" ".join(key))
    notes = [
        f"Low and High bound a 95% interval of SARI, from {job.settings['resamples']:,} resamples "
        f"of the sentences; seed {job.settings['seed']}. A lower FKGL is simpler.",
        MEANING,
        "The row dress simplify is that command with no flags, the same on both test sets.",
        "Origin says whose outputs they are; all are scored here. The two test sets have "
        "the same sources, so a system with one file is on both.",
        "The test sets have long been public, so a pretrained model may have read them.",
    ]
    titles = [each.title or name for name, each in others.items()]
    return Table(
        "Leaderboard, from the highest SARI down.",
        [
            *columns(["System", "Origin"], ["SARI", "Low", "High", *titles]),
            Column("Caveat", numeric=False),
        ],
        scoring.blocks,
        [*key, *notes, *scoring.notes, judge],
    )
