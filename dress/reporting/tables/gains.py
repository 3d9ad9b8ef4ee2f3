"""SARI with its interval, what each step added, and tests against the systems to beat."""

from dress.evaluation.scorers import STANDARD
from dress.evaluation.significance import Resampled
from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import System, listings, mean
from dress.reporting.planned import Planned
from dress.reporting.tables.model import Cell, Cells, Table, columns, number
from dress.reporting.tables.wording import Scoring, bootstrap_note, origin_notes, p_value


def reads(run: Planned) -> StageInputs | None:
    if not (rivals := run.settings.evaluate.against):
        return None
    for name in rivals:
        run.require_system(name, "evaluate.against")
    below = {spec.name: spec.below for each in run.experiments for spec in each.systems}
    # These are EASSE's scores, which mean nothing beside another variant's.
    quoted = {each.name: each.published for _, each in run.test_sets if each.variant == "easse"}
    return run.systems("score") | run.draws(rivals=rivals, below=below, published=quoted)


def build(job: Job) -> Table:
    scoring, sources = Scoring(), []
    rivals = dict(zip("ABC", job.settings["rivals"], strict=False))
    titles = ["BLEU", "SARI", "Low", "High", "Added", "p"]
    titles += [title for letter in rivals for title in (letter, f"p({letter})")]
    for listing in listings(job):
        shown = [x for x in listing.systems if x.kind != "released" or x.name in rivals.values()]
        sari = {system.name: system.resampled(job, "sari", STANDARD["sari"]) for system in shown}
        rows = [_row(job, system, sari) for system in shown]
        for name, printed in job.settings["published"].get(listing.name, {}).items():
            sources.append(f"{name} (published): {printed['source']}; quoted, not computed here.")
            rows.append([f"{name} (published)", "", number(printed["sari"])])
        scoring.add(listing, rows)
    key = ", ".join(f"{letter} is {name}" for letter, name in rivals.items())
    notes = [
        "Low and High bound SARI. Added is the gain in SARI over the system that this one builds "
        f"on, and a letter is the gain over another: {key}. Each has its two-sided p.",
        bootstrap_note(job),
        *dict.fromkeys(sources),
        *origin_notes(job, spread=False),
    ]
    caption = "What each step adds to SARI, and how the systems compare with others."
    return Table(caption, columns(["System"], titles), scoring.blocks, notes + scoring.notes)


def _row(job: Job, system: System, sari: dict[str, Resampled]) -> Cells:
    own = sari[system.name]
    cells: list[Cell | str] = [system.name, number(mean(system.scores, "bleu"), ".1f")]
    cells += [number(own.value), *(number(bound, ".1f") for bound in own.interval or ())]
    for name in (job.settings["below"].get(system.name), *job.settings["rivals"]):
        test = own.against(sari[name]) if name in sari and name != system.name else {}
        cells += [number(test.get("delta"), "+.2f"), p_value(test.get("p"))]
    return cells
