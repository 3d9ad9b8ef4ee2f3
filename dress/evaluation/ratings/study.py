"""A rating study as it is stored: the key to its sheet and, once imported, its ratings."""

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from dress.errors import UserError
from dress.text.reading import read_text
from dress.text.tokens import detokenize, normalize_tokens
from dress.text.writing import write_json

FORMAT_VERSION = 1

Aspect = Literal["Fluency", "Adequacy", "Simplicity"]

QUESTIONS: dict[Aspect, str] = {
    "Fluency": "Is the rewrite grammatical, natural English?",
    "Adequacy": "Does the rewrite keep the meaning of the original?",
    "Simplicity": "Is the rewrite simpler than the original?",
}


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Item(_Stored):
    """One row of the sheet. Systems that wrote the same output share it."""

    line: int  # of the source file, counted from 1
    systems: Annotated[list[str], Field(min_length=1)]
    fingerprint: str | None = None  # of the output that was shown


class Rating(_Stored):
    item: str
    rater: int  # a number, so that the file can be shared without anyone's name
    scores: dict[Aspect, int]


class Study(_Stored):
    """Without ratings, this is the key. It holds no sentences."""

    format_version: int = FORMAT_VERSION
    scale: tuple[int, int] = (1, 5)
    seed: int
    systems: list[str]
    items: Annotated[dict[str, Item], Field(min_length=1)]
    ratings: list[Rating] = []

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for name, item in self.items.items():
            if not set(item.systems) <= set(self.systems):
                raise ValueError(f"the item '{name}' names a system that is not listed")
        low, high = self.scale
        for rating in self.ratings:
            if rating.item not in self.items:
                raise ValueError(f"the item '{rating.item}' is rated but not listed")
            if not all(low <= score <= high for score in rating.scores.values()):
                raise ValueError(f"a rating of '{rating.item}' is not from {low} to {high}")
        return self

    @property
    def has_fingerprints(self) -> bool:
        return all(item.fingerprint for item in self.items.values())

    def has_rated(self, system: str, outputs: Sequence[str]) -> bool:
        """Whether these are the system's outputs that the raters saw."""
        return all(
            0 < item.line <= len(outputs)
            and item.fingerprint == fingerprint(outputs[item.line - 1])
            for item in self.items.values()
            if system in item.systems
        )


def fingerprint(output: str) -> str:
    """The same for an output whether it is tokenised or not, and in any case."""
    plain = detokenize(normalize_tokens(output.split())).casefold()
    return hashlib.sha256(re.sub(r"[^\w.,;:!?]", "", plain).encode()).hexdigest()[:16]


def write_study(path: Path, study: Study) -> None:
    write_json(path, study.model_dump(mode="json", exclude_none=True))


def read_key(path: Path) -> Study:
    return _read(path, "a key from `dress ratings export`")


def read_ratings(path: Path) -> Study:
    study = _read(path, "a file from `dress ratings import`")
    if not study.ratings:
        raise UserError(f"{path} is a key, with no ratings. Run `dress ratings import` with it.")
    return study


def _read(path: Path, expected: str) -> Study:
    try:
        stored = json.loads(read_text(path))
        version = stored["format_version"]
    except (json.JSONDecodeError, RecursionError, KeyError, TypeError):
        raise UserError(f"{path} is not {expected}.") from None
    if str(version) != str(FORMAT_VERSION):
        raise UserError(
            f"{path} has format_version {version}, but this version of dress reads "
            f"{FORMAT_VERSION}. Upgrade dress."
        )
    try:
        return Study.model_validate(stored)
    except ValidationError as error:
        first = error.errors()[0]
        reason = " ".join([*map(str, first["loc"]), first["msg"]])
        raise UserError(f"{path} is not {expected}, or is damaged ({reason}).") from None
