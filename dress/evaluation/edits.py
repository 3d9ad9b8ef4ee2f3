"""Length, TER and edit operations of outputs against their sources (the paper's Table 4)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sacrebleu

from dress.errors import UserError
from dress.evaluation.scorers import signature
from dress.metrics.base import MetricBase
from dress.metrics.ter import Edits, count_edits

MAX_TOKENS = 500  # TER's search for shifts can take many seconds on one line of this length
LINE_EDITS = "line_edits.npy"  # of the edits stage: each line's edits, and its source's tokens


class Ter(MetricBase):
    """Edits per 100 source tokens, from the counts in LINE_EDITS."""

    title = "TER"

    def score(self, totals: Sequence[float]) -> float:
        return 100 * totals[0] / max(totals[1], 1)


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


def edit_scores(sources: Sequence[str], outputs: Sequence[str]) -> dict[str, Any]:
    return summarize_edits(count_lines(sources, outputs))


def count_lines(sources: Sequence[str], outputs: Sequence[str]) -> list[Line]:
    pairs = (
        (source.lower().split(), output.lower().split())
        for source, output in zip(sources, outputs, strict=True)
    )
    return [Line(count_edits(source, output), len(source), len(output)) for source, output in pairs]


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
