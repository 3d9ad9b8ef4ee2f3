"""Charts of scores, human ratings, edits and a sweep."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dress.evaluation.ratings.summary import ASPECTS
from dress.metrics.base import MetricBase
from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.listing import Listing, System, chosen_metrics, deviation, listings, mean
from dress.reporting.ratings import Rating, studies
from dress.reporting.tables.sweep import criterion, ranking
from dress.reporting.tables.wording import FAULT, PAPER, RUNAWAY, is_faulty, is_runaway, label

_KINDS = {"trained": style.BLUE, "released": style.ORANGE, "yours": style.GREEN}
_PUBLISHED = {"color": "white", "edgecolor": style.PURPLE, "hatch": "////"}
_OPERATIONS = {
    "del": ("deletions", style.BLUE),
    "sub": ("substitutions", style.ORANGE),
    "ins": ("insertions", style.GREEN),
    "shift": ("shifts", style.PURPLE),
}
_MOST_ARMS = 24


def scores(job: Job, footer: str) -> Figure:
    shown, metrics = listings(job), chosen_metrics(job)
    footer += _whiskers(shown)
    if "sari" in metrics and (faulty := [each.title for each in shown if is_faulty(each)]):
        footer += f" {', '.join(faulty)}: {FAULT}"
    if "fkgl" in metrics and any(is_runaway(system) for each in shown for system in each.systems):
        footer += f" {RUNAWAY} Such a value has no bar."
    headings = [f"{each.heading}: test scores, {each.variant} variant" for each in shown]
    heights = [style.bars_height(len(each.systems)) for each in shown]
    figure, strips = style.panels(headings, heights, footer)
    for strip, listing in zip(strips, shown, strict=True):
        panels = style.rows(strip, list(map(label, listing.systems)), len(metrics))
        for axes, name in zip(panels, metrics, strict=True):
            _score_bars(axes, name, metrics[name], listing.systems)
    return figure


def _score_bars(axes: Axes, name: str, metric: MetricBase, systems: list[System]) -> None:
    drawn = [[{name: 0}] if name == "fkgl" and is_runaway(x) else x.scores for x in systems]
    spreads = [deviation(by_seed, name) or 0 for by_seed in drawn]
    style.labelled_bars(
        axes,
        _title(name, metric),
        [mean(by_seed, name) for by_seed in drawn],
        [f"{mean(system.scores, name):.{metric.decimals}f}" for system in systems],
        color=[_KINDS.get(system.kind, style.GREY) for system in systems],
        xerr=spreads if any(spreads) else None,
    )


def ratings(job: Job, footer: str) -> Figure:
    shown = studies(job)
    if against := " or ".join(dict.fromkeys(study.against for study in shown if study.against)):
        footer += f" * is p < 0.05 and ** is p < 0.01 in a t-test against {against}."
    published = f"published means, from Table 2 of {PAPER}"
    kinds = [published if each.is_printed else each.others or "mean ratings" for each in shown]
    headings = [f"{each.listing.heading}: {kind}" for each, kind in zip(shown, kinds, strict=True)]
    heights = [style.bars_height(len(each.ratings)) for each in shown]
    figure, strips = style.panels(headings, heights, footer)
    for strip, study in zip(strips, shown, strict=True):
        labels = {system.name: label(system) for system in study.listing.systems}
        panels = style.rows(strip, [labels.get(name, name) for name in study.ratings], len(ASPECTS))
        top = study.summary.scale[1] if study.summary else 100 if study.others else 5
        look = _PUBLISHED if study.is_printed else {"color": style.BLUE}
        for axes, aspect in zip(panels, ASPECTS, strict=True):
            cells = [by_aspect[aspect] for by_aspect in study.ratings.values()]
            values = [cell.mean or 0 for cell in cells]
            style.labelled_bars(axes, aspect, values, list(map(_rating_label, cells)), **look)
            axes.set_xlim(0, 1.35 * top)
    return figure


def _rating_label(rating: Rating) -> str:
    return "not rated" if rating.mean is None else f"{rating.mean:.2f}{rating.stars}"


def edits(job: Job, footer: str) -> Figure:
    shown = listings(job, "edited")
    headings = [f"{each.heading}: edits per sentence" for each in shown]
    heights = [style.bars_height(max(len(each.systems), 3)) for each in shown]
    figure, strips = style.panels(headings, heights, footer)
    for strip, listing in zip(strips, shown, strict=True):
        [axes] = style.rows(strip, [label(system) for system in listing.systems], 1)
        counts = [system.edits for system in listing.systems]
        ends = [0.0] * len(counts)
        for key, (name, colour) in _OPERATIONS.items():
            values = [mean(by_seed, key) for by_seed in counts]
            axes.barh(range(len(values)), values, style.BAR, ends, color=colour, label=name)
            ends = [end + value for end, value in zip(ends, values, strict=True)]
        axes.set_xlim(0, 1.03 * max(ends) or 1)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def sweep(job: Job, footer: str) -> Figure:
    shown, metrics = listings(job, "sweeps"), chosen_metrics(job)
    by = metrics[criterion(metrics)].title or criterion(metrics)
    footer += f" The star marks the best setting, by {by}.{_whiskers(shown)}"
    count, lines = len(shown[0].systems), shown[0].systems[0].setting.count(", ") + 1
    if count > _MOST_ARMS:
        footer += f" These are the best {_MOST_ARMS} of {count}; the table has them all."
    headings = [f"{x.heading}: {x.systems[0].name}, validation, easse variant" for x in shown]
    height = 0.5 + (0.08 + 0.13 * lines) * min(count, _MOST_ARMS)
    figure, strips = style.panels(headings, [height] * len(shown), footer)
    for strip, listing in zip(strips, shown, strict=True):
        best = ranking(listing, metrics)[:_MOST_ARMS]
        arms = [arm for arm in listing.systems if arm in best]
        panels = style.rows(strip, [arm.setting.replace(", ", "\n") for arm in arms], len(metrics))
        for axes, name in zip(panels, metrics, strict=True):
            _sweep_dots(axes, name, arms, best[0])
            axes.set_title(_title(name, metrics[name]))
    return figure


def _sweep_dots(axes: Axes, name: str, arms: list[System], best: System) -> None:
    """Dots, since arms differ too little for bars that start at zero."""
    for place, arm in enumerate(arms):
        mark, colour, size = ("*", style.RED, 10) if arm is best else ("o", style.BLUE, 4)
        value, spread = mean(arm.scores, name), deviation(arm.scores, name)
        axes.errorbar(value, place, xerr=spread, fmt=mark, color=colour, markersize=size)
    axes.hlines(range(len(arms)), 0, 1, "0.9", transform=axes.get_yaxis_transform(), zorder=0)
    axes.margins(x=0.15)
    axes.locator_params(axis="x", nbins=3)


def _title(name: str, metric: MetricBase) -> str:
    hint = f" (lower is {'simpler' if name == 'fkgl' else 'better'})"
    return style.shown((metric.title or name) + ("" if metric.higher_is_better else hint), 24)


def _whiskers(shown: list[Listing]) -> str:
    several = any(len(system.seeds) > 1 for each in shown for system in each.systems)
    return " Whiskers show the standard deviation over seeds." if several else ""
