"""Settings of scoring, tables and figures."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from dress.config.section import Count, Section, Seed, Share, Whole
from dress.errors import UserError

MAX_EXAMPLES = 20

Decimals = Annotated[Whole, Field(le=6)]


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


Named = list[str | dict[str, str]] | dict[str, str | None]  # in order, each maybe with a new name


class PaperTable(Section):
    rows: Named = []
    test_sets: Named = []
    columns: Named = []
    decimals: Decimals | dict[str, Decimals] | None = None
    caption: Annotated[str, Field(max_length=1000)] | None = None
    label: Annotated[str, Field(pattern=r"^[A-Za-z0-9:._-]+$")] | None = None
    one_column: bool = False
    bold: bool = False
    baseline: str | None = None


def names_in(named: Named) -> dict[str, str | None]:
    groups = [named] if isinstance(named, dict) else named
    pairs = (({each: None} if isinstance(each, str) else each).items() for each in groups)
    return {name: shown for group in pairs for name, shown in group}


class Report(Section):
    examples: Examples = Examples()
    ratings: dict[str, str] = {}
    tables: dict[str, PaperTable] = {}


def require_indices(indices: Sequence[int], sizes: Mapping[str, int]) -> None:
    """An index need only fit the longest test set; shorter ones go without that example."""
    longest = max(sizes, key=sizes.__getitem__)
    if indices and max(indices) >= sizes[longest]:
        raise UserError(
            f"Setting 'report.examples.indices' has {max(indices)}, but the test sentences of "
            f"{longest} count from 0 to {sizes[longest] - 1}."
        )
