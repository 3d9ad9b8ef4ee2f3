"""What several tables must say, said the same way."""

from collections.abc import Iterable, Sequence
from typing import Any

from dress.evaluation.ratings.summary import significance_mark
from dress.provenance.job import Job
from dress.reporting.listing import Listing, System, mean
from dress.reporting.tables.model import Block, Cell, number

METRICS = {"bleu": "BLEU", "fkgl": "FKGL", "sari": "SARI"}
EDITS = {"len": "Len", "ter": "TER", "ins": "Ins", "del": "Del", "sub": "Sub", "shift": "Shft"}
ORIGINS = {
    "baseline": "baseline",
    "released": "released output",
    "yours": "your output",
    "trained": "trained here",
    "reference": "first reference",
    "published": "printed in the paper",
}
PAPER = "Zhang and Lapata (2017)"
FAULT = (
    "the paper's SARI is faulty with one reference. It overrates deletion, so that an empty "
    "output beats every system in the paper. Use it only to compare with the print."
)
_RUNAWAY_FKGL = 40  # far above any prose
RUNAWAY = (
    "The paper's FKGL ignores line ends, so it runs away where outputs lack a final mark, "
    "as those of Truncate do."
)


def label(system: System) -> str:
    """The name with its origin, for where there is no room for a column."""
    is_plain = system.kind in ("trained", "yours")
    return f"{system.name} ({ORIGINS[system.kind]})" if is_plain else system.name


def block(listing: Listing, rows: list[list[Cell]], detail: str = "", **facts: str) -> Block:
    heading = f"{listing.heading}: {detail}" if detail else listing.heading
    return Block(heading, rows, {"Dataset": listing.name, **facts, "Remark": listing.remark})


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def bootstrap_note(job: Job) -> str:
    return (
        f"Paired bootstrap over sentences, with {job.settings['resamples']:,} resamples and seed "
        f"{job.settings['seed']}. Low and High bound a 95% interval, with no correction for the "
        "number of tests."
    )


def p_value(p: float | None, *, marked: bool = False) -> Cell:
    # With many resamples, three decimals would round the smallest p to zero.
    form = ".3f" if (p or 1) >= 0.001 else ".0e"
    return number(p, form, stars=significance_mark(p) if marked else "")


def is_faulty(listing: Listing, scores: dict[str, Any]) -> bool:
    return listing.variant == "paper" and scores["references"] == 1


def is_runaway(listing: Listing, by_seed: list[dict[str, Any]]) -> bool:
    return listing.variant == "paper" and mean(by_seed, "fkgl") > _RUNAWAY_FKGL


def origin_notes(shown: Sequence[Listing], *, spread: bool = True) -> list[str]:
    systems = [system for listing in shown for system in listing.systems]
    notes = []
    if any(system.kind == "released" for system in systems):
        notes.append(
            "A released output is the file that a system's authors released, tokenised or "
            "detokenised here if it came only in the other form."
        )
    if several := [system.seeds for system in systems if len(system.seeds) > 1]:
        summary = "mean ± standard deviation" if spread else "mean"
        notes.append(f"Systems trained here show the {summary} over {len(several[0])} seeds.")
    return notes


class Scoring:
    """Gathers how a table's scores were made, to say so under it."""

    def __init__(self, metrics: Iterable[str] = METRICS) -> None:
        self._metrics = list(metrics)
        self._signatures: dict[str, str] = {}  # by test set's title
        self._faulty: dict[str, None] = {}

    def block(
        self,
        listing: Listing,
        rows: list[list[Cell]],
        scores: Iterable[dict[str, Any]],
        detail: str = "",
        **facts: str,
    ) -> Block:
        """`scores` are those of the systems in the rows."""
        scores = list(scores)
        first = scores[0]
        signatures = (each["signatures"][metric] for metric in self._metrics for each in scores)
        self._signatures[listing.title] = " ".join(dict.fromkeys(signatures))
        facts |= {"Variant": listing.variant, "Signatures": self._signatures[listing.title]}
        if "sari" in self._metrics and is_faulty(listing, first):
            self._faulty[listing.title] = None
            facts["Caution"] = FAULT
        size = f"{counted(first['lines'], 'sentence')}, {counted(first['references'], 'reference')}"
        return block(listing, rows, f"{detail or size}, {listing.variant} variant", **facts)

    @property
    def notes(self) -> list[str]:
        notes = [f"{', '.join(self._faulty)}: {FAULT}"] if self._faulty else []
        titles: dict[str, list[str]] = {}
        for title, signatures in self._signatures.items():
            titles.setdefault(signatures, []).append(title)
        return notes + [f"{', '.join(names)}: {signatures}" for signatures, names in titles.items()]
