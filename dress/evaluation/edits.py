"""Length, TER and edit operations of outputs against their sources (the paper's Table 4).

The four kinds of edit come from private parts of sacreBLEU; the tests hold their sum to its total.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sacrebleu
from sacrebleu.metrics import lib_ter

from dress.errors import UserError
from dress.evaluation.scorers import signature
from dress.metrics.base import MetricBase

MAX_TOKENS = 500  # TER's search for shifts can take many seconds on one line of this length
LINE_EDITS = "line_edits.npy"  # of the edits stage: each line's edits, and its source's tokens


class Ter(MetricBase):
    """Edits per 100 source tokens, from the counts in LINE_EDITS."""

    title = "TER"

    def score(self, totals: Sequence[float]) -> float:
        return 100 * totals[0] / max(totals[1], 1)


class Edits(NamedTuple):
    insertions: int = 0
    deletions: int = 0
    substitutions: int = 0
    shifts: int = 0


class Line(NamedTuple):
    edits: Edits
    source_tokens: int
    output_tokens: int


def require_sentences(lines: Sequence[str], name: str) -> None:
    for number, line in enumerate(lines, 1):
        if (tokens := len(line.split())) > MAX_TOKENS:
            raise UserError(
                f"{name}, line {number}: {tokens:,} tokens, but TER's limit is {MAX_TOKENS} a "
                "line. Give one sentence a line."
            )


def count_lines(sources: Sequence[str], outputs: Sequence[str]) -> list[Line]:
    pairs = (
        (source.lower().split(), output.lower().split())
        for source, output in zip(sources, outputs, strict=True)
    )
    return [Line(count_edits(source, output), len(source), len(output)) for source, output in pairs]


def count_edits(source: list[str], output: list[str]) -> Edits:
    """What the output did to the source, which plays the part of TER's reference."""
    if output == source:
        return Edits()
    if not source:
        return Edits(insertions=len(output))
    distance = lib_ter.BeamEditDistance(source)
    shifts = tried = 0
    while True:
        gain, shifted, tried = lib_ter._shift(output, source, distance, tried)
        if gain <= 0 or tried >= lib_ter._MAX_SHIFT_CANDIDATES:
            break
        output, shifts = shifted, shifts + 1
    # The trace turns the output into the source, so its `d` is our insertion.
    _, trace = distance(output)
    return Edits(trace.count("d"), trace.count("i"), trace.count("s"), shifts)


def summarize_edits(lines: Sequence[Line]) -> dict[str, Any]:
    """`ter` is all edits over all source tokens; the other numbers are means per line."""
    totals = [sum(kind) for kind in zip(*(line.edits for line in lines), strict=True)]
    source_tokens = sum(line.source_tokens for line in lines)
    kinds = zip(("ins", "del", "sub", "shift"), totals, strict=True)
    library = {"sacrebleu": sacrebleu.__version__}
    return {
        "len": sum(line.output_tokens for line in lines) / len(lines),
        "ter": sum(totals) / source_tokens if source_tokens else 0.0,
        **{kind: total / len(lines) for kind, total in kinds},
        "lines": len(lines),
        "signature": signature(
            "ter", {"against": "source", "case": "lower", "tok": "none"} | library
        ),
    }
