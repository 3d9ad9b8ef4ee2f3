"""How well each metric follows people's ratings and their marks of errors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dress.data.studies import JUDGED, Judged
from dress.evaluation.agreement import agreement, auc, pearson
from dress.provenance.job import Job
from dress.reporting.listing import chosen_metrics, read_json
from dress.reporting.tables.model import Block, Cell, Table, columns, number, text
from dress.reporting.tables.wording import counted


class Part(NamedTuple):
    study: str
    title: str
    aspects: tuple[str, ...]
    system: str | None = None


_RATED = ("meaning", "fluency", "simplicity")
_PARTS = [
    Part("simplicity-da", "Simplicity-DA", _RATED),
    Part("simpeval-past", "SimpEval-past", ("overall",)),
    Part("simpeval-2022", "SimpEval-2022", (*_RATED, "overall")),
    Part("wu-arase", "Wu and Arase's ratings", _RATED),
    Part("wu-arase", "Wu and Arase's errors", ("sound",)),
    Part("wu-arase", "Wu and Arase's errors, Control-T5 alone", ("sound",), "Control-T5"),
]
_NOTES = [
    "Pearson's r is with the mean of an output's raw ratings. AUC is the chance that a sound "
    "output scores above one in which the annotators marked an altered meaning or a "
    "hallucination; 0.5 is chance. The highest value for each aspect is in bold.",
    "Each output is scored as if it were a whole file. A metric is negated if lower is better.",
    "References are ASSET's, and for SimpEval-2022 its own two rewrites by people. Outputs that "
    "are those references are left out, as are Wu and Arase's rows of SimPA.",
    "The packaged judge behind Meaning was neither trained nor tuned on any of these rows.",
]


def build(job: Job) -> Table:
    rows = [Judged(*row) for row in read_json(job.inputs["judged"] / JUDGED)]
    scores, signatures = {}, []
    for name, metric in chosen_metrics(job).items():
        folders = [job.inputs[f"{name}/{part}"] for part in range(job.settings["parts"][name])]
        counts = np.concatenate([np.load(each / "statistics.easse.npz")[name] for each in folders])
        sign, mark = (1, "") if metric.higher_is_better else (-1, ", negated")
        scores[(metric.title or name) + mark] = [sign * metric.score(r) for r in counts.tolist()]
        signatures.append(read_json(folders[0] / "scores.json")["easse"]["signatures"][name])
    bootstrap = (
        f"Low and High bound a 95% interval, from {job.settings['resamples']:,} resamples of the "
        f"source sentences, each with all its outputs; seed {job.settings['seed']}."
    )
    return Table(
        "Agreement of the metrics with people; higher is better.",
        columns(["People judged", "Metric", "Statistic"], ["Value", "Low", "High"]),
        [block for part in _PARTS if (block := _block(job, part, rows, scores))],
        [bootstrap, *_NOTES, " ".join(signatures)],
    )


def _block(
    job: Job, part: Part, rows: list[Judged], scores: dict[str, list[float]]
) -> Block | None:
    chosen = {
        place: row
        for place, row in enumerate(rows)
        if row.study == part.study and part.system in (None, row.system)
        if part.aspects[0] in row.labels
    }
    if not chosen:
        return None
    sources = {row.source for row in chosen.values()}
    size = f"{counted(len(chosen), 'output')} of {counted(len(sources), 'source')}"
    if "sound" in part.aspects:
        size += f", {sum(not row.labels['sound'] for row in chosen.values())} of them faulty"
    credit = job.settings["credits"][part.study]
    cells = [row for aspect in part.aspects for row in _rows(job, aspect, chosen, scores)]
    facts = {"Dataset": part.title, "Size": size, "Credit": credit}
    return Block(f"{part.title} ({credit}): {size}", cells, facts)


def _rows(
    job: Job, aspect: str, rows: dict[int, Judged], scores: dict[str, list[float]]
) -> Iterator[list[Cell]]:
    statistic, name = (auc, "AUC") if aspect == "sound" else (pearson, "Pearson")
    people = [row.labels[aspect] for row in rows.values()], [row.source for row in rows.values()]
    draws = job.settings["resamples"], job.settings["seed"]
    found = {
        title: agreement(statistic, [values[place] for place in rows], *people, *draws)
        for title, values in scores.items()
    }
    best = max((each.value for each in found.values() if each), default=None)
    for title, each in found.items():
        values = [each.value, *(each.interval or (None, None))] if each else [None] * 3
        yield [
            text("no error of meaning" if aspect == "sound" else aspect),
            text(title, bold=each is not None and each.value == best),
            text(name),
            *(number(value, ".3f") for value in values),
        ]
