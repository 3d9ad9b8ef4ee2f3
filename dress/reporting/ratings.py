"""Mean human ratings, for Table 2 and its chart: a user's own study, or the published means."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from dress.data.studies import simplicity_da
from dress.evaluation.ratings.study import read_ratings
from dress.evaluation.ratings.summary import ASPECTS, Summary, significance_mark, summarize_study
from dress.provenance.job import Job
from dress.reporting.listing import Listing
from dress.text.reading import read_lines

EARLIER = " (earlier outputs)"


@dataclass(frozen=True)
class Rating:
    mean: float | None
    stars: str


@dataclass(frozen=True)
class Rated:
    """One test set's ratings."""

    listing: Listing
    ratings: dict[str, dict[str, Rating]]  # by system, then aspect
    against: str | None
    summary: Summary | None = None  # None for the published means
    is_unchecked: bool = False  # its file does not say which outputs were rated
    others: str = ""  # the size and scale of another group's study

    @property
    def is_printed(self) -> bool:
        return not (self.summary or self.others)


def studies(job: Job) -> list[Rated]:
    found = [
        _published(study) if "published" in study else _collected(job, study)
        for study in job.settings["studies"]
    ]
    return [*found, _simplicity_da(job)] if "simplicity-da" in job.inputs else found


def _simplicity_da(job: Job) -> Rated:
    """Each system was rated on sentences of its own, so the test cannot be paired."""
    from scipy.stats import ttest_ind  # slow to import

    rows = defaultdict(list)
    for row in simplicity_da(job.inputs["simplicity-da"]):
        given = [row.labels[aspect] for aspect in ("fluency", "meaning", "simplicity")]
        rows[row.system].append([*given, fmean(given)])
    ratings = {}
    for system in sorted(rows):
        p_values = ttest_ind(rows[system], rows["DRESS-LS"], equal_var=False).pvalue
        cells = map(
            Rating, np.mean(rows[system], axis=0).tolist(), map(significance_mark, p_values)
        )
        ratings[system] = dict(zip(ASPECTS, cells, strict=True))
    credit, outputs = job.settings["simplicity-da"], sum(map(len, rows.values()))
    listing = Listing(name="simplicity-da", title="Simplicity-DA", variant="easse", remark=credit)
    return Rated(listing, ratings, "DRESS-LS", others=f"{outputs} outputs, scale 0 to 100")


def _published(study: dict[str, Any]) -> Rated:
    ratings = {
        system: {
            aspect: Rating(float(cell.rstrip("*")), "*" * cell.count("*"))
            for aspect, cell in cells.items()
        }
        for system, cells in study["published"]
    }
    return Rated(Listing.model_validate(study["test_set"]), ratings, "DRESS-LS")


def _collected(job: Job, study: dict[str, Any]) -> Rated:
    listing = Listing.model_validate(study["test_set"])
    stored = read_ratings(job.inputs[f"ratings/{listing.name}"])
    summary = summarize_study(stored, study["against"])
    names = {}
    for system in stored.systems:
        outputs = job.inputs.get(f"rated/{listing.name}/{system}")
        is_outdated = outputs and not stored.has_rated(system, read_lines(outputs))
        names[system] = system + EARLIER if is_outdated else system
    ratings = {
        names[system]: {
            aspect: Rating(means[aspect], significance_mark(summary.p_values[system][aspect]))
            for aspect in ASPECTS
        }
        for system, means in summary.means.items()
    }
    against = summary.against and names[summary.against]
    return Rated(listing, ratings, against, summary, not stored.has_fingerprints)
