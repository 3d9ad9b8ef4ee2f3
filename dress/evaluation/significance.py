"""The paired bootstrap (Koehn, 2004): every system is rescored on the same resampled lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dress.evaluation.statistics import LINE_EDITS, METRICS, Statistics

_CELLS_AT_ONCE = 2_000_000

Seeds = Sequence[Statistics]  # one system, trained once or more; its scores are averaged


def compare(
    systems: Sequence[Seeds], baseline: Seeds, resamples: int, seed: int
) -> list[dict[str, dict[str, Any]]]:
    """For each system and metric: `value`, `delta` (system minus baseline), its `ci`, and `p`."""
    of_baseline, *of_systems = _resample([baseline, *systems], resamples, seed)
    results = []
    for system, samples in zip(systems, of_systems, strict=True):
        result: dict[str, dict[str, Any]] = {}
        for metric in METRICS:
            value = _mean_score(system, metric)
            delta = value - _mean_score(baseline, metric)
            result[metric] = {"value": value, "delta": delta, "ci": None, "p": None}
            if metric in samples:
                result[metric] |= _test(samples[metric] - of_baseline[metric])
        results.append(result)
    return results


def compare_scored(
    outputs: list[Path], baselines: list[Path], variant: str, resamples: int, seed: int
) -> dict[str, dict[str, Any]]:
    """`compare` on artifacts of the score stage, one per seed."""
    return compare([_load(outputs, variant)], _load(baselines, variant), resamples, seed)[0]


def compare_edited(
    outputs: list[Path], baselines: list[Path], resamples: int, seed: int
) -> dict[str, Any]:
    """The same for 100 · TER, on artifacts of the edits stage, one per seed."""
    system, baseline = (
        np.mean([np.load(folder / LINE_EDITS) for folder in folders], axis=0)  # (lines, 2)
        for folders in (outputs, baselines)
    )

    def ter(draws: np.ndarray, counts: np.ndarray) -> np.ndarray:
        edits, tokens = (draws @ counts).T
        return 100 * edits / np.maximum(tokens, 1)

    once = np.ones(len(system))
    value, delta = float(ter(once, system)), float(ter(once, system) - ter(once, baseline))
    deltas = [ter(d, system) - ter(d, baseline) for d in _draws(len(system), resamples, seed)]
    return {"value": value, "delta": delta, **_test(np.concatenate(deltas))}


def interval_scored(
    outputs: list[Path], variant: str, resamples: int, seed: int
) -> dict[str, list[float] | None]:
    """The 95% interval of each of one system's own scores."""
    [samples] = _resample([_load(outputs, variant)], resamples, seed)
    return {metric: _interval(samples[metric]) if metric in samples else None for metric in METRICS}


def _load(folders: list[Path], variant: str) -> Seeds:
    return [Statistics.load(folder, variant) for folder in folders]


def _mean_score(system: Seeds, metric: str) -> float:
    return float(np.mean([statistics.score(metric) for statistics in system]))


def _resample(systems: Sequence[Seeds], resamples: int, seed: int) -> list[dict[str, np.ndarray]]:
    first = systems[0][0]
    metrics = [metric for metric in METRICS if first.is_per_line(metric)]
    blocks: list[dict[str, list[np.ndarray]]] = [{m: [] for m in metrics} for _ in systems]
    for draws in _draws(first.lines, resamples, seed):
        for system, by_metric in zip(systems, blocks, strict=True):
            for metric, scores in by_metric.items():
                scores.append(np.mean([one.resampled(metric, draws) for one in system], axis=0))
    return [{m: np.concatenate(scores) for m, scores in block.items()} for block in blocks]


def _draws(lines: int, resamples: int, seed: int) -> Iterator[np.ndarray]:
    """Blocks of (resamples, lines): how often each line is drawn. Floats multiply faster."""
    generator = np.random.default_rng(seed)
    block = max(1, _CELLS_AT_ONCE // lines)
    for start in range(0, resamples, block):
        drawn = generator.integers(lines, size=(min(block, resamples - start), lines))
        yield np.array([np.bincount(row, minlength=lines) for row in drawn], dtype=float)


def _test(deltas: np.ndarray) -> dict[str, Any]:
    deltas = deltas.round(10)  # so that a tie stays a tie, whatever order seeds were added in
    return {"ci": _interval(deltas), "p": _two_sided_p(deltas)}


def _interval(samples: np.ndarray) -> list[float]:
    return np.percentile(samples, [2.5, 97.5]).tolist()


def _two_sided_p(deltas: np.ndarray) -> float:
    """Twice the smaller tail. The added 1 keeps a finite number of resamples from claiming 0."""
    tail = min(int((deltas <= 0).sum()), int((deltas >= 0).sum()))
    return min(1.0, 2 * (tail + 1) / (len(deltas) + 1))
