"""Table 3: each system's output for a few sentences, with substitutions in bold."""

import random
from typing import Any

from dress.config.reports import require_indices
from dress.data.forms import read_scoring
from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import listings
from dress.reporting.marking import mark_changes
from dress.reporting.planned import REWRITERS, Planned
from dress.reporting.tables.model import Cell, Cells, Run, Table, columns
from dress.reporting.tables.wording import block, label, origin_notes

_DRAWN_WORDS = 40  # longer sentences make poor examples


def reads(run: Planned) -> StageInputs:
    outputs = run.systems("output", kinds=REWRITERS, seeds=1) | run.splits()
    return outputs | StageInputs({"examples": run.settings.report.examples})


def build(job: Job) -> Table:
    examples, blocks, sizes = job.settings["examples"], [], {}
    for listing in listings(job):
        sources = read_scoring(job.inputs[f"split/{listing.name}"])[listing.variant].source
        sizes[listing.name] = len(sources)
        outputs = {label(system): system.outputs for system in listing.systems}
        for index in _choose(sources, examples):
            rows: list[Cells] = [["Complex", sources[index]]]
            rows += [[name, _marked(sources[index], outputs[name][index])] for name in outputs]
            facts = {"Index": str(index), "Variant": listing.variant}
            blocks.append(block(listing, rows, f"test sentence {index}", **facts))
    require_indices(examples["indices"], sizes)
    drawn = f"drawn at random with seed {examples['seed']}, whatever the outputs"
    variants = ", ".join(dict.fromkeys(listing.variant for listing in listings(job)))
    note = (
        f"Sentences count from 0, and were {'chosen by index' if examples['indices'] else drawn}. "
        f"Text is spelled as it is scored (variant: {variants}). "
        "Trained systems show their first seed."
    )
    caption = "Example outputs, with substitutions in bold."
    return Table(caption, columns(["System", "Sentence"]), blocks, [note, *origin_notes(job)])


def _choose(sources: list[str], examples: dict[str, Any]) -> list[int]:
    if examples["indices"]:
        return [index for index in examples["indices"] if index < len(sources)]
    short = [index for index, line in enumerate(sources) if len(line.split()) <= _DRAWN_WORDS]
    candidates = short if len(short) >= examples["count"] else range(len(sources))
    count = min(examples["count"], len(candidates))
    return sorted(random.Random(examples["seed"]).sample(candidates, count))


def _marked(source: str, output: str) -> Cell:
    runs: list[Run] = []
    for piece in mark_changes(source, output):
        if words := piece.output.lstrip():
            space = " " if words != piece.output and runs else ""
            runs += [Run(space), Run(words, bold=piece.kind == "substituted")]
    return Cell(tuple(runs))
