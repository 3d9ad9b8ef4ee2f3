"""How each training went, epoch by epoch, from its log."""

import json
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter, MaxNLocator

from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.text.reading import read_lines

_MODELS = {
    "pretrain": "Encoder-decoder",
    "sae": "Auto-encoder",
    "lm": "Language model",
    "lexical": "Lexical model",
}
_REWARDS = {
    "reward": "Reward",
    "simplicity": "Simplicity",
    "relevance": "Relevance",
    "fluency": "Fluency",
    "length": "Output length",
    "copies": "Share of exact copies",
}
_TRAIN = {"color": style.ORANGE, "linestyle": "--", "marker": "s", "label": "training"}
_VALID = {"color": style.BLUE, "marker": "o", "label": "validation"}

Log = list[dict[str, Any]]


def training(job: Job, footer: str) -> Figure:
    datasets = job.settings["trainings"]
    strips = style.panels(
        [f"{dataset['heading']}: training by likelihood" for dataset in datasets],
        [3.0] * len(datasets),
        f"{footer} Each seed is one line. Epoch 0 is before training.",
    )
    for strip, dataset in zip(strips, datasets, strict=True):
        stages = [stage for stage in _MODELS if stage in dataset["logs"]]
        losses, perplexities = strip.subplots(2, len(stages), sharex="col", squeeze=False)
        for stage, above, below in zip(stages, losses, perplexities, strict=True):
            logs = _logs(job, dataset, stage)
            _plot(above, logs, "train_loss", _TRAIN)
            _plot(below, logs, "valid_perplexity", _VALID)
            above.set_title(_MODELS[stage])
            below.set(xlabel="epoch", yscale="log")
            below.yaxis.set_major_formatter("{x:g}")
            below.yaxis.set_minor_formatter(LogFormatter())
        losses[0].set_ylabel("training loss")
        perplexities[0].set_ylabel("validation perplexity")
    return style.whole(strips)


def reward(job: Job, footer: str) -> Figure:
    datasets = [dataset for dataset in job.settings["trainings"] if "reinforce" in dataset["logs"]]
    strips = style.panels(
        [f"{dataset['heading']}: reinforcement learning" for dataset in datasets],
        [3.3] * len(datasets),
        f"{footer} Each seed is one line. Epoch 0 is the pretrained model. Training outputs are "
        "sampled, after any prefix of the reference that the curriculum gives.",
    )
    for strip, dataset in zip(strips, datasets, strict=True):
        logs = _logs(job, dataset, "reinforce")
        grid = strip.subplots(2, 3, sharex=True)
        for axes, (part, title) in zip(grid.flat, _REWARDS.items(), strict=True):
            _plot(axes, logs, f"train_{part}", _TRAIN)
            _plot(axes, logs, f"valid_{part}", _VALID)
            axes.set_title(title)
            if not axes.lines:
                axes.text(0.5, 0.5, "weight 0", ha="center", transform=axes.transAxes)
                axes.set_yticks([])
        for axes in grid[-1]:
            axes.set_xlabel("epoch")
        lines = {line.get_label(): line for line in grid[0, 0].lines}
        grid[0, 0].legend(lines.values(), lines, fontsize=7)
    return style.whole(strips)


def _logs(job: Job, dataset: dict[str, Any], stage: str) -> list[Log]:
    return [list(map(json.loads, read_lines(job.inputs[name]))) for name in dataset["logs"][stage]]


def _plot(axes: Axes, logs: list[Log], key: str, look: dict[str, Any]) -> None:
    for log in logs:
        if points := [(line["epoch"], line[key]) for line in log if line.get(key) is not None]:
            axes.plot(*zip(*points, strict=True), **look)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
