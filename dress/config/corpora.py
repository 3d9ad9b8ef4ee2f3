"""Settings that say where text comes from and how it is cleaned."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from dress.config.section import Count, NonNegative, Positive, Section, Seed, Share
from dress.errors import UserError

SPLITS = ("train", "valid", "test")

Format = Literal["table", "jsonl", "parlai"]
Tokenized = Literal["auto", True, False]
Fraction = Annotated[Positive, Field(lt=0.5)]


class Generated(Section):
    train: Count = 6000
    valid: Count = 200
    test: Count = 200
    references: Count = 4
    seed: Seed = 1


class Columns(Section):
    """Headings or JSON keys; or places, counted from 1, in a table without a header."""

    complex: str | Count
    simple: Annotated[list[str | Count], Field(min_length=1)]
    document: str | Count | None = None

    @field_validator("simple", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return value if isinstance(value, list) else [value]

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        given = [self.complex, *self.simple, *filter(None, [self.document])]
        if len({type(column) for column in given}) > 1 or len(set(given)) < len(given):
            raise ValueError("needs different columns, all by name or all by number")
        return self


class Files(Section):
    """Line-aligned files or two folders (`complex` and `simple`), or one `file` of pairs."""

    complex: str | None = None
    simple: list[str] = []
    complex_suffix: str = ".txt"
    simple_suffix: str = ".txt"
    file: str | None = None
    format: Format | None = None
    columns: Columns | None = None
    tokenized: Tokenized = "auto"

    @field_validator("simple", mode="before")
    @classmethod
    def _one_or_many(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_layout(self) -> Self:
        if self.file and (self.complex or self.simple):
            raise ValueError("takes either 'file', or 'complex' and 'simple'")
        if bool(self.complex) != bool(self.simple):
            raise ValueError("needs both 'complex' and 'simple'")
        if not self.file and (self.format or self.columns):
            raise ValueError("takes 'format' and 'columns' only with 'file'")
        if not self.complex and self.has_suffixes:
            raise ValueError("takes suffixes only beside the folders 'complex' and 'simple'")
        return self

    @property
    def has_suffixes(self) -> bool:
        return (self.complex_suffix, self.simple_suffix) != (".txt", ".txt")

    @property
    def is_given(self) -> bool:
        return bool(self.file or self.complex)


class Splitting(Section):
    valid: Fraction = 0.1
    test: Fraction = 0.1
    max_pairs: Count = 2000
    seed: Seed = 1


class Corpus(Files):
    """Files given outside any split are training data, from which missing splits are drawn."""

    generated: Generated | None = None
    train: Files | list[Files] | None = None
    valid: Files | str | None = None  # a string names a test set of the catalog
    test: Files | str | None = None
    further_tests: dict[str, Files | str] = {}
    further_valid: dict[str, Files | str] = {}  # by further test, for choosing its controls
    split: Splitting = Splitting()
    overlap: Annotated[Positive, Field(ge=0.5, le=1)] = 1.0
    exclude: list[str] = []
    keep: list[Literal["duplicate", "overlapping"]] = []
    licensed: bool = False  # keeps all that quotes it out of the store that DVC pushes
    title: str | None = None
    remark: str = ""

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if sum([self.generated is not None, self.train is not None, self.is_given]) > 1:
            raise ValueError("takes only one of 'generated', 'train' and files outside a split")
        if unknown := self.further_valid.keys() - self.further_tests.keys():
            raise ValueError(f"has '{min(unknown)}' in 'further_valid' but not in 'further_tests'")
        return self


class Newsela(Section):
    path: str | None = None


class Data(Section):
    max_tokens: Count = 80


class Select(Section):
    """The defaults keep every pair."""

    copies: Share = 1.0
    min_overlap: Share = 0.0
    min_length: NonNegative = 0.0
    max_length: Positive | None = None
    ungarbled: bool = False
    faultless: bool = False
    judges: dict[str, Share] = {}


class Downloads(Section):
    catalog: str | None = None


def require_plain_name(name: str, setting: str) -> None:
    """Names become folders, and a dot joins a dataset's name to a further test set's."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}", name):
        raise UserError(
            f"Setting '{setting}': the name {name!r} becomes a folder's name. "
            "Use up to 64 letters, digits, '-' and '_', starting with a letter or digit."
        )
