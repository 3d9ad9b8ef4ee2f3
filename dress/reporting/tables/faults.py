"""How often each system's outputs have the faults that the guard looks for."""

from dress.provenance.job import Job
from dress.reporting.listing import listings
from dress.reporting.tables.model import Table, columns, over_seeds, text
from dress.reporting.tables.wording import ORIGINS, block, counted, origin_notes

_KINDS = ("name", "number", "negation", "loop", "any")


def build(job: Job) -> Table:
    blocks = []
    for listing in listings(job):
        listing.variant = listing.variant_for_tests(job)
        rows = []
        for system in listing.systems:
            scores = listing.scores(job, system)
            rates = [{kind: 100 * seed[f"fault_{kind}"] for kind in _KINDS} for seed in scores]
            cells = [over_seeds(rates, kind, ".1f") for kind in _KINDS]
            rows.append([text(system.name), text(ORIGINS[system.kind]), *cells])
        blocks.append(block(listing, rows, counted(scores[0]["lines"], "sentence")))
    notes = [
        "Name and Number: the output has one that its source lacks. Negation: it drops or adds "
        "one. Loop: it repeats a run of words. Rules find these, not people: they miss other "
        "changes of meaning and flag some sound rewrites, as the reference's row shows. Names go "
        "unseen in lower-case outputs.",
        *origin_notes(listings(job)),
    ]
    return Table(
        "Faults of meaning, in percent of outputs.",
        columns(["System", "Origin"], [kind.capitalize() for kind in _KINDS]),
        blocks,
        notes,
    )
