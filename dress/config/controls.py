"""Settings of the controls, which ask a model for a kind of output."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from dress.config.section import Count, NonNegative, Positive, Section, Share

Strength = Literal["light", "medium", "strong"]


class Scale(NamedTuple):
    low: float
    high: float
    step: float


# A stored model has a token for each of these values, in this order: a change is a new format.
SCALES = {
    "length": Scale(0.3, 1.5, 0.05),
    "similarity": Scale(0.3, 1.0, 0.05),
    "word_rank": Scale(0.6, 1.3, 0.05),
    "sentences": Scale(1, 3, 1),
}


def _within(name: str) -> object:
    return Field(ge=SCALES[name].low, le=SCALES[name].high)


class Values(Section):
    """The first three compare the output with its source. None leaves the choice to the model."""

    length: Annotated[Positive, _within("length")] | None = None
    similarity: Annotated[Positive, _within("similarity")] | None = None
    word_rank: Annotated[Positive, _within("word_rank")] | None = None
    sentences: Annotated[Count, _within("sentences")] | None = None


class Controls(Section):
    enabled: bool = False
    unset_share: Annotated[Share, Field(lt=1)] = 0.1
    search_pairs: Count = 300
    min_bleu: Annotated[NonNegative, Field(le=100)] = 0.0
    fixed: dict[str, Values] = {}  # by test set
