"""The model: this run's policy, rewarded for what it writes."""

from itertools import pairwise
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.figures.style import BLUE, GREEN, GREY, INK, ORANGE, RED, SKY, arrow, box

_STATE = (0.42, 0.32)
_ENCODER, _DECODER = (0.55, 1.2, 1.85, 2.5), (3.4, 4.05, 4.7)
_ROW = 3.35  # of the LSTM states
_REWARDS = {  # the letter, the method and what it reads
    "simplicity": ("S", "SARI and reverse SARI", r"$X$, $\hat{Y}$, reference $Y$"),
    "relevance": ("R", "auto-encoder cosine", r"$X$, $\hat{Y}$"),
    "fluency": ("F", "language model", r"$\hat{Y}$"),
}
_YOURS = ("your own", r"$X$, $\hat{Y}$, $Y$")
_BASELINES = {
    "learned": "from $h^T_t$, $c_t$",
    "greedy": "greedy output",
    "samples": "other samples",
}


def draw(job: Job, footer: str) -> Figure:
    model = job.settings["model"]
    figure, axes = style.canvas(4.6)
    with rc_context({"text.parse_math": True}):
        box(axes, (2.65, 3.5), (5.1, 2.0), "0.85")
        if model["is_the_papers"]:
            _encoder_decoder(axes)
        else:
            _other_policy(axes, model)
        _rewards(axes, model)
        _update(axes, model)
    return figure


def _other_policy(axes: Axes, model: dict[str, Any]) -> None:
    origin = "a pretrained model" if model["pretrained"] else "your own network"
    axes.text(0.2, 4.33, f"Policy: {origin}", size=9.5)
    name = style.shown(model["policy"], 20)
    box(axes, (2.65, _ROW), (1.8, 0.9), BLUE, name, fontsize=9.5, parse_math=False)
    axes.text(0.7, _ROW, "complex\nsentence $X$", ha="center", va="center")
    axes.text(4.6, _ROW, "sampled\noutput $\\hat{Y}$", ha="center", va="center")
    for left in (1.2, 3.55):
        arrow(axes, (left, _ROW), (left + 0.55, _ROW))


def _encoder_decoder(axes: Axes) -> None:
    axes.text(0.2, 4.33, "Policy: encoder-decoder with attention", size=9.5)
    for number, x in enumerate(_ENCODER, 1):
        box(axes, (x, _ROW), _STATE, SKY, f"$h^S_{number}$")
        axes.text(x, 2.85, f"$x_{number}$", ha="center", va="center")
        arrow(axes, (x, 2.95), (x, _ROW - 0.16))
        arrow(axes, (x, _ROW + 0.16), (1.1 + 0.28 * (x - 0.02), 3.86))
    for number, x in enumerate(_DECODER, 1):
        box(axes, (x, _ROW), _STATE, BLUE, f"$h^T_{number}$")
        axes.text(x, 2.85, rf"$\hat{{y}}_{number}$", ha="center", va="center")
        arrow(axes, (x, _ROW - 0.16), (x, 2.95))
        arrow(axes, (x, 4.0), (x, _ROW + 0.16))
    states = _ENCODER + _DECODER
    for left, right in pairwise(states):
        arrow(axes, (left + 0.21, _ROW), (right - 0.21, _ROW))
    for left, right in pairwise(_DECODER):
        arrow(axes, (left + 0.1, 2.9), (right - 0.19, _ROW - 0.16), linestyle=":")
    box(axes, (1.52, 4.0), (1.3, 0.28), SKY, r"attention $\alpha_{ti}$")
    arrow(axes, (2.17, 4.0), (_DECODER[-1], 4.0), arrowstyle="-")
    axes.text(2.8, 4.06, "context $c_t$", ha="center")
    axes.text(1.52, 2.6, "complex sentence $X$", ha="center")
    axes.text(4.05, 2.6, r"sampled output $\hat{Y}$", ha="center")


def _rewards(axes: Axes, model: dict[str, Any]) -> None:
    step = 5.25 / len(model["rewards"])
    scale, terms = min(1, step / 1.6), []
    arrow(axes, (2.95, 2.5), (2.95, 2.25), arrowstyle="-")
    for place, name in enumerate(model["rewards"]):
        x = 0.325 + step * (place + 0.5)
        letter, method, inputs = _REWARDS.get(name, (f"({place + 1})", *_YOURS))
        method = "pretrained model" if name in model["by_pretrained"] else method
        title = style.shown(name.capitalize() if name in _REWARDS else name, 16, 1)
        arrow(axes, (2.95, 2.25), (x, 2.25), (x, 1.95))
        look = {"linespacing": 1.6, "fontsize": 8 * scale}
        box(axes, (x, 1.58), (1.55 * scale, 0.74), GREEN, f"\n{method}\n{inputs}", **look)
        axes.text(x, 1.79, f"{title} $r^{{{letter}}}$", ha="center", va="center", size=9.5 * scale)
        arrow(axes, (x, 1.21), (x, 0.7))
        axes.text(x + 0.06, 0.92, rf"$\lambda^{{{letter}}}$", color=INK)
        terms.append(rf"\lambda^{{{letter}}} r^{{{letter}}}")
    box(axes, (2.95, 0.5), (5.05, 0.4), ORANGE, f"Reward  $r = {' + '.join(terms)}$")


def _update(axes: Axes, model: dict[str, Any]) -> None:
    is_from_states = model["baseline"] == "learned" and not model["is_the_papers"]
    baseline = "from its states" if is_from_states else _BASELINES[model["baseline"]]
    box(axes, (6.3, 2.3), (1.2, 0.9), RED, "\nweighs each step\nby $r - b_t$", linespacing=1.6)
    axes.text(6.3, 2.52, "REINFORCE", ha="center", va="center", size=9.5)
    box(axes, (6.1, 3.35), (1.05, 0.45), GREY, f"baseline $b_t$\n{baseline}")
    arrow(axes, (5.2, 3.35), (5.575, 3.35))
    arrow(axes, (6.1, 3.125), (6.1, 2.75))
    arrow(axes, (5.475, 0.5), (6.3, 0.5), (6.3, 1.85))
    arrow(axes, (6.78, 2.75), (6.78, 4.1), (5.2, 4.1), color=RED, linewidth=1.4)
    axes.text(6.0, 4.17, "update the policy", ha="center")
