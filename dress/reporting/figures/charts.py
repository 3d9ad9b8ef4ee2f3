"""Charts of scores, human ratings, edits and a sweep."""

from collections.abc import Iterable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from dress.evaluation.ratings.summary import ASPECTS
from dress.evaluation.scorers import titles
from dress.metrics.base import MetricBase
from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.listing import Listing, chosen_metrics, deviation, listings, mean
from dress.reporting.ratings import Rating, studies
from dress.reporting.sweep import Sweep, sweeps
from dress.reporting.tables.wording import (
    FAULT,
    PAPER,
    RUNAWAY,
    is_faulty,
    is_runaway,
    label,
)

_KINDS = {"trained": style.BLUE, "released": style.ORANGE, "yours": style.GREEN}
_PUBLISHED = {"color": "white", "edgecolor": style.PURPLE, "hatch": "////"}
_OPERATIONS = {
    "del": ("deletions", style.BLUE),
    "sub": ("substitutions", style.ORANGE),
    "ins": ("insertions", style.GREEN),
    "shift": ("shifts", style.PURPLE),
}
_MOST_ARMS = 24

BySeed = list[dict[str, Any]]


def scores(job: Job, footer: str) -> Figure:
    shown = [
        (each, [each.scores(job, system) for system in each.systems]) for each in listings(job)
    ]
    metrics = chosen_metrics(job)
    footer += _whiskers(by_seed for _, systems in shown for by_seed in systems)
    faulty = [each.title for each, systems in shown if is_faulty(each, systems[0][0])]
    if faulty and "sari" in metrics:
        footer += f" {', '.join(faulty)}: {FAULT}"
    if "fkgl" in metrics and any(is_runaway(each, x) for each, systems in shown for x in systems):
        footer += f" {RUNAWAY} Such a value has no bar."
    strips = style.panels(
        [f"{each.heading}: test scores, {each.variant} variant" for each, _ in shown],
        [style.bars_height(len(systems)) for _, systems in shown],
        footer,
    )
    for strip, (listing, systems) in zip(strips, shown, strict=True):
        panels = style.rows(strip, [label(system) for system in listing.systems], len(metrics))
        for axes, name in zip(panels, metrics, strict=True):
            _score_bars(axes, listing, name, metrics[name], systems)
    return style.whole(strips)


def _title(name: str, metric: MetricBase) -> str:
    hint = f" (lower is {'simpler' if name == 'fkgl' else 'better'})"
    return style.shown(metric.title or name, 24) + ("" if metric.higher_is_better else hint)


def _score_bars(
    axes: Axes, listing: Listing, name: str, metric: MetricBase, systems: list[BySeed]
) -> None:
    values = [mean(by_seed, name) for by_seed in systems]
    drawn = [not (name == "fkgl" and is_runaway(listing, by_seed)) for by_seed in systems]
    spreads = [
        (deviation(each, name) or 0) * kept for each, kept in zip(systems, drawn, strict=True)
    ]
    style.labelled_bars(
        axes,
        _title(name, metric),
        [value * kept for value, kept in zip(values, drawn, strict=True)],
        [f"{value:.{metric.decimals}f}" for value in values],
        color=[_KINDS.get(system.kind, style.GREY) for system in listing.systems],
        xerr=spreads if any(spreads) else None,
    )


def ratings(job: Job, footer: str) -> Figure:
    shown = studies(job)
    if against := " or ".join(dict.fromkeys(study.against for study in shown if study.against)):
        footer += f" * is p < 0.05 and ** is p < 0.01 in a t-test against {against}."
    published = f"published means, from Table 2 of {PAPER}"
    strips = style.panels(
        [
            f"{each.listing.heading}: {'mean ratings' if each.summary else published}"
            for each in shown
        ],
        [style.bars_height(len(each.ratings)) for each in shown],
        footer,
    )
    for strip, study in zip(strips, shown, strict=True):
        labels = {system.name: label(system) for system in study.listing.systems}
        panels = style.rows(strip, [labels.get(name, name) for name in study.ratings], len(ASPECTS))
        look = {"color": style.BLUE} if study.summary else _PUBLISHED
        for axes, aspect in zip(panels, ASPECTS, strict=True):
            cells = [by_aspect[aspect] for by_aspect in study.ratings.values()]
            values = [cell.mean or 0 for cell in cells]
            style.labelled_bars(axes, aspect, values, list(map(_rating_label, cells)), **look)
            axes.set_xlim(0, 1.35 * (study.summary.scale[1] if study.summary else 5))
    return style.whole(strips)


def _rating_label(rating: Rating) -> str:
    return "not rated" if rating.mean is None else f"{rating.mean:.2f}{rating.stars}"


def edits(job: Job, footer: str) -> Figure:
    shown = listings(job, "edited")
    strips = style.panels(
        [f"{each.heading}: edits per sentence" for each in shown],
        [style.bars_height(max(len(each.systems), 3)) for each in shown],
        footer,
    )
    for strip, listing in zip(strips, shown, strict=True):
        [axes] = style.rows(strip, [label(system) for system in listing.systems], 1)
        counts = [listing.edits(job, system) for system in listing.systems]
        ends = [0.0] * len(counts)
        for key, (name, colour) in _OPERATIONS.items():
            values = [mean(by_seed, key) for by_seed in counts]
            axes.barh(range(len(values)), values, style.BAR, ends, color=colour, label=name)
            ends = [end + value for end, value in zip(ends, values, strict=True)]
        axes.set_xlim(0, 1.03 * max(ends) or 1)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return style.whole(strips)


def sweep(job: Job, footer: str) -> Figure:
    shown = sweeps(job)
    criterion = titles(shown[0].metrics)[shown[0].criterion]
    footer += f" The star marks the best setting, by {criterion}."
    footer += _whiskers(shown[0].scores.values())
    count = len(shown[0].scores)
    if count > _MOST_ARMS:
        footer += f" These are the best {_MOST_ARMS} of {count}; the table has them all."
    lines = shown[0].best.count(", ") + 1
    strips = style.panels(
        [f"{each.listing.heading}: {each.system}, validation, easse variant" for each in shown],
        [0.5 + (0.08 + 0.13 * lines) * min(count, _MOST_ARMS)] * len(shown),
        footer,
    )
    for strip, each in zip(strips, shown, strict=True):
        _sweep_dots(strip, each)
    return style.whole(strips)


def _sweep_dots(strip: SubFigure, sweep: Sweep) -> None:
    """Dots, since arms differ too little for bars that start at zero."""
    settings = [each for each in sweep.scores if each in sweep.ranking[:_MOST_ARMS]]
    panels = style.rows(strip, [each.replace(", ", "\n") for each in settings], len(sweep.metrics))
    for axes, metric in zip(panels, sweep.metrics, strict=True):
        for place, setting in enumerate(settings):
            mark, colour, size = (
                ("*", style.RED, 10) if setting == sweep.best else ("o", style.BLUE, 4)
            )
            scores = sweep.scores[setting]
            value, spread = mean(scores, metric), deviation(scores, metric)
            axes.errorbar(value, place, xerr=spread, fmt=mark, color=colour, markersize=size)
        axes.hlines(
            range(len(settings)), 0, 1, "0.9", transform=axes.get_yaxis_transform(), zorder=0
        )
        axes.set_title(_title(metric, sweep.metrics[metric]))
        axes.margins(x=0.15)
        axes.locator_params(axis="x", nbins=3)


def _whiskers(systems: Iterable[BySeed]) -> str:
    several = any(len(by_seed) > 1 for by_seed in systems)
    return " Whiskers show the standard deviation over seeds." if several else ""
