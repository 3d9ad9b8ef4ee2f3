"""SARI with its interval, what each step added, and tests against the systems to beat."""

from dress.evaluation.scorers import STANDARD
from dress.evaluation.significance import Resampled
from dress.provenance.job import Job
from dress.reporting.listing import Listing, System, listings, mean
from dress.reporting.tables.model import Cell, Table, columns, number, text
from dress.reporting.tables.wording import Scoring, bootstrap_note, origin_notes, p_value

_LETTERS = "ABC"


def build(job: Job) -> Table:
    scoring, blocks = Scoring(), []
    sources: dict[str, None] = {}
    rivals = dict(zip(_LETTERS, job.settings["rivals"], strict=False))
    titles = ["BLEU", "SARI", "Low", "High", "Added", "p"]
    titles += [title for letter in rivals for title in (letter, f"p({letter})")]
    for listing in listings(job):
        shown = [
            system
            for system in listing.systems
            if system.kind != "released" or system.name in rivals.values()
        ]
        sari = {
            each.name: listing.resampled(job, each, "sari", STANDARD["sari"])
            for each in listing.systems
        }
        rows = [_row(job, listing, system, sari) for system in shown]
        for name, printed in job.settings["published"][listing.name].items():
            sources[f"{name} (published): {printed['source']}; quoted, not computed here."] = None
            cells = [text(f"{name} (published)"), text(""), number(printed["sari"])]
            rows.append(cells + [text("")] * (len(titles) - 2))
        blocks.append(scoring.block(listing, rows, (listing.scores(job, one)[0] for one in shown)))
    key = ", ".join(f"{letter} is {name}" for letter, name in rivals.items())
    notes = [
        "Low and High bound SARI. Added is the gain in SARI over the system that this one builds "
        f"on, and a letter is the gain over another: {key}. Each has its two-sided p.",
        bootstrap_note(job),
        *sources,
        *origin_notes(listings(job), spread=False),
    ]
    caption = "What each step adds to SARI, and how the systems compare with others."
    return Table(caption, columns(["System"], titles), blocks, notes + scoring.notes)


def _row(job: Job, listing: Listing, system: System, sari: dict[str, Resampled]) -> list[Cell]:
    own, scores = sari[system.name], listing.scores(job, system)
    cells = [text(system.name), number(mean(scores, "bleu"), ".1f"), number(mean(scores, "sari"))]
    cells += [number(bound, ".1f") for bound in own.interval or ()]
    for name in (job.settings["below"].get(system.name), *job.settings["rivals"]):
        if name in sari and name != system.name:
            test = own.against(sari[name])
            cells += [number(test["delta"], "+.2f"), p_value(test["p"])]
        else:
            cells += [text("")] * 2
    return cells
