"""The paper's claims, each with the difference that tests it and a verdict."""

from typing import Any

from dress.evaluation.edits import Ter
from dress.evaluation.scorers import STANDARD
from dress.provenance.job import Job
from dress.reporting.listing import Listing, listings
from dress.reporting.tables.model import Cell, Table, columns, number, text
from dress.reporting.tables.wording import block, bootstrap_note, origin_notes

_MEASURES = STANDARD | {"ter": Ter()}


def build(job: Job) -> Table:
    blocks = []
    for listing in listings(job):
        listing.variant = listing.variant_for_tests(job)
        for kind, origin in (("trained", "trained here"), ("released", "released outputs")):
            claims = job.settings["claims"][listing.name]
            own = [claim for claim in claims if listing.system(claim["system"]).kind == kind]
            if rows := [_row(job, listing, claim) for claim in own]:
                detail = f"{origin}, {listing.variant} variant"
                blocks.append(block(listing, rows, detail, Origin=origin, Variant=listing.variant))
    notes = [
        "Without and With are the scores of the system before and after the change: EncDecA and "
        "DRESS for reinforcement, DRESS and DRESS-LS for the lexical model, or their equivalents. "
        "TER is edits per 100 source tokens. The paper makes no claim about Truncate.",
        "A claim holds if the interval lies on the claimed side of 0, and is reversed if it lies "
        "on the other. The interval covers the choice of test sentences, not of training seeds.",
        bootstrap_note(job),
        *origin_notes(listings(job), spread=False),
    ]
    return Table(
        "The claims of Zhang and Lapata (2017), tested.",
        columns(["Claim"], ["Without", "With", "Delta", "Low", "High"]) + columns(["Verdict"]),
        blocks,
        notes,
    )


def _row(job: Job, listing: Listing, claim: dict[str, Any]) -> list[Cell]:
    system, against = (
        listing.resampled(job, listing.system(name), claim["measure"], _MEASURES[claim["measure"]])
        for name in (claim["system"], claim["against"])
    )
    test = system.against(against)
    return [
        text(_wording(claim)),
        number(test["value"] - test["delta"]),
        number(test["value"]),
        *(number(delta, "+.2f") for delta in (test["delta"], *(test["ci"] or (None, None)))),
        text(verdict(test["ci"], claim["rises"])),
    ]


def _wording(claim: dict[str, Any]) -> str:
    measure = _MEASURES[claim["measure"]].title
    if claim["cause"] is None:
        return (
            f"{claim['system'].removesuffix(' (released)')} beats {claim['against']} in {measure}"
        )
    return f"{claim['cause'].capitalize()} {'raises' if claim['rises'] else 'lowers'} {measure}"


def verdict(interval: list[float] | None, rises: bool) -> str:
    if interval is None or interval[0] <= 0 <= interval[1]:
        return "not shown"
    return "holds" if (interval[0] > 0) == rises else "reversed"
