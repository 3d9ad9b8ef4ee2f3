"""The `decode` stage: one system's output for one held-out split."""

from collections import Counter
from typing import Any

from dress.data.entities import Anonymized
from dress.data.forms import read_scoring, spell
from dress.data.sentences import iter_sentences, read_entities
from dress.decoding.greedy import Hypothesis
from dress.inference.bundle import Bundle
from dress.models.device import choose_device
from dress.models.encoder_decoder import in_reading_order
from dress.provenance.job import Job
from dress.text.writing import write_json, write_lines

_ATTENTION_MAPS = 3
_READABLE_LENGTH = 18  # the sentences nearest to this length get an attention map


def run(job: Job) -> None:
    bundle = Bundle(job.inputs["model"], choose_device(job.device, job.threads))
    sentences = list(iter_sentences(job.inputs["anonymized"] / "source.txt"))
    entities = read_entities(job.inputs["anonymized"])
    found = bundle.search(sentences)

    counts: Counter[str] = Counter()
    outputs = [
        bundle.finish(hypothesis, Anonymized(tokens, names), counts)
        for hypothesis, tokens, names in zip(found, sentences, entities, strict=True)
    ]
    for variant, scoring in read_scoring(job.inputs["split"]).items():
        write_lines(job.out / f"{variant}.txt", (spell(words, scoring.form) for words in outputs))
    write_json(job.out / "repairs.json", dict(sorted(counts.items())))

    def awkwardness(index: int) -> tuple[bool, int]:
        return not found[index].words, abs(len(sentences[index]) - _READABLE_LENGTH)

    shown = sorted(range(len(sentences)), key=awkwardness)[:_ATTENTION_MAPS]
    maps = [_attention_map(bundle, index, sentences[index], found[index]) for index in shown]
    write_json(job.out / "attention.json", maps)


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
