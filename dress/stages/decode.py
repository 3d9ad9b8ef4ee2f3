"""The `decode` stage: one system's output for one held-out split."""

from typing import Any

from dress.decoding.greedy import Hypothesis
from dress.inference.bundle import Bundle
from dress.inference.splits import SplitDecoder
from dress.models.encoder_decoder import in_reading_order
from dress.provenance.job import Job
from dress.text.writing import write_json, write_lines

_ATTENTION_MAPS = 3
_READABLE_LENGTH = 18  # the sentences nearest to this length get an attention map


def run(job: Job) -> None:
    decoder = SplitDecoder(job)
    controls = decoder.bundle.description.controls
    for variant, outputs in decoder.outputs(range(len(decoder.texts)), controls).items():
        write_lines(job.out / f"{variant}.txt", outputs)
    if decoder.found and isinstance(decoder.bundle, Bundle):
        write_json(job.out / "repairs.json", dict(sorted(decoder.repairs.items())))
        sentences = [source.tokens for source in decoder.sources]
        maps = _attention_maps(decoder.bundle, sentences, decoder.found)
        write_json(job.out / "attention.json", maps)


def _attention_maps(
    bundle: Bundle, sentences: list[list[str]], found: list[Hypothesis]
) -> list[dict[str, Any]]:
    def awkwardness(index: int) -> tuple[bool, int]:
        return not found[index].words, abs(len(sentences[index]) - _READABLE_LENGTH)

    shown = sorted(range(len(sentences)), key=awkwardness)[:_ATTENTION_MAPS]
    return [_attention_map(bundle, index, sentences[index], found[index]) for index in shown]


def _attention_map(
    bundle: Bundle, index: int, source: list[str], hypothesis: Hypothesis
) -> dict[str, Any]:
    weights = in_reading_order(hypothesis.attention, len(source))
    return {
        "index": index,
        "source": [*source, "</s>"],
        "output": [*bundle.target.decode(hypothesis.words), "</s>"],
        "weights": weights.double().round(decimals=4).tolist(),
    }
