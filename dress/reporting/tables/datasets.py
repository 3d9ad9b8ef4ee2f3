"""The size and nature of each dataset, and what was dropped from it."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import listings, read_json
from dress.reporting.planned import Planned
from dress.reporting.tables.model import Cells, Table, columns, number
from dress.reporting.tables.wording import block
from dress.text.reading import iter_lines

_SIDES = ("source", "target")
_NUMBERS = ["Pairs", "Refs", "Complex vocab", "Simple vocab", "Complex length", "Simple length"]


def reads(run: Planned) -> StageInputs:
    inputs = {f"prepared/{each.name}": each.prepared.file() for _, each in run.test_sets}
    for each in run.experiments:
        if each.vocab:
            inputs[f"vocab/{each.dataset.name}"] = each.vocab.file("sizes.json")
    return run.systems(kinds=()) | StageInputs(inputs=inputs)


def build(job: Job) -> Table:
    blocks = []
    notes = [
        "Vocab is distinct tokens, with case; length is tokens per sentence. Copied is the share "
        "of simple tokens that occur in their own complex sentence, in any case. The simple side "
        "is the first reference."
    ]
    if any(name.startswith("vocab/") for name in job.inputs):
        notes.append("The model's vocabulary is counted after replacing entities and rare words.")
    for listing in listings(job):
        prepared = job.inputs[f"prepared/{listing.name}"]
        report = read_json(prepared / "report.json")
        splits = [split for split in ("train", "valid", "test") if split in report["splits"]]
        rows = [_split_row(prepared / split, report["splits"][split]) for split in splits]
        if vocab := job.inputs.get(f"vocab/{listing.name}"):
            rows.append(["model", "", "", *(number(read_json(vocab)[x], ",d") for x in _SIDES)])
        dropped = "; ".join(f"{why}: {n:,}" for why, n in report["dropped"].items() if n)
        if dropped:
            notes.append(f"{listing.title}, pairs dropped: {dropped}.")
        notes += [f"{listing.title}, warning: {warning}" for warning in report["warnings"]]
        blocks.append(block(listing, rows, Dropped=dropped, Warnings=" ".join(report["warnings"])))
    return Table("The datasets.", columns(["Split"], [*_NUMBERS, "Copied %"]), blocks, notes)


def _split_row(folder: Path, counts: dict[str, Any]) -> Cells:
    paths = [folder / f"{side}.txt" for side in _SIDES]
    tokens = [Counter(word for line in iter_lines(path) for word in line.split()) for path in paths]
    return [
        folder.name,
        number(counts["pairs"], ",d"),
        number(counts["references"], "d"),
        *(number(len(side), ",d") for side in tokens),
        *(number(side.total() / counts["pairs"], ".1f") for side in tokens),
        number(100 * copy_rate(*map(iter_lines, paths)), ".1f"),
    ]


def copy_rate(sources: Iterable[str], targets: Iterable[str]) -> float:
    """The share of all target tokens, from 0 to 1, that occur anywhere in their own source line."""
    copied = total = 0
    for source, target in zip(sources, targets, strict=True):
        known, tokens = set(source.lower().split()), target.lower().split()
        copied += sum(token in known for token in tokens)
        total += len(tokens)
    return copied / total if total else 0.0
