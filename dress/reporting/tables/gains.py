"""SARI with its interval, what each step added, and tests against the systems to beat."""

from dress.evaluation.significance import compare_scored, interval_scored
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
        rows = [_row(job, listing, system) for system in shown]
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


def _row(job: Job, listing: Listing, system: System) -> list[Cell]:
    draws = listing.variant, job.settings["resamples"], job.settings["seed"]
    folders, scores = listing.folders(job, "score", system), listing.scores(job, system)
    cells = [text(system.name), number(mean(scores, "bleu"), ".1f"), number(mean(scores, "sari"))]
    cells += [number(bound, ".1f") for bound in interval_scored(folders, *draws)["sari"] or ()]
    others = {each.name: each for each in listing.systems if each != system}
    for name in (job.settings["below"].get(system.name), *job.settings["rivals"]):
        if name in others:
            test = compare_scored(folders, listing.folders(job, "score", others[name]), *draws)
            cells += [number(test["sari"]["delta"], "+.2f"), p_value(test["sari"]["p"])]
        else:
            cells += [text("")] * 2
    return cells
