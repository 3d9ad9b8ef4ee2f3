"""Bar charts of scores, human ratings, edits and a sweep."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dress.evaluation.ratings.summary import ASPECTS
from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.listing import deviation, listings, mean
from dress.reporting.ratings import Rating, studies
from dress.reporting.sweep import sweeps
from dress.reporting.tables.wording import FAULT, METRICS, PAPER, is_faulty, label

_KINDS = {"trained": style.BLUE, "released": style.ORANGE, "yours": style.GREEN}
_TITLES = {**METRICS, "fkgl": "FKGL (lower is simpler)"}
_OPERATIONS = {
    "del": ("deletions", style.BLUE),
    "sub": ("substitutions", style.ORANGE),
    "ins": ("insertions", style.GREEN),
    "shift": ("shifts", style.PURPLE),
}
_WHISKERS = "Whiskers show the standard deviation over seeds."

BySeed = list[dict[str, Any]]


def scores(job: Job, footer: str) -> Figure:
    shown = listings(job)
    all_scores = [[each.scores(job, system) for system in each.systems] for each in shown]
    if any(len(by_seed) > 1 for systems in all_scores for by_seed in systems):
        footer += f" {_WHISKERS}"
    pairs = list(zip(shown, all_scores, strict=True))
    if faulty := [each.title for each, systems in pairs if is_faulty(each, systems[0][0])]:
        footer += f" {', '.join(faulty)}: {FAULT}"
    strips = style.panels(
        [f"{each.heading}: test scores, {each.variant} variant" for each in shown],
        [style.bars_height(len(each.systems)) for each in shown],
        footer,
    )
    for strip, (listing, systems) in zip(strips, pairs, strict=True):
        names = [label(system) for system in listing.systems]
        colours = [_KINDS.get(system.kind, style.GREY) for system in listing.systems]
        for axes, metric in zip(strip.subplots(1, 3, sharey=True), METRICS, strict=True):
            _metric_bars(axes, metric, names, systems, colours)
    return style.whole(strips)


def sweep(job: Job, footer: str) -> Figure:
    shown = sweeps(job)
    if any(len(by_seed) > 1 for by_seed in shown[0].scores.values()):
        footer += f" {_WHISKERS}"
    # Each swept setting has a line of its own in an arm's label.
    lines = next(iter(shown[0].scores)).count(", ") + 1
    strips = style.panels(
        [
            f"{each.listing.heading}: {each.system}, validation scores, easse variant"
            for each in shown
        ],
        [0.5 + (0.08 + 0.13 * lines) * len(each.scores) for each in shown],
        f"{footer} The star marks the best setting, by SARI.",
    )
    for strip, each in zip(strips, shown, strict=True):
        names = [
            "\n".join(style.shown(part, 44, 1) for part in name.split(", ")) for name in each.scores
        ]
        for axes, metric in zip(strip.subplots(1, 3, sharey=True), METRICS, strict=True):
            # Dots, since arms differ too little for bars that start at zero.
            for place, (setting, by_seed) in enumerate(each.scores.items()):
                look = ("*", style.RED, 10) if setting == each.best else ("o", style.BLUE, 4)
                value, spread = mean(by_seed, metric), deviation(by_seed, metric)
                axes.errorbar(value, place, xerr=spread, fmt=look[0], color=look[1], ms=look[2])
            axes.set(title=_TITLES[metric], ylim=(len(names) - 0.5, -0.5))
            axes.set_yticks(range(len(names)), names)
            axes.grid(axis="y", color="0.9")
            axes.margins(x=0.15)
            axes.locator_params(axis="x", nbins=3)
    return style.whole(strips)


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
        names = [labels.get(name, name) for name in study.ratings]
        look = (
            {"color": "white", "edgecolor": style.PURPLE, "hatch": "////"}
            if study.summary is None
            else {"color": style.BLUE}
        )
        for axes, aspect in zip(
            strip.subplots(1, 4, sharex=True, sharey=True), ASPECTS, strict=True
        ):
            cells = [by_aspect[aspect] for by_aspect in study.ratings.values()]
            drawn = style.bars(axes, names, [cell.mean or 0 for cell in cells], **look)
            axes.bar_label(drawn, list(map(_rating_label, cells)), padding=2, size=7)
            axes.set_title(aspect)
            axes.margins(x=0.45)
    return style.whole(strips)


def edits(job: Job, footer: str) -> Figure:
    shown = listings(job, "edited")
    strips = style.panels(
        [f"{each.heading}: edits per sentence" for each in shown],
        [style.bars_height(len(each.systems)) - 0.1 for each in shown],
        footer,
    )
    for strip, listing in zip(strips, shown, strict=True):
        axes = strip.subplots()
        names = [label(system) for system in listing.systems]
        counts = [listing.edits(job, system) for system in listing.systems]
        ends = [0.0] * len(names)
        for key, (name, colour) in _OPERATIONS.items():
            values = [mean(by_seed, key) for by_seed in counts]
            style.bars(axes, names, values, left=ends, color=colour, label=name, edgecolor="white")
            ends = [end + value for end, value in zip(ends, values, strict=True)]
        axes.set_xlim(0, 1.03 * max(ends) or 1)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return style.whole(strips)


def _rating_label(rating: Rating) -> str:
    return "not rated" if rating.mean is None else f"{rating.mean:.2f}{rating.stars}"


def _metric_bars(
    axes: Axes, metric: str, names: list[str], systems: list[BySeed], colours: list[str]
) -> None:
    values = [mean(by_seed, metric) for by_seed in systems]
    spreads = [deviation(by_seed, metric) or 0 for by_seed in systems]
    drawn = style.bars(axes, names, values, color=colours, xerr=spreads if any(spreads) else None)
    axes.bar_label(drawn, fmt="%.2f", padding=2, size=7)
    axes.set_title(_TITLES[metric])
    axes.margins(x=0.3)
