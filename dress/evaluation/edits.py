"""Length, TER and edit operations of outputs against their sources (the paper's Table 4)."""

from collections.abc import Sequence
from typing import Any

import sacrebleu

from dress.errors import UserError
from dress.metrics.signatures import signature
from dress.metrics.ter import count_edits

MAX_TOKENS = 500  # TER's search for shifts can take many seconds on one line of this length


def require_sentences(lines: Sequence[str], name: str) -> None:
    for number, line in enumerate(lines, 1):
        if (tokens := len(line.split())) > MAX_TOKENS:
            raise UserError(
                f"{name}, line {number}: {tokens:,} tokens, but TER's limit is {MAX_TOKENS} a "
                "line. Give one sentence a line."
            )


def edit_scores(sources: Sequence[str], outputs: Sequence[str]) -> dict[str, Any]:
    """`ter` is all edits over all source tokens; the other numbers are means per line."""
    pairs = [
        (source.lower().split(), output.lower().split())
        for source, output in zip(sources, outputs, strict=True)
    ]
    totals = [sum(kind) for kind in zip(*(count_edits(*pair) for pair in pairs), strict=True)]
    source_tokens = sum(len(source) for source, _ in pairs)
    kinds = zip(("ins", "del", "sub", "shift"), totals, strict=True)
    return {
        "len": sum(len(output) for _, output in pairs) / len(pairs),
        "ter": sum(totals) / source_tokens if source_tokens else 0.0,
        **{kind: total / len(pairs) for kind, total in kinds},
        "lines": len(pairs),
        "signature": signature(
            "ter", against="source", case="lower", tok="none", sacrebleu=sacrebleu.__version__
        ),
    }
