"""The data behind the report's browser of outputs."""

from typing import Any

from dress.data.forms import read_scoring
from dress.provenance.job import Job
from dress.reporting.listing import Listing, System, listings, read_json
from dress.reporting.marking import mark_changes
from dress.reporting.tables.wording import label
from dress.text.reading import read_lines

MAX_SENTENCES = 3000  # of each test set, which keeps the file quick to open


def browser_data(job: Job) -> list[dict[str, Any]]:
    return [_test_set(job, listing) for listing in listings(job)]


def _test_set(job: Job, listing: Listing) -> dict[str, Any]:
    scoring = read_scoring(job.inputs[f"split/{listing.name}"])[listing.variant]
    sources = scoring.source[:MAX_SENTENCES]
    return {
        "title": listing.heading,
        "total": len(scoring.source),
        "sources": sources,
        "references": scoring.references[0][:MAX_SENTENCES],
        "systems": [_system(job, listing, system, sources) for system in listing.systems],
    }


def _system(job: Job, listing: Listing, system: System, sources: list[str]) -> dict[str, Any]:
    [output], [score] = (listing.folders(job, stage, system) for stage in ("output", "score"))
    outputs = read_lines(output / f"{listing.variant}.txt")[:MAX_SENTENCES]
    return {
        "name": label(system),
        "sari": [
            round(sari, 1) for sari in read_json(score / "sentence_sari.json")[:MAX_SENTENCES]
        ],
        "outputs": [_pieces(*pair) for pair in zip(sources, outputs, strict=True)],
    }


def _pieces(source: str, output: str) -> list[str | list[str]]:
    """Kept text is a string; a change is the text taken out and the text put in."""
    return [
        piece.output if piece.kind == "same" else [piece.source, piece.output]
        for piece in mark_changes(source, output)
    ]
