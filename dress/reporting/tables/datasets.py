"""The size and nature of each dataset, and what was dropped from it."""

from pathlib import Path
from typing import Any

from dress.metrics.copy_rate import copy_rate
from dress.provenance.job import Job
from dress.reporting.listing import listings, read_json
from dress.reporting.tables.model import Cell, Table, columns, number, text
from dress.reporting.tables.wording import block
from dress.text.reading import iter_lines

_SIDES = ("source", "target")
_NUMBERS = [
    "Pairs",
    "Refs",
    "Complex vocab",
    "Simple vocab",
    "Complex length",
    "Simple length",
    "Copied %",
]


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
        rows = [
            _split_row(prepared / split, report["splits"][split])
            for split in ("train", "valid", "test")
            if split in report["splits"]
        ]
        if vocab := job.inputs.get(f"vocab/{listing.name}"):
            sizes = [number(read_json(vocab)[side], ",d") for side in _SIDES]
            rows.append([text("model"), *[text("")] * 2, *sizes, *[text("")] * 3])
        dropped = "; ".join(
            f"{why}: {count:,}" for why, count in report["dropped"].items() if count
        )
        if dropped:
            notes.append(f"{listing.title}, pairs dropped: {dropped}.")
        notes += [f"{listing.title}, warning: {warning}" for warning in report["warnings"]]
        blocks.append(block(listing, rows, Dropped=dropped, Warnings=" ".join(report["warnings"])))
    return Table("The datasets.", columns(["Split"], _NUMBERS), blocks, notes)


def _split_row(folder: Path, counts: dict[str, Any]) -> list[Cell]:
    paths = [folder / f"{side}.txt" for side in _SIDES]
    vocabularies, tokens = zip(*map(_count, paths), strict=True)
    return [
        text(folder.name),
        number(counts["pairs"], ",d"),
        number(counts["references"], "d"),
        *(number(size, ",d") for size in vocabularies),
        *(number(total / counts["pairs"], ".1f") for total in tokens),
        number(100 * copy_rate(*map(iter_lines, paths)), ".1f"),
    ]


def _count(path: Path) -> tuple[int, int]:
    """Distinct tokens, and all tokens."""
    seen: set[str] = set()
    total = 0
    for line in iter_lines(path):
        tokens = line.split()
        seen.update(tokens)
        total += len(tokens)
    return len(seen), total
