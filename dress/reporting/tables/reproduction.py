"""Each cell of the paper's Tables 1 and 4 beside the same measure of the released outputs."""

from collections.abc import Callable
from typing import Any

from dress.provenance.job import Job
from dress.reporting.listing import Listing, listings
from dress.reporting.tables.edits import form
from dress.reporting.tables.model import Cell, Table, columns, number, text
from dress.reporting.tables.wording import EDITS, METRICS, PAPER, Scoring, block

Reason = Callable[[str, str, float, float], str]  # from system, measure, printed and recomputed

# A reason is given only when the recomputed value is the one that it accounts for.
_AUTHORS_SCRIPTS = {
    ("DRESS", "bleu"): 23.2572,
    ("DRESS", "fkgl"): 4.1090,
    ("DRESS-LS", "bleu"): 24.3304,
    ("DRESS-LS", "fkgl"): 4.2049,
}
_HYBRID_TER = 0.4866
_DIVISOR = 1077 / 1127
_SEARCH_GAP = {"len": 0, "ter": 0.007, "ins": 0.003, "del": 0.003, "sub": 0.15, "shift": 0.02}
_UNEXPLAINED = "no known reason"
_EXPLANATIONS = {
    "released file": "the authors' own BLEU and FKGL scripts also give the recomputed value. "
    "The cause is unknown; the file may differ slightly from the one that they scored.",
    "divisor": "the printed counts are totals divided by 1,127, although the file has 1,077 "
    "lines. In brackets is the recomputed total divided by 1,127.",
    "TER search": "the paper's counts match tercom; ours come from sacreBLEU, which prunes its "
    "search for shifts in another way.",
    "sides exchanged": "the printed value is what TER gives with output and source exchanged.",
}


def build(job: Job) -> Table:
    scoring, blocks = Scoring(), []
    signatures: dict[str, None] = {}
    for listing in listings(job):
        scores = {system.name: listing.scores(job, system)[0] for system in listing.systems}
        if rows := _rows(job, "table1", listing, scores, METRICS, score_reason):
            detail = f"Table 1, {_matches(rows)}"
            blocks.append(scoring.block(listing, rows, scores.values(), detail, Table="1"))
    for listing in listings(job):
        if listing.name in job.settings["table4"]:
            edits = {system.name: listing.edits(job, system)[0] for system in listing.systems}
            rows = _rows(job, "table4", listing, edits, EDITS, edit_reason)
            signature = next(iter(edits.values()))["signature"]
            signatures[signature] = None
            detail = f"Table 4, {_matches(rows)}"
            blocks.append(block(listing, rows, detail, Table="4", Signatures=signature))
    reasons = [row[-1].text for each in blocks for row in each.rows]
    notes = [
        f"Printed is quoted from {PAPER}. Recomputed is the released output, scored here. "
        "Difference is recomputed minus printed, after rounding to the printed digits.",
        *(
            f"{name[0].upper()}{name[1:]}: {explanation}"
            for name, explanation in _EXPLANATIONS.items()
            if any(name in reason for reason in reasons)
        ),
    ]
    return Table(
        "The paper's printed figures against the released outputs.",
        columns(["System", "Measure"], ["Printed", "Recomputed", "Difference"])
        + columns(["Reason"]),
        blocks,
        [*notes, *scoring.notes, *signatures],
    )


def _rows(
    job: Job,
    table: str,
    listing: Listing,
    measured: dict[str, dict[str, Any]],
    titles: dict[str, str],
    explain: Reason,
) -> list[list[Cell]]:
    rows = []
    for system, printed in job.settings[table].get(listing.name, []):
        values = measured.get(system if system == "Reference" else f"{system} (released)", {})
        for key, title in titles.items() if values else ():
            value = values[key]
            difference = round(_rounded(value, key) - printed[key], 2)
            rows.append(
                [
                    text(system),
                    text(title),
                    number(printed[key], form(key)),
                    number(value, form(key)),
                    number(difference, f"+{form(key)}"),
                    text(explain(system, key, printed[key], value) if difference else ""),
                ]
            )
    return rows


def _rounded(value: float, key: str) -> float:
    return float(format(value, form(key)))


def _matches(rows: list[list[Cell]]) -> str:
    return f"{sum(not row[-1].text for row in rows)} of {len(rows)} cells match"


def score_reason(system: str, key: str, printed: float, value: float) -> str:
    known = _AUTHORS_SCRIPTS.get((system, key))
    return "released file" if known and abs(value - known) <= 0.002 else _UNEXPLAINED


def edit_reason(system: str, key: str, printed: float, value: float) -> str:
    gap = _SEARCH_GAP[key] + 0.005  # the print is rounded
    if key in ("len", "ter"):
        if (system, key) == ("Hybrid", "ter") and abs(value - _HYBRID_TER) <= gap:
            return "sides exchanged"
        return "TER search" if abs(value - printed) <= gap else _UNEXPLAINED
    divided = value * _DIVISOR
    if _rounded(divided, key) == printed:
        return f"divisor ({divided:.2f})"
    return f"divisor ({divided:.2f}), TER search" if abs(divided - printed) <= gap else _UNEXPLAINED
