"""A judge as a reranker: it takes the first of several rewrites that it does not doubt."""

from collections.abc import Callable, Iterable, Sequence

from dress.extensions import Judge
from dress.metrics.judged import zero_if_too_long

DOUBT = 0.5  # a judge doubts what it scores below this

Attempt = Callable[[list[str]], Sequence[str | None]]  # None where it has nothing to offer


def rerank(judge: Judge, sources: Sequence[str], attempts: Iterable[Attempt]) -> list[str | None]:
    """None where no attempt passes. Each is made only for the sources that are still open.

    The order decides and not the highest score, which would always go to a copy.
    """
    chosen: list[str | None] = [None] * len(sources)
    for attempt in attempts:
        places = [place for place, output in enumerate(chosen) if output is None]
        if not places:
            break
        tried = zip(places, attempt([sources[place] for place in places]), strict=True)
        offers = {place: output for place, output in tried if output is not None}
        scores = zero_if_too_long(judge, [sources[place] for place in offers], [*offers.values()])
        for (place, output), score in zip(offers.items(), scores, strict=True):
            if score >= DOUBT:
                chosen[place] = output
    return chosen
