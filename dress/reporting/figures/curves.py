"""How each training went, epoch by epoch, and where the trained decoder looks."""

import json
import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter, MaxNLocator

from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.listing import read_json
from dress.text.reading import read_lines

_MODELS = {
    "pretrain": "Encoder-decoder",
    "sae": "Auto-encoder",
    "lm": "Language model",
    "lexical": "Lexical model",
}
_REWARDS = {name: name.capitalize() for name in ("reward", "simplicity", "relevance", "fluency")}
_OUTPUTS = {"length": "Output length", "copies": "Share of exact copies"}
_TRAIN = {"color": style.ORANGE, "linestyle": "--", "marker": "s", "label": "training"}
_VALID = {"color": style.BLUE, "marker": "o", "label": "validation"}
_IDEAL_WORDS = 20  # of the sentence whose attention is shown
_CELL = 0.17  # inches

Log = list[dict[str, Any]]


def training(job: Job, footer: str) -> Figure:
    datasets = job.settings["trainings"]
    headings = [f"{dataset['heading']}: training by likelihood" for dataset in datasets]
    footer += " Each seed is one line. Epoch 0 is before training."
    figure, strips = style.panels(headings, [3.0] * len(datasets), footer)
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
    return figure


def reward(job: Job, footer: str) -> Figure:
    datasets = [dataset for dataset in job.settings["trainings"] if "reinforce" in dataset["logs"]]
    yours = {name: name for name in job.settings["model"]["rewards"] if name not in _REWARDS}
    parts = _REWARDS | yours | _OUTPUTS
    rows = math.ceil(len(parts) / 3)
    headings = [f"{dataset['heading']}: reinforcement learning" for dataset in datasets]
    footer += (
        " Each seed is one line. Epoch 0 is the pretrained model. Training outputs are sampled, "
        "after any prefix of the reference that the curriculum gives."
    )
    figure, strips = style.panels(headings, [1.65 * rows] * len(datasets), footer)
    for strip, dataset in zip(strips, datasets, strict=True):
        logs = _logs(job, dataset, "reinforce")
        grid: list[Axes] = []
        for place, (part, title) in enumerate(parts.items(), 1):
            grid.append(axes := strip.add_subplot(rows, 3, place, sharex=grid[0] if grid else None))
            _plot(axes, logs, f"train_{part}", _TRAIN)
            _plot(axes, logs, f"valid_{part}", _VALID)
            axes.set_title(title)
            if not axes.lines:
                axes.text(0.5, 0.5, "weight 0", ha="center", transform=axes.transAxes)
                axes.set_yticks([])
        for axes in grid[-3:]:
            axes.set_xlabel("epoch")
        lines = {str(line.get_label()): line for line in grid[0].lines}
        grid[0].legend(lines.values(), lines, fontsize=7)
    return figure


def attention(job: Job, footer: str) -> Figure:
    sentences = [each for each in read_json(job.inputs["attention"]) if each["output"]]
    if not sentences:
        return style.panels([job.settings["heading"]], [0.3], f"{footer} Every output is empty.")[0]
    sentence = min(sentences, key=lambda each: abs(len(each["source"]) - _IDEAL_WORDS))
    source, output = (
        [style.shown(x, 18, 1) for x in sentence[key]] for key in ("source", "output")
    )
    cell = min(1.4 * _CELL, (style.WIDTH - 2) / len(source))
    heading = f"{job.settings['heading']}, test sentence {sentence['index']}"
    figure, [strip] = style.panels([heading], [1.4 + cell * max(len(output), 4)], footer)
    axes, size = strip.subplots(), min(8, 8 * cell / _CELL * 1.3)
    look = {"cmap": "Blues", "vmin": 0, "vmax": 1, "aspect": "auto", "interpolation": "none"}
    image = axes.imshow(sentence["weights"], **look)
    slanted = {"rotation": 60, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(len(source)), source, size=size, **slanted)
    axes.set_yticks(range(len(output)), output, size=size)
    axes.set(xlabel="source", ylabel="output")
    axes.spines[:].set_visible(True)
    strip.colorbar(image, ax=axes, label="attention weight", fraction=0.03)
    return figure


def _logs(job: Job, dataset: dict[str, Any], stage: str) -> list[Log]:
    return [list(map(json.loads, read_lines(job.inputs[name]))) for name in dataset["logs"][stage]]


def _plot(axes: Axes, logs: list[Log], key: str, look: dict[str, Any]) -> None:
    for log in logs:
        if points := [(line["epoch"], line[key]) for line in log if line.get(key) is not None]:
            axes.plot(*zip(*points, strict=True), **look)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
