"""The paired bootstrap (Koehn, 2004): every system is rescored on the same resampled lines."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from dress.metrics.base import MetricBase

_CELLS_AT_ONCE = 2_000_000


class Resampled(NamedTuple):
    value: float
    samples: np.ndarray | None  # None for a metric that is defined only on a whole file

    @property
    def interval(self) -> list[float] | None:
        return None if self.samples is None else _interval(self.samples)

    def against(self, baseline: "Resampled") -> dict[str, Any]:
        """`value`, `delta` (this minus the baseline), its `ci`, and `p`."""
        test = {"value": self.value, "delta": self.value - baseline.value, "ci": None, "p": None}
        if self.samples is None or baseline.samples is None:
            return test
        # Rounded so that a tie stays a tie, whatever order seeds were added in.
        deltas = (self.samples - baseline.samples).round(10)
        return test | {"ci": _interval(deltas), "p": _two_sided_p(deltas)}


def resample(
    metric: MetricBase, runs: Sequence[np.ndarray], resamples: int, seed: int
) -> Resampled:
    """`runs` are the counts of one system, trained once or more. Their scores are averaged."""
    value = float(np.mean([metric.score(counts.sum(axis=0).tolist()) for counts in runs]))
    if not metric.is_per_line:
        return Resampled(value, None)
    blocks = [
        np.mean([list(map(metric.score, (draws @ counts).tolist())) for counts in runs], axis=0)
        for draws in draw_lines(len(runs[0]), resamples, seed)
    ]
    return Resampled(value, np.concatenate(blocks))


def draw_lines(lines: int, resamples: int, seed: int) -> Iterator[np.ndarray]:
    """Blocks of (resamples, lines): how often each line is drawn. Floats multiply faster."""
    generator = np.random.default_rng(seed)
    block = max(1, _CELLS_AT_ONCE // lines)
    for start in range(0, resamples, block):
        drawn = generator.integers(lines, size=(min(block, resamples - start), lines))
        yield np.array([np.bincount(row, minlength=lines) for row in drawn], dtype=float)


def _interval(samples: np.ndarray) -> list[float]:
    return np.percentile(samples, [2.5, 97.5]).tolist()


def _two_sided_p(deltas: np.ndarray) -> float:
    """Twice the smaller tail. The added 1 keeps a finite number of resamples from claiming 0."""
    tail = min(int((deltas <= 0).sum()), int((deltas >= 0).sum()))
    return min(1.0, 2 * (tail + 1) / (len(deltas) + 1))
