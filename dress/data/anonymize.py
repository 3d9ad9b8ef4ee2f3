"""The `anonymize` stage: each prepared split with its entities as placeholders."""

import json
import logging
from pathlib import Path

from dress.data.entities import Anonymized, anonymize_pairs
from dress.data.sentences import iter_sentences
from dress.data.taggers.interface import Tagger
from dress.data.taggers.loading import load_tagger
from dress.data.taggers.released import recover_entities
from dress.data.taggers.rules import RuleTagger
from dress.progress import progress
from dress.provenance.job import Job
from dress.text.writing import write_lines

Pair = tuple[Anonymized, list[str]]

_SIDES = ("source", "target")
_PAIRS_AT_ONCE = 2000

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    settings, tagger = job.settings["tagger"], None
    if settings["tagger"] != "released":
        tagger = load_tagger(settings, job.inputs.get("tagger_model"), job.device)
    for split in ("train", "valid", "test"):
        folder = job.inputs["prepared"] / split
        if folder.is_dir():
            sources, targets = (list(iter_sentences(folder / f"{side}.txt")) for side in _SIDES)
            if tagger:
                pairs = _tag(sources, targets, tagger, split)
            else:
                pairs = _take_released(sources, targets, job, split)
            _write(job.out / split, pairs)


def _tag(
    sources: list[list[str]], targets: list[list[str]], tagger: Tagger, split: str
) -> list[Pair]:
    pairs: list[Pair] = []
    for start in progress(range(0, len(sources), _PAIRS_AT_ONCE), f"tagging {split}"):
        part = slice(start, start + _PAIRS_AT_ONCE)
        pairs += anonymize_pairs(sources[part], targets[part], tagger)
    return pairs


def _take_released(
    sources: list[list[str]], targets: list[list[str]], job: Job, split: str
) -> list[Pair]:
    released = (iter_sentences(job.inputs[f"{split}.{side}"]) for side in _SIDES)
    pairs, misfits = [], 0
    for source, target, their_source, their_target in zip(sources, targets, *released, strict=True):
        entities = recover_entities(their_source, source)
        if entities is None:
            misfits += 1
            pairs += anonymize_pairs([source], [target], RuleTagger())
        else:
            pairs.append((Anonymized(their_source, entities), their_target))
    if misfits:
        log.warning(
            "%s: %d released %s sources do not line up with their original; rules tagged those.",
            job.label,
            misfits,
            split,
        )
    return pairs


def _write(folder: Path, pairs: list[Pair]) -> None:
    write_lines(folder / "source.txt", (" ".join(source.tokens) for source, _ in pairs))
    write_lines(folder / "target.txt", (" ".join(target) for _, target in pairs))
    if folder.name != "train":
        # The source's entities only: the target's would leak the reference into an output.
        maps = (json.dumps(source.entities, ensure_ascii=False) for source, _ in pairs)
        write_lines(folder / "entities.jsonl", maps)
