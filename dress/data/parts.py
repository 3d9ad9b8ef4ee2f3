"""What the planner tells the prepare stage. Files are named by their input, never by a path."""

from typing import Literal

from dress.config.catalog import Scoring
from dress.config.corpora import Columns, Format, Splitting, Tokenized
from dress.config.section import Section


class Part(Section):
    """Files of one layout that hold pairs."""

    layout: Literal["parallel", "newsela"] | Format
    files: list[str]  # for parallel files, the source and then each reference
    columns: Columns | None = None
    tokenized: Tokenized = "auto"
    anonymized: list[str] = []  # a released copy of `files` with placeholders, line for line
    level: int = 0  # of the simple side, for pairs aligned from Newsela's articles


class Cleaning(Section):
    max_tokens: int
    overlap: float
    keep: list[str] = []  # faults that are counted but not dropped


class Preparation(Section):
    splits: dict[str, list[Part]]
    scoring: dict[str, dict[str, Scoring]] = {}  # by split and variant, for named test sets
    cleaning: Cleaning | None = None  # only where there is training data
    exclude: list[Part] = []  # more text that training pairs may not overlap
    splitting: Splitting | None = None  # draws the missing splits from the training pairs
    newsela: Literal["sentences", "articles"] | None = None
    paper_sizes: dict[str, int] = {}
