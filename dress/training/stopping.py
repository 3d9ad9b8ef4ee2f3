"""What happens after each validation. A rule sees only the log, so a resumed run decides alike."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

Log = Sequence[dict[str, float]]  # one row per validation; row 0 is from before training


class Verdict(NamedTuple):
    keep: bool  # these weights are the result so far
    stop: bool
    roll_back: bool = False  # go on from the kept weights
    rate_factor: float = 1.0  # of the first learning rate, for the next epoch


Rule = Callable[[Log], Verdict]


def fixed_length(epochs: int) -> Rule:
    """Train so many epochs and keep the last."""
    return lambda log: Verdict(keep=True, stop=len(log) > epochs)


def early_stopping(epochs: int, patience: int) -> Rule:
    """Keep the best, and stop after `patience` epochs in a row that do not beat it."""

    def review(log: Log) -> Verdict:
        since_best = _epochs_since_best(log)
        return Verdict(keep=since_best == 0, stop=since_best >= patience or len(log) > epochs)

    return review


def decaying(epochs: int, patience: int) -> Rule:
    """Early stopping, at a rate that falls in equal steps towards zero."""
    stopping = early_stopping(epochs, patience)
    return lambda log: stopping(log)._replace(rate_factor=1 - (len(log) - 1) / epochs)


def halving(epochs: int, min_improvement: float) -> Rule:
    """After an epoch that gains too little, halve the rate every epoch; stop at the next such."""

    def review(log: Log) -> Verdict:
        entropies = [math.log(row["valid_perplexity"]) for row in log]
        stalls = [
            epoch
            for epoch in range(1, len(log))
            if entropies[epoch] > min(entropies[:epoch]) * (1 - min_improvement)
        ]
        is_best = _epochs_since_best(log) == 0
        return Verdict(
            keep=is_best,
            stop=len(stalls) > 1 or len(log) > epochs,
            roll_back=not is_best,
            rate_factor=0.5 ** (len(log) - stalls[0]) if stalls else 1.0,
        )

    return review


def _epochs_since_best(log: Log) -> int:
    perplexities = [row["valid_perplexity"] for row in log]
    return len(log) - 1 - perplexities.index(min(perplexities))
