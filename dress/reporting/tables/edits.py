"""Table 4: output length, TER and edits by kind."""

from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import listings
from dress.reporting.planned import REWRITERS, Planned
from dress.reporting.tables import wording
from dress.reporting.tables.model import Table, columns
from dress.reporting.tables.wording import PAPER, block, counted, printed_rows, system_row

EDITS = {"len": "Len", "ter": "TER", "ins": "Ins", "del": "Del", "sub": "Sub", "shift": "Shft"}
FORMS = dict.fromkeys(EDITS, ".2f") | {"len": ".1f"}


def reads(run: Planned) -> StageInputs:
    systems = run.systems("edits", kinds=("baseline", *REWRITERS))
    return systems | run.only(released=False).printed("table4")


def build(job: Job) -> Table:
    blocks = []
    for listing in listings(job):
        rows = [system_row(system, system.edits, FORMS) for system in listing.systems]
        first = listing.systems[0].edits[0]
        detail = f"{counted(first['lines'], 'sentence')}, {listing.variant} variant"
        facts = {"Variant": listing.variant, "Signatures": first["signature"]}
        blocks.append(block(listing, rows + printed_rows(job, listing, FORMS), detail, **facts))
    notes = [
        "Len is tokens per output. TER is all edits divided by all source tokens. Ins, Del, Sub "
        "and Shft are insertions, deletions, substitutions and shifts per sentence.",
        *wording.origin_notes(job),
    ]
    if any(job.settings["published"].values()):
        notes += [f"Published rows are quoted from Table 4 of {PAPER}; their counts are 4.4% low."]
    notes += dict.fromkeys(each.facts["Signatures"] for each in blocks)
    caption = "Output length, and edits from the complex sentence to the output."
    return Table(caption, columns(["System", "Origin"], list(EDITS.values())), blocks, notes)
