"""The counts behind one output's SARI, BLEU and FKGL. Scores and resamples need nothing else."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dress.metrics.bleu import bleu_scores
from dress.metrics.fkgl import fkgl_scores
from dress.metrics.sari import OPERATIONS, operation_scores, sari_scores

METRICS = ("sari", "bleu", "fkgl")
LINE_EDITS = "line_edits.npy"  # of the edits stage: each line's edits, and its source's tokens


@dataclass(frozen=True)
class Statistics:
    variant: str
    counts: dict[str, np.ndarray]  # by metric: (lines, columns), or one row for the whole file

    @property
    def lines(self) -> int:
        return len(self.counts["sari"])

    def is_per_line(self, metric: str) -> bool:
        return (self.variant, metric) != ("paper", "fkgl")

    def score(self, metric: str) -> float:
        return float(self._from_totals(metric, self._totals(metric))[0])

    def scores(self) -> dict[str, float]:
        parts = operation_scores(self._totals("sari"))[0].tolist()
        return {
            "sari": self.score("sari"),
            **{f"sari_{name}": part for name, part in zip(OPERATIONS, parts, strict=True)},
            "bleu": self.score("bleu"),
            "fkgl": self.score("fkgl"),
        }

    def resampled(self, metric: str, draws: np.ndarray) -> np.ndarray:
        """One score for each row of `draws`, which says how often each line was drawn."""
        return self._from_totals(metric, draws @ self.counts[metric])

    def save(self, folder: Path) -> None:
        np.savez_compressed(_file(folder, self.variant), allow_pickle=False, **self.counts)

    @classmethod
    def load(cls, folder: Path, variant: str) -> "Statistics":
        with np.load(_file(folder, variant)) as stored:
            return cls(variant, {metric: stored[metric] for metric in METRICS})

    def _totals(self, metric: str) -> np.ndarray:
        return self.counts[metric].sum(axis=0, keepdims=True)

    def _from_totals(self, metric: str, totals: np.ndarray) -> np.ndarray:
        if metric == "fkgl":
            return fkgl_scores(totals, self.variant)
        return sari_scores(totals) if metric == "sari" else bleu_scores(totals)


def _file(folder: Path, variant: str) -> Path:
    return folder / f"statistics.{variant}.npz"
