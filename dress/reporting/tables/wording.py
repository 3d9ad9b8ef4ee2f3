"""What several tables must say, said the same way."""

from collections.abc import Iterable, Sequence
from typing import Any

from dress.reporting.listing import Listing
from dress.reporting.tables.model import Block, Cell

METRICS = {"bleu": "BLEU", "fkgl": "FKGL", "sari": "SARI"}
ORIGINS = {
    "baseline": "baseline",
    "released": "released output",
    "yours": "your output",
    "trained": "trained here",
    "reference": "first reference",
    "published": "printed in the paper",
}
PAPER = "Zhang and Lapata (2017)"


def heading(listing: Listing) -> str:
    return f"{listing.title} ({listing.remark})" if listing.remark else listing.title


def block(listing: Listing, rows: list[list[Cell]], detail: str = "", **facts: str) -> Block:
    title = f"{heading(listing)}: {detail}" if detail else heading(listing)
    return Block(title, rows, {"Dataset": listing.name, **facts, "Remark": listing.remark})


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def origin_notes(shown: Sequence[Listing]) -> list[str]:
    systems = [system for listing in shown for system in listing.systems]
    notes = []
    if any(system.kind == "released" for system in systems):
        notes.append("A released output is the file that a system's authors released, scored here.")
    if several := [system.seeds for system in systems if len(system.seeds) > 1]:
        seeds = ", ".join(map(str, several[0]))
        notes.append(f"Systems trained here show the mean ± standard deviation over seeds {seeds}.")
    return notes


class Scoring:
    """Gathers how a table's scores were made, to say so under it."""

    def __init__(self) -> None:
        self._signatures: dict[str, list[str]] = {}  # titles, by their signatures
        self._faulty: list[str] = []

    def block(
        self, listing: Listing, rows: list[list[Cell]], scores: Iterable[dict[str, Any]]
    ) -> Block:
        """`scores` are all that the rows show."""
        scores = list(scores)
        signatures = " ".join(
            dict.fromkeys(each["signatures"][metric] for metric in METRICS for each in scores)
        )
        self._signatures.setdefault(signatures, []).append(listing.title)
        faulty = listing.variant == "paper" and scores[0]["references"] == 1
        if faulty:
            self._faulty.append(listing.title)
        size = (
            counted(scores[0]["lines"], "sentence"),
            counted(scores[0]["references"], "reference"),
        )
        return block(
            listing,
            rows,
            f"{', '.join(size)}, {listing.variant} variant",
            Variant=listing.variant,
            Signatures=signatures,
            Caution=_FAULT if faulty else "",
        )

    @property
    def notes(self) -> list[str]:
        caution = [f"{' and '.join(self._faulty)}: {_FAULT}"] if self._faulty else []
        return caution + [
            f"{', '.join(titles)}: {signatures}" for signatures, titles in self._signatures.items()
        ]


_FAULT = (
    "the paper's SARI is faulty with one reference. It overrates deletion, so that an empty "
    "output beats every system in the paper. Use it only to compare with the print."
)
