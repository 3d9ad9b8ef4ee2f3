"""The paper's claims, each with the difference that tests it and a verdict."""

from collections.abc import Iterator
from typing import NamedTuple

from dress.evaluation.edits import Ter
from dress.evaluation.scorers import STANDARD
from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import System, listings
from dress.reporting.planned import Planned
from dress.reporting.tables.model import Cells, Table, columns, number
from dress.reporting.tables.wording import PAPER, block, bootstrap_note, deltas, origin_notes
from dress.systems.spec import SystemSpec

_MEASURES = STANDARD | {"ter": Ter()}
# What the paper says that each addition does: the measure, and whether it goes up.
_EFFECTS = {
    "reinforcement": [("sari", True), ("fkgl", False), ("ter", True)],
    "the lexical model": [("bleu", True)],
}
_DRESS = SystemSpec("EncDecA (released)").adding("reinforcement", "DRESS (released)")
_RELEASED = [_DRESS, _DRESS.adding("the lexical model", "DRESS-LS (released)")]


class Claim(NamedTuple):
    words: str
    system: str
    against: str
    measure: str
    rises: bool


def reads(run: Planned) -> StageInputs | None:
    """For the systems trained here, and for the outputs that the paper's authors released."""
    found = {}
    for experiment, test_set in run.test_sets:
        present = {row.system for row in experiment.rows[test_set.name]}
        made = _claims([*experiment.systems, *_RELEASED])
        found[test_set.name] = [each for each in made if {each.system, each.against} <= present]
    return run.systems("score", "edits") | run.draws(claims=found) if any(found.values()) else None


def _claims(specs: list[SystemSpec]) -> Iterator[Claim]:
    for spec in specs:
        for measure, rises in _EFFECTS.get(cause := spec.adds or "", []):
            words = f"{cause.capitalize()} {'raises' if rises else 'lowers'} {measure.upper()}"
            yield Claim(words, spec.name, spec.below or "", measure, rises)
    for spec in (spec for spec in specs if spec.adds == "reinforcement"):
        words = f"{spec.name.removesuffix(' (released)')} beats Truncate in SARI"
        yield Claim(words, spec.name, "Truncate", "sari", True)


def build(job: Job) -> Table:
    blocks = []
    for listing in listings(job, preferred=True):
        systems = {system.name: system for system in listing.systems}
        claims = [Claim(*each) for each in job.settings["claims"][listing.name]]
        for kind, origin in (("trained", "trained here"), ("released", "released outputs")):
            own = [claim for claim in claims if systems[claim.system].kind == kind]
            if rows := [_row(job, systems, claim) for claim in own]:
                detail = f"{origin}, {listing.variant} variant"
                blocks.append(block(listing, rows, detail, Origin=origin, Variant=listing.variant))
    notes = [
        "Without and With are the scores of the system before and after the change: EncDecA and "
        "DRESS for reinforcement, DRESS and DRESS-LS for the lexical model, or their equivalents. "
        "TER is edits per 100 source tokens. The paper makes no claim about Truncate.",
        "A claim holds if the interval lies on the claimed side of 0, and is reversed if it lies "
        "on the other. The interval covers the choice of test sentences, not of training seeds.",
        bootstrap_note(job),
        *origin_notes(job, spread=False),
    ]
    heads = columns(["Claim"], ["Without", "With", "Delta", "Low", "High"]) + columns(["Verdict"])
    return Table(f"The claims of {PAPER}, tested.", heads, blocks, notes)


def _row(job: Job, systems: dict[str, System], claim: Claim) -> Cells:
    before, after = (
        systems[name].resampled(job, claim.measure, _MEASURES[claim.measure])
        for name in (claim.against, claim.system)
    )
    test = after.against(before)
    numbers = [number(before.value), number(after.value), *deltas(test)]
    return [claim.words, *numbers, verdict(test["ci"], claim.rises)]


def verdict(interval: list[float] | None, rises: bool) -> str:
    if interval is None or interval[0] <= 0 <= interval[1]:
        return "not shown"
    return "holds" if (interval[0] > 0) == rises else "reversed"
