"""Agreement between raters."""

from collections.abc import Iterable, Sequence
from statistics import variance


def interval_alpha(items: Iterable[Sequence[float]]) -> float | None:
    """Krippendorff's alpha for interval data, from each item's ratings.

    None where it is undefined: no item has two ratings, or all of those ratings are equal.
    """
    paired = [ratings for ratings in items if len(ratings) > 1]
    pooled = [rating for ratings in paired for rating in ratings]
    if len(set(pooled)) < 2:
        return None
    # The mean squared difference of two distinct ratings is twice their sample variance.
    within = sum(len(ratings) * variance(ratings) for ratings in paired) / len(pooled)
    return 1 - within / variance(pooled)
