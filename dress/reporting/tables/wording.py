"""What several tables must say, said the same way."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dress.evaluation.ratings.summary import significance_mark
from dress.evaluation.scorers import STANDARD, titles
from dress.provenance.job import Job
from dress.reporting.listing import BySeed, Listing, System, deviation, listings, mean
from dress.reporting.tables.model import Block, Cell, Cells, number, text

METRICS = titles({name: STANDARD[name] for name in ("bleu", "fkgl", "sari")})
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

Forms = Mapping[str, str]  # the keys of a row's numbers, each with its format


def label(system: System) -> str:
    """The name with its origin, for where there is no room for a column."""
    is_plain = system.kind in ("trained", "yours")
    return f"{system.name} ({ORIGINS[system.kind]})" if is_plain else system.name


def block(listing: Listing, rows: Sequence[Cells], detail: str = "", **facts: str) -> Block:
    heading = f"{listing.heading}: {detail}" if detail else listing.heading
    cells = [[text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return Block(heading, cells, {"Dataset": listing.name, **facts, "Remark": listing.remark})


def over_seeds(by_seed: BySeed, forms: Forms) -> list[Cell]:
    return [number(mean(by_seed, key), forms[key], spread=deviation(by_seed, key)) for key in forms]


def system_row(system: System, by_seed: BySeed, forms: Forms) -> Cells:
    return [system.name, ORIGINS[system.kind], *over_seeds(by_seed, forms)]


def printed_rows(job: Job, listing: Listing, forms: Forms) -> list[Cells]:
    return [
        [
            f"{name} (published)",
            ORIGINS["published"],
            *(number(row.get(k), forms[k]) for k in forms),
        ]
        for name, row in job.settings["published"].get(listing.name, [])
    ]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def bootstrap_note(job: Job) -> str:
    return (
        f"Paired bootstrap over sentences, with {job.settings['resamples']:,} resamples and seed "
        f"{job.settings['seed']}. Low and High bound a 95% interval, with no correction for the "
        "number of tests."
    )


def deltas(test: dict[str, Any], form: str = ".2f") -> list[Cell]:
    return [number(delta, f"+{form}") for delta in (test["delta"], *(test["ci"] or (None, None)))]


def p_value(p: float | None, *, marked: bool = False) -> Cell:
    # With many resamples, three decimals would round the smallest p to zero.
    form = ".3f" if (p or 1) >= 0.001 else ".0e"
    return number(p, form, stars=significance_mark(p) if marked else "")


def is_faulty(listing: Listing) -> bool:
    return listing.variant == "paper" and listing.systems[0].scores[0]["references"] == 1


def is_runaway(system: System) -> bool:
    return system.variant == "paper" and mean(system.scores, "fkgl") > _RUNAWAY_FKGL


def origin_notes(job: Job, setting: str = "test_sets", *, spread: bool = True) -> list[str]:
    systems = [system for listing in listings(job, setting) for system in listing.systems]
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
    """Gathers a table's blocks of scores, and how they were made, to say so under it."""

    def __init__(self, metrics: Iterable[str] = METRICS) -> None:
        self.blocks: list[Block] = []
        self._metrics = list(metrics)
        self._signatures: dict[str, str] = {}  # by test set's title
        self._faulty: dict[str, None] = {}
        self._warnings: dict[str, None] = {}

    def add(self, listing: Listing, rows: Sequence[Cells], detail: str = "", **facts: str) -> None:
        first = listing.systems[0].scores[0]
        self._signatures[listing.title] = " ".join(map(first["signatures"].get, self._metrics))
        facts |= {"Variant": listing.variant, "Signatures": self._signatures[listing.title]}
        if "sari" in self._metrics and is_faulty(listing):
            self._faulty[listing.title] = None
            facts["Caution"] = FAULT
        for system in (system for system in listing.systems if system.mismatch):
            warning = f"{listing.title}, warning: {system.name} {system.mismatch}"
            self._warnings[warning] = None
            facts["Warnings"] = f"{facts.get('Warnings', '')} {warning}".strip()
        size = f"{counted(first['lines'], 'sentence')}, {counted(first['references'], 'reference')}"
        detail = f"{detail or size}, {listing.variant} variant"
        self.blocks.append(block(listing, rows, detail, **facts))

    @property
    def cautions(self) -> list[str]:
        faulty = [f"{', '.join(self._faulty)}: {FAULT}"] if self._faulty else []
        return [*faulty, *self._warnings]

    @property
    def notes(self) -> list[str]:
        titles: dict[str, list[str]] = {}
        for title, signatures in self._signatures.items():
            titles.setdefault(signatures, []).append(title)
        signed = [f"{', '.join(names)}: {signatures}" for signatures, names in titles.items()]
        return self.cautions + signed
