"""Settings of scoring, tables and figures."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from dress.config.section import Count, Section, Seed, Share, Whole
from dress.errors import UserError

MAX_EXAMPLES = 20


class Evaluate(Section):
    metrics: Annotated[list[str], Field(min_length=1)] = ["bleu", "fkgl", "sari"]
    resamples: Annotated[Count, Field(le=100_000)] = 1000
    seed: Seed = 12345
    baseline: str | None = None
    against: Annotated[list[str], Field(max_length=3)] = []
    guard: bool = False
    judge: Literal["meaning"] | None = None
    doubt: Share = 0.5
    plain_words: str | None = None
    easse_check: bool = False


class Examples(Section):
    indices: Annotated[list[Whole], Field(max_length=MAX_EXAMPLES)] = []
    count: Annotated[Count, Field(le=MAX_EXAMPLES)] = 2
    seed: Seed = 1


class Report(Section):
    examples: Examples = Examples()
    ratings: dict[str, str] = {}


def require_indices(indices: Sequence[int], sizes: Mapping[str, int]) -> None:
    """An index need only fit the longest test set; shorter ones go without that example."""
    longest = max(sizes, key=sizes.__getitem__)
    if indices and max(indices) >= sizes[longest]:
        raise UserError(
            f"Setting 'report.examples.indices' has {max(indices)}, but the test sentences of "
            f"{longest} count from 0 to {sizes[longest] - 1}."
        )
