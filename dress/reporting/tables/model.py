"""A table as plain text and emphasis. Only the renderers know about markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Run:
    text: str
    bold: bool = False


@dataclass(frozen=True)
class Cell:
    runs: tuple[Run, ...]
    value: float | None = None  # of a number, before rounding
    deviation: str = ""
    stars: str = ""

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass(frozen=True)
class Column:
    title: str
    numeric: bool = True
    group: str = ""  # a heading over it and its neighbours

    @property
    def full_title(self) -> str:
        return f"{self.group} {self.title}".lstrip()


@dataclass(frozen=True)
class Block:
    """Rows under one heading. CSV has no headings or notes, so it repeats `facts` on each row."""

    heading: str
    rows: list[list[Cell]]
    facts: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    caption: str
    columns: list[Column]
    blocks: list[Block]
    notes: list[str]
    label: str | None = None  # in LaTeX, if not tab:<name>
    one_column: bool = False  # of a page that has two

    def __post_init__(self) -> None:
        for row in (row for block in self.blocks for row in block.rows):
            row += [text("")] * (len(self.columns) - len(row))  # a row may end early


Cells = Sequence[Cell | str]  # a row as it is written: a string stands for its plain cell


def columns(words: Sequence[str], numbers: Sequence[str] = ()) -> list[Column]:
    return [Column(title, numeric=False) for title in words] + [Column(title) for title in numbers]


def text(content: str, *, bold: bool = False) -> Cell:
    return Cell((Run(content, bold),))


def number(
    value: float | None, form: str = ".2f", *, spread: float | None = None, stars: str = ""
) -> Cell:
    """`form` is a format specification; a missing value leaves the cell empty."""
    if value is None:
        return text("")
    shown = format(value, form)
    if not shown.strip("+-0."):
        shown = shown.lstrip("+-")
    return Cell((Run(shown),), value, "" if spread is None else format(spread, form), stars)
