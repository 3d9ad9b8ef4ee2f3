"""Table 2: mean human ratings."""

from pathlib import Path
from typing import Any

from dress.errors import UserError, suggest
from dress.evaluation.ratings.study import read_ratings
from dress.evaluation.ratings.summary import ASPECTS
from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import Listing, file_name
from dress.reporting.planned import Planned, paper, printed
from dress.reporting.ratings import EARLIER, Rated, studies
from dress.reporting.tables.model import Block, Table, columns, number, text
from dress.reporting.tables.wording import ORIGINS, PAPER, block, counted


def reads(run: Planned) -> StageInputs:
    """The user's ratings; else the published means of the paper's datasets, or of all three."""
    listed = {listing.name: listing for listing in run.systems().settings["test_sets"]}
    inputs = {}
    for name, file in run.ratings.items():
        if name not in listed:
            raise UserError(
                f"Setting 'report.ratings': '{name}' is not a dataset of this scenario. "
                + suggest(name, listed)
            )
        study = read_ratings(Path(file.path))
        inputs[f"ratings/{name}"] = file
        for system in study.systems if study.has_fingerprints else ():
            if output := run.published.get(f"results/outputs/{name}/{file_name(system)}.txt"):
                inputs[f"rated/{name}/{system}"] = output
    means, against = printed("table2"), run.settings.evaluate.baseline or "DRESS-LS"
    known = {*run.ratings, *run.printed("table2").settings["published"]}
    shown: list[dict[str, Any]] = []
    for name in [name for name in listed if name in known] or means:
        if name in run.ratings:
            shown.append({"test_set": listed[name], "against": against})
        else:
            listing = Listing(name=name, title=paper()["titles"][name], variant="paper")
            shown.append({"test_set": listing, "published": means[name]})
    return StageInputs({"studies": shown}, inputs) | run.public_ratings


def build(job: Job) -> Table:
    shown = studies(job)
    notes = ["All is the mean of the other three. * is p < 0.05 and ** is p < 0.01 in a t-test."]
    if any(study.summary for study in shown):
        notes.append(
            "For ratings collected here, raters are averaged first and the test is paired over "
            "sentences. Alpha is for interval data, and needs sentences with two or more raters."
        )
    if any(system.endswith(EARLIER) for study in shown for system in study.ratings):
        notes.append(
            "Earlier outputs are those that the raters saw. The system of that name has written "
            "others since, and these ratings are not of those."
        )
    if any(study.is_unchecked for study in shown):
        notes.append(
            "Unchecked ratings come from a file that does not record the rated outputs. If a "
            "system was trained again since, they are not its ratings."
        )
    if any(study.is_printed for study in shown):
        notes.append(
            f"Published means and their marks are quoted from Table 2 of {PAPER}. They rate the "
            "authors' outputs, not those of a system trained here, and cannot be recomputed, as "
            "the raw ratings were never released."
        )
    if any(study.others for study in shown):
        notes.append(
            "Simplicity-DA is a later study, whose crowd workers rated released outputs on "
            "TurkCorpus's test sentences. Its means are computed here, on its own scale, and "
            "cannot be compared with the paper's. Adequacy is its meaning. Each system was "
            "rated on other sentences, so the test is Welch's, and unpaired."
        )
    return Table(
        "Mean human ratings; higher is better.",
        columns(["System", "Origin"], ASPECTS),
        [_block(study) for study in shown],
        notes,
    )


def _block(study: Rated) -> Block:
    origins = {system.name: ORIGINS[system.kind] for system in study.listing.systems}
    otherwise = (
        "rated here" if study.summary else ORIGINS["released" if study.others else "published"]
    )
    rows = [
        [text(system), text(origins.get(system, otherwise))]
        + [number(ratings[aspect].mean, stars=ratings[aspect].stars) for aspect in ASPECTS]
        for system, ratings in study.ratings.items()
    ]
    details = [study.others or "published means"]
    if summary := study.summary:
        details = [counted(summary.sentences, "sentence"), counted(summary.raters, "rater")]
        details.append("scale {} to {}".format(*summary.scale))
        details += ["unchecked"] * study.is_unchecked
        alphas = [number(summary.alpha[aspect]) for aspect in ASPECTS]
        rows.append([text("Krippendorff's alpha"), text("raters' agreement"), *alphas])
    details.append(f"tested against {study.against}" if study.against else "no tests")
    return block(study.listing, rows, ", ".join(details), Ratings=", ".join(details))
