"""The `anonymize` stage: each prepared split with its entities as placeholders."""

import json
import logging
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from dress.data.datasets import TestSet
from dress.data.entities import Anonymized, anonymize_pairs, recover_entities
from dress.data.sentences import iter_pairs, iter_sentences
from dress.data.taggers.interface import load_tagger
from dress.data.taggers.rules import RuleTagger
from dress.extensions import Tagger, ours
from dress.progress import progress
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages.planning.planner import Planner
from dress.text.writing import write_lines, write_text

Texts = Iterator[tuple[list[str], ...]]  # each source with its target
Pair = tuple[Anonymized, list[str]]

_SIDES = ("source", "target")
_PAIRS_AT_ONCE = 2000

log = logging.getLogger(__name__)


def plan(planner: Planner, test_set: TestSet | None = None) -> Recipe:
    """The dataset's own test set comes with train/ and valid/."""
    test_set = test_set or planner.dataset.test_sets[0]
    needs = plan_tagger(planner)
    if test_set.released_anonymized:
        released = {"tagger": "released", **_plan_types(planner)}
        needs = StageInputs({"tagger": released}, test_set.released_anonymized)
    needs |= StageInputs(inputs={"prepared": test_set.prepared})
    return planner.add("anonymize", test_set.name, *needs)


def plan_tagger(planner: Planner) -> StageInputs:
    settings, dataset = planner.settings.anonymize, planner.dataset
    name = settings.tagger
    if name == "auto":
        name = "stanza" if dataset.from_paper else "rules"
        if settings.model and name == "rules":
            planner.note(
                f"{dataset.title} is tagged by rules, which ignore anonymize.model. "
                "To use that model, set anonymize.tagger to stanza or huggingface."
            )
    if settings.released and not dataset.test_sets[0].released_anonymized:
        planner.note(f"{dataset.title} has no released anonymisation, so it is tagged by: {name}.")
    options = {"language": settings.language} if name == "stanza" else {}
    tagger = ours("tagger", name, **options) if options else planner.extension("tagger", name)
    stored = {"tagger": name, **options, **_plan_types(planner)}
    return StageInputs({"tagger": stored}) | planner.ask(tagger)


def _plan_types(planner: Planner) -> dict[str, bool]:
    wanted = planner.settings.anonymize.misc
    return {} if (planner.dataset.misc if wanted is None else wanted) else {"misc": False}


def plan_text(planner: Planner) -> Recipe:
    """The dataset as its policy reads it: with placeholders, or with real names."""
    return plan(planner) if planner.traits.anonymizes else planner.dataset.prepared


def run(job: Job) -> None:
    settings, tagger = job.settings["tagger"], None
    if settings["tagger"] != "released":
        tagger = load_tagger(settings, job.inputs, job.device, job.extensions)
    for split in ("train", "valid", "test"):
        folder = job.inputs["prepared"] / split
        if folder.is_dir():
            texts = iter_pairs(folder)
            pairs = _tag(texts, job, split, tagger) if tagger else _take_released(texts, job, split)
            _write(job.out / split, pairs)


def _tag(texts: Texts, job: Job, split: str, tagger: Tagger) -> Iterator[Pair]:
    """A part at a time. Each is saved, and a later attempt tags only those that are not."""
    parts = iter(lambda: list(islice(texts, _PAIRS_AT_ONCE)), [])
    shown = progress(parts, f"tagging {split}", unit=" pairs", unit_scale=_PAIRS_AT_ONCE)
    for number, part in enumerate(shown):
        saved = job.work / f"checkpoint-{split}-{number:05}.json"
        try:
            yield from [(Anonymized(*pair[0]), pair[1]) for pair in json.loads(saved.read_bytes())]
        except (FileNotFoundError, ValueError):  # the latter if a node's crash has torn it
            sources, targets = map(list, zip(*part, strict=True))
            pairs = anonymize_pairs(sources, targets, tagger, _has_misc(job))
            write_text(saved, json.dumps(pairs))
            yield from pairs


def _has_misc(job: Job) -> bool:
    return job.settings["tagger"].get("misc", True)


def _take_released(texts: Texts, job: Job, split: str) -> Iterator[Pair]:
    released = (iter_sentences(job.inputs[f"{split}.{side}"]) for side in _SIDES)
    misfits = 0
    for (source, target), their_source, their_target in zip(texts, *released, strict=True):
        entities = recover_entities(their_source, source)
        if entities is None:
            misfits += 1
            yield from anonymize_pairs([source], [target], RuleTagger(), _has_misc(job))
        else:
            yield Anonymized(their_source, entities), their_target
    if misfits:
        log.warning(
            "%s: %d released %s sources do not line up with their original; rules tagged those.",
            job.label,
            misfits,
            split,
        )


def _write(folder: Path, pairs: Iterator[Pair]) -> None:
    sources, targets, maps = [], [], []
    is_held_out = folder.name != "train"
    for source, target in pairs:
        sources.append(" ".join(source.tokens))
        targets.append(" ".join(target))
        if is_held_out:
            # The source's entities only: the target's would leak the reference into an output.
            maps.append(json.dumps(source.entities, ensure_ascii=False))
    write_lines(folder / "source.txt", sources)
    write_lines(folder / "target.txt", targets)
    if is_held_out:
        write_lines(folder / "entities.jsonl", maps)
