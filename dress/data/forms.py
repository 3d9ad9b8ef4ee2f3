"""How an output must be spelled to be scored against a split's own files."""

import json
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from dress.config.catalog import Variant
from dress.text.tokens import BRACKETS, QUOTE, detokenize

# Detokenised; tokenised with -LRB- and ''; tokenised with real brackets and quotes.
Form = Literal["plain", "tokens", "bare tokens"]

SCORING = "scoring.json"

_BARE = {name: bracket for bracket, name in BRACKETS.items()} | {QUOTE: '"'}


class ScoringSet(NamedTuple):
    form: Form
    source: list[str]
    references: list[list[str]]  # one list for each reference file


def spell(tokens: Sequence[str], form: Form) -> str:
    """`tokens` are in WikiLarge's spelling, as a model writes them."""
    if form == "plain":
        return detokenize(tokens)
    if form == "bare tokens":
        return " ".join(_BARE.get(token, token) for token in tokens)
    return " ".join(tokens)


def tokenized_form(lines: Iterable[str]) -> Form:
    """Which of the two tokenised forms these lines are nearer to."""
    tokens = [token.upper() for line in lines for token in line.split()]
    bare = sum(token in _BARE.values() for token in tokens)
    return "bare tokens" if bare > sum(token in _BARE for token in tokens) else "tokens"


def preferred_variant(available: Container[str]) -> Variant:
    """`easse` if the files allow: its text keeps its case, and its FKGL can be resampled."""
    return "easse" if "easse" in available else "paper"


def read_scoring(split_folder: Path) -> dict[str, ScoringSet]:
    """By variant."""
    stored = json.loads((split_folder / SCORING).read_bytes())
    return {variant: ScoringSet(**fields) for variant, fields in stored.items()}
