"""How well a metric's numbers follow people's, with a bootstrap over the source sentences."""

from collections.abc import Callable, Sequence

import numpy as np

from dress.evaluation.significance import Resampled, draw_lines

# From how often each row counts (resamples, rows), the scores and the labels: (resamples,).
Statistic = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def pearson(weights: np.ndarray, scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    shares = weights / weights.sum(axis=1, keepdims=True)
    x, y = (each - (shares @ each)[:, None] for each in (scores - scores[0], labels - labels[0]))
    spreads = (shares * x * x).sum(axis=1) * (shares * y * y).sum(axis=1)
    return (shares * x * y).sum(axis=1) / np.sqrt(spreads)


def auc(weights: np.ndarray, scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The chance that a row labelled 1 scores above one labelled 0. A tie counts as a half."""
    _, ranks = np.unique(scores, return_inverse=True)
    good, bad = (
        np.array([np.bincount(ranks, row) for row in weights * (labels == label)])
        for label in (1, 0)
    )  # (resamples, distinct scores)
    wins = (good * (bad.cumsum(axis=1) - bad / 2)).sum(axis=1)
    return wins / (good.sum(axis=1) * bad.sum(axis=1))


def agreement(
    statistic: Statistic,
    scores: Sequence[float],
    labels: Sequence[float],
    sources: Sequence[str],
    resamples: int,
    seed: int,
) -> Resampled | None:
    """None where one side does not vary. Outputs of one source are alike, so are drawn together."""
    distinct, source_of_row = np.unique(sources, return_inverse=True)
    pair = np.array(scores, dtype=float), np.array(labels, dtype=float)
    with np.errstate(invalid="ignore", divide="ignore"):
        [value] = statistic(np.ones((1, len(sources))), *pair)
        blocks = draw_lines(len(distinct), resamples, seed)
        samples = np.concatenate([statistic(block[:, source_of_row], *pair) for block in blocks])
    defined = samples[np.isfinite(samples)]
    return (
        Resampled(float(value), defined if len(defined) else None) if np.isfinite(value) else None
    )
