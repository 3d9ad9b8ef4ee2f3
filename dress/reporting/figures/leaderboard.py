"""SARI against meaning, for every system on the leaderboard."""

from matplotlib.figure import Figure

from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.leaderboard import MEANING, rankings

_KINDS = {"trained": style.SKY, "released": style.ORANGE, "yours": style.GREEN}
_LINE = 0.135  # inches, in the key


def draw(job: Job, footer: str) -> Figure:
    """Points carry their rank, since their names would cover each other."""
    shown = rankings(job)
    figure, strips = style.panels(
        [f"{listing.heading}: SARI against meaning" for listing, _ in shown],
        [max(3.0, 0.4 + _LINE * len(ranking)) for _, ranking in shown],
        f"{footer} Whiskers bound a 95% interval of SARI. Blue is ours, and green yours. {MEANING}",
    )
    for strip, (_, ranking) in zip(strips, shown, strict=True):
        axes, key = strip.subplots(1, 2, width_ratios=[3, 1])
        axes.set(xlabel="Meaning", ylabel="SARI")
        key.set(xlim=(-0.05, 1), ylim=(max(len(ranking), 20) + 0.5, 0.5))
        key.set_axis_off()
        for rank, row in enumerate(ranking, 1):
            point = row.scores["meaning"], row.scores["sari"]
            axes.vlines(point[0], *row.interval, color="0.7", linewidth=0.8)
            colour = _KINDS.get(row.system.kind, "0.8")
            for panel, place in ((axes, point), (key, (0, rank))):
                panel.plot(*place, "o", color=colour, markersize=9, mec="white", mew=0.5)
                panel.text(*place, str(rank), size=5.5, ha="center", va="center_baseline")
            key.text(0.08, rank, style.shown(row.system.name, 28, lines=1), size=7, va="center")
    return figure
