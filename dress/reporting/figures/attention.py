"""Where the decoder looked in the source for each word of one output."""

from matplotlib.figure import Figure

from dress.provenance.job import Job
from dress.reporting.figures import style
from dress.reporting.listing import read_json

_IDEAL_WORDS = 20
_CELL = 0.17  # inches


def draw(job: Job, footer: str) -> Figure:
    sentences = [each for each in read_json(job.inputs["attention"]) if each["output"]]
    if not sentences:
        return style.whole(
            style.panels([job.settings["heading"]], [0.3], f"{footer} Every output is empty.")
        )
    sentence = min(sentences, key=lambda each: abs(len(each["source"]) - _IDEAL_WORDS))
    source, output = (
        [style.shown(word, 18, 1) for word in sentence[side]] for side in ("source", "output")
    )
    cell = min(1.4 * _CELL, (style.WIDTH - 2) / len(source))
    heading = f"{job.settings['heading']}, test sentence {sentence['index']}"
    strips = style.panels([heading], [1.4 + cell * max(len(output), 4)], footer)
    axes = strips[0].subplots()
    image = axes.imshow(
        sentence["weights"], cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="none"
    )
    size = min(8, 8 * cell / _CELL * 1.3)
    axes.set_xticks(
        range(len(source)), source, rotation=60, ha="right", rotation_mode="anchor", size=size
    )
    axes.set_yticks(range(len(output)), output, size=size)
    axes.set(xlabel="source", ylabel="output")
    axes.spines[:].set_visible(True)
    strips[0].colorbar(image, ax=axes, label="attention weight", fraction=0.03)
    return style.whole(strips)
