"""Mean ratings, t-tests against one system, and agreement: the numbers of Table 2."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, variance

from dress.evaluation.ratings.study import QUESTIONS, Study

ASPECTS = (*QUESTIONS, "All")

ByAspect = dict[str, float | None]  # None where the ratings do not define the number


@dataclass(frozen=True)
class Summary:
    means: dict[str, ByAspect]  # by system
    p_values: dict[str, ByAspect]  # by system; None for `against` itself
    alpha: ByAspect
    against: str | None  # None if that system was not rated
    raters: int
    items: int
    sentences: int
    scale: tuple[int, int]


def summarize_study(study: Study, against: str) -> Summary:
    """Raters are averaged first, so a sentence counts once however many rated it."""
    by_item = _ratings_by_item(study)
    by_line = {system: _means_by_line(study, by_item, system) for system in study.systems}
    baseline = next((name for name in (against, f"{against} (released)") if name in by_line), None)
    rated = {rating.item for rating in study.ratings}
    return Summary(
        means={system: _means(lines) for system, lines in by_line.items()},
        p_values={
            system: {
                aspect: _paired_p(lines[aspect], by_line[baseline][aspect])
                if baseline and system != baseline
                else None
                for aspect in ASPECTS
            }
            for system, lines in by_line.items()
        },
        alpha={aspect: interval_alpha(by_item[aspect].values()) for aspect in ASPECTS},
        against=baseline,
        raters=len({rating.rater for rating in study.ratings}),
        items=len(rated),
        sentences=len({study.items[item].line for item in rated}),
        scale=study.scale,
    )


def significance_mark(p: float | None) -> str:
    return "" if p is None or p >= 0.05 else "*" if p >= 0.01 else "**"


def _ratings_by_item(study: Study) -> dict[str, dict[str, list[float]]]:
    """By aspect and item. `All` is one rater's mean of the three, where all three were given."""
    by_item: dict[str, dict[str, list[float]]] = {aspect: defaultdict(list) for aspect in ASPECTS}
    for rating in study.ratings:
        for aspect, score in rating.scores.items():
            by_item[aspect][rating.item].append(score)
        if len(rating.scores) == len(QUESTIONS):
            by_item["All"][rating.item].append(fmean(rating.scores.values()))
    return by_item


def _means_by_line(
    study: Study, by_item: dict[str, dict[str, list[float]]], system: str
) -> dict[str, dict[int, float]]:
    return {
        aspect: {
            study.items[item].line: fmean(ratings)
            for item, ratings in items.items()
            if system in study.items[item].systems
        }
        for aspect, items in by_item.items()
    }


def _means(by_line: dict[str, dict[int, float]]) -> ByAspect:
    return {aspect: fmean(lines.values()) if lines else None for aspect, lines in by_line.items()}


def _paired_p(ours: dict[int, float], theirs: dict[int, float]) -> float | None:
    """Student's two-sided t-test, paired over the sentences that are rated for both."""
    from scipy.stats import ttest_1samp  # slow to import

    differences = [round(ours[line] - theirs[line], 12) for line in sorted(ours) if line in theirs]
    if len(differences) < 2:
        return None
    if len(set(differences)) == 1:  # no variance, so t is 0/0 or infinite
        return 0.0 if differences[0] else 1.0
    return float(ttest_1samp(differences, 0).pvalue)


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
