"""Table 4: output length, TER and edits by kind."""

from dress.provenance.job import Job
from dress.reporting.listing import listings
from dress.reporting.tables.model import Table, columns, number, over_seeds, text
from dress.reporting.tables.wording import EDITS, ORIGINS, PAPER, block, counted, origin_notes


def build(job: Job) -> Table:
    blocks = []
    signatures: dict[str, None] = {}
    published = job.settings["published"]
    for listing in listings(job):
        rows = []
        for system in listing.systems:
            by_seed = listing.edits(job, system)
            cells = [over_seeds(by_seed, key, form(key)) for key in EDITS]
            rows.append([text(system.name), text(ORIGINS[system.kind]), *cells])
        for name, printed in published.get(listing.name, []):
            cells = [number(printed[key], form(key)) for key in EDITS]
            rows.append([text(f"{name} (published)"), text(ORIGINS["published"]), *cells])
        signature = by_seed[0]["signature"]
        signatures[signature] = None
        detail = f"{counted(by_seed[0]['lines'], 'sentence')}, {listing.variant} variant"
        blocks.append(block(listing, rows, detail, Variant=listing.variant, Signatures=signature))
    notes = [
        "Len is tokens per output. TER is all edits divided by all source tokens. Ins, Del, Sub "
        "and Shft are insertions, deletions, substitutions and shifts per sentence.",
        *origin_notes(listings(job)),
    ]
    if any(published.values()):
        notes.append(
            f"Published rows are quoted from Table 4 of {PAPER}; their counts are 4.4% low."
        )
    return Table(
        "Output length, and edits from the complex sentence to the output.",
        columns(["System", "Origin"], list(EDITS.values())),
        blocks,
        [*notes, *signatures],
    )


def form(key: str) -> str:
    return ".1f" if key == "len" else ".2f"
