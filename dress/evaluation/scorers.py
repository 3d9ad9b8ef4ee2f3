"""Counting outputs with any metrics. Scores and resamples need nothing but the counts."""

from collections.abc import Mapping, Sequence

import numpy as np

from dress.metrics.base import Lines, MetricBase, References
from dress.metrics.bleu import Bleu
from dress.metrics.fkgl import Fkgl
from dress.metrics.sari import Sari
from dress.version import __version__

VARIANTS = ("easse", "paper")
# A workflow always counts these. With them at hand, `dress score` starts without the loader.
STANDARD: dict[str, MetricBase] = {"sari": Sari(), "bleu": Bleu(), "fkgl": Fkgl()}

Metrics = Mapping[str, MetricBase]
Counts = dict[str, np.ndarray]  # of one output, by metric: (lines, columns)


class Scorer:
    """Scores outputs against one test set."""

    def __init__(
        self, sources: Lines, references: References, variant: str, metrics: Metrics = STANDARD
    ) -> None:
        self.sources, self.references = sources, references
        self.metrics = {name: metric.under(variant) for name, metric in metrics.items()}

    def count(self, systems: Sequence[Lines]) -> list[Counts]:
        counted: list[Counts] = [{} for _ in systems]
        for name, metric in self.metrics.items():
            by_system = metric.count_systems(self.sources, systems, self.references)
            for counts, rows in zip(counted, map(np.array, by_system), strict=True):
                counts[name] = rows if rows.ndim > 1 else np.stack([rows, np.ones(len(rows))], 1)
        return counted

    def scores(self, counts: Counts) -> dict[str, float]:
        scores = {}
        for name, metric in self.metrics.items():
            totals = counts[name].sum(axis=0).tolist()
            scores[name] = metric.score(totals)
            scores |= {f"{name}_{part}": value for part, value in metric.parts(totals).items()}
        return scores

    def line_scores(self, outputs: Lines, counts: Counts) -> dict[str, list[float]]:
        """Each line scored as if it were the whole file."""
        scores = {}
        for name, metric in self.metrics.items():
            rows = counts[name].tolist()
            if not metric.is_per_line:
                lines = zip(self.sources, outputs, *self.references, strict=True)
                rows = [metric.count([s], [o], [[r] for r in rs])[0] for s, o, *rs in lines]
            scores[name] = [metric.score(row) for row in rows]
        return scores

    def signatures(self, **more: object) -> dict[str, str]:
        signatures = {}
        for name, metric in self.metrics.items():
            choices: dict[str, object] = {"variant": metric.variant} if metric.variant else {}
            choices |= {"refs": len(self.references)} if metric.reads_references else {}
            choices |= metric.signature(self.sources, self.references)
            signatures[name] = signature(name, choices | more)
        return signatures


def signature(metric: str, choices: Mapping[str, object]) -> str:
    """Names every choice behind a score in one word, in sacreBLEU's manner."""
    fields = (f"{name}:{value}" for name, value in {**choices, "version": __version__}.items())
    return "_".join("|".join([metric, *fields]).split())


def forms(metrics: Metrics) -> dict[str, str]:
    return {name: f".{metric.decimals}f" for name, metric in metrics.items()}


def titles(metrics: Metrics) -> dict[str, str]:
    return {name: metric.title or name for name, metric in metrics.items()}
