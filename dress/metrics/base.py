"""What a metric is unless it says otherwise: one number a line, whose mean is its score."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Self

Lines = Sequence[str]
References = Sequence[Lines]  # one list for each reference file, as long as the sources


class MetricBase:
    """A subclass defines `count`, or `count_systems` if several outputs can share some work."""

    title = ""  # of its column, if that is not its name
    decimals = 2
    higher_is_better = True
    reads_references = False
    is_per_line = True  # if not, `count` gives one row for the whole file
    variant: str | None = None  # with None, a workflow counts it once for all variants

    def under(self, variant: str) -> Self:
        if self.variant is None:
            return self
        other = copy(self)
        other.variant = variant
        return other

    def count(self, sources: Lines, outputs: Lines, references: References) -> Sequence[Any]:
        """A row of numbers for each line. A single number x stands for the row [x, 1]."""
        raise NotImplementedError

    def count_systems(
        self, sources: Lines, systems: Sequence[Lines], references: References
    ) -> Sequence[Sequence[Any]]:
        return [self.count(sources, outputs, references) for outputs in systems]

    def score(self, totals: Sequence[float]) -> float:
        return totals[0] / totals[1]

    def parts(self, totals: Sequence[float]) -> dict[str, float]:
        """Further numbers, which stand beside the score as <metric>_<part>."""
        return {}

    def signature(self, sources: Lines, references: References) -> Mapping[str, object]:
        """Every choice behind the score."""
        return {}
