"""How often each system's outputs have the faults that the guard looks for."""

from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import listings
from dress.reporting.planned import REWRITERS, Planned
from dress.reporting.tables.model import Table, columns
from dress.reporting.tables.wording import block, counted, origin_notes, system_row

_KINDS = dict.fromkeys(("name", "number", "amount", "negation", "loop", "any"), ".1f")


def reads(run: Planned) -> StageInputs:
    return run.systems("score", kinds=("baseline", *REWRITERS))


def build(job: Job) -> Table:
    blocks = []
    for listing in listings(job, preferred=True):
        rows = []
        for each in listing.systems:
            rates = [{kind: 100 * seed[f"fault_{kind}"] for kind in _KINDS} for seed in each.scores]
            rows.append(system_row(each, rates, _KINDS))
        blocks.append(block(listing, rows, counted(each.scores[0]["lines"], "sentence")))
    note = (
        "Name and Number: the output has one that its source lacks. Amount: a number has "
        "another unit, scale, sign or currency. Negation: it drops or adds one. "
        "Loop: it repeats a run of words. Rules find these, not people: they miss other "
        "changes of meaning and flag some sound rewrites, as the reference's row shows. Names go "
        "unseen in lower-case outputs."
    )
    heads = columns(["System", "Origin"], [kind.capitalize() for kind in _KINDS])
    caption = "Faults of meaning, in percent of outputs."
    return Table(caption, heads, blocks, [note, *origin_notes(job)])
