"""Each cell of the paper's Tables 1 and 4 beside the same measure of the released outputs."""

from typing import Any

from dress.provenance.job import Job
from dress.provenance.recipe import StageInputs
from dress.reporting.listing import listings
from dress.reporting.planned import Planned
from dress.reporting.tables.edits import EDITS, FORMS
from dress.reporting.tables.model import Cell, Table, columns, number, text
from dress.reporting.tables.wording import METRICS, PAPER, Scoring, block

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


def reads(run: Planned) -> StageInputs | None:
    run = run.only(released=True)
    systems = run.systems("score", "edits", kinds=("released", "reference"))
    printed = run.printed("table1", "table1") | run.printed("table4", "table4")
    return systems | printed if run.experiments else None


def build(job: Job) -> Table:
    scoring, edited = Scoring(), []
    for listing in listings(job):
        scores = {system.name: system.scores[0] for system in listing.systems}
        if rows := _rows(job.settings["table1"].get(listing.name, []), scores):
            scoring.add(listing, rows, f"Table 1, {_matches(rows)}", Table="1")
        edits = {system.name: system.edits[0] for system in listing.systems}
        if rows := _rows(job.settings["table4"].get(listing.name, []), edits):
            facts = {"Table": "4", "Signatures": edits["Reference"]["signature"]}
            edited.append(block(listing, rows, f"Table 4, {_matches(rows)}", **facts))
    blocks = scoring.blocks + edited
    reasons = [row[-1].text for each in blocks for row in each.rows]
    notes = [
        f"Printed is quoted from {PAPER}. Recomputed is the released output, scored here. "
        "Difference is recomputed minus printed, after rounding to the printed digits.",
        *(
            f"{name[0].upper()}{name[1:]}: {explanation}"
            for name, explanation in _EXPLANATIONS.items()
            if any(name in reason for reason in reasons)
        ),
        *scoring.notes,
        *dict.fromkeys(each.facts["Signatures"] for each in edited),
    ]
    caption = "The paper's printed figures against the released outputs."
    heads = columns(["System", "Measure"], ["Printed", "Recomputed", "Difference"])
    return Table(caption, heads + columns(["Reason"]), blocks, notes)


def _rows(printed_rows: list[Any], measured: dict[str, dict[str, Any]]) -> list[list[Cell]]:
    rows = []
    for system, cells in printed_rows:
        values = measured.get(system if system == "Reference" else f"{system} (released)", {})
        for key, printed in cells.items() if values else ():
            value, form = values[key], FORMS.get(key, ".2f")
            difference = round(float(format(value, form)) - printed, 2)
            explain = edit_reason if key in EDITS else score_reason
            reason = explain(system, key, printed, value) if difference else ""
            numbers = number(printed, form), number(value, form), number(difference, f"+{form}")
            rows.append([text(system), text((METRICS | EDITS)[key]), *numbers, text(reason)])
    return rows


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
    if float(f"{divided:.2f}") == printed:
        return f"divisor ({divided:.2f})"
    return f"divisor ({divided:.2f}), TER search" if abs(divided - printed) <= gap else _UNEXPLAINED
