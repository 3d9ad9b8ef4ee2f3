"""A table of rules, each from a phrase to a phrase, with a number for each feature."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from dress.text.writing import write_lines


class Rule(NamedTuple):
    source: str
    target: str
    features: Sequence[float]  # all are 0 for a word that is copied for want of a rule


def write_rules(path: Path, names: Sequence[str], rules: Iterable[Rule]) -> None:
    rows = (
        [source, target, *(f"{value:.4g}" for value in features)]
        for source, target, features in sorted(rules)
    )
    write_lines(path, map("\t".join, [["source", "target", *names], *rows]))


class Table:
    """Rows are parsed when first asked for, as a text needs few of them."""

    def __init__(self, path: Path) -> None:
        self._rows: dict[str, list[str]] = {}
        with path.open(encoding="utf-8", newline="\n") as file:
            self.features = next(file).rstrip("\n").split("\t")[2:]
            for row in file:
                self._rows.setdefault(row.partition("\t")[0], []).append(row)
        self.max_words = max((source.count(" ") + 1 for source in self._rows), default=1)

    def __iter__(self) -> Iterator[Rule]:
        return (rule for source in self._rows for rule in self.rules(source))

    def rules(self, source: str) -> list[Rule]:
        cells = (row.split("\t") for row in self._rows.get(source, ()))
        return [Rule(source, target, [*map(float, numbers)]) for _, target, *numbers in cells]
