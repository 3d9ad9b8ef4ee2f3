"""The `select` stage: the pairs that a policy learns from, with their control values."""

import logging
import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from dress.config.controls import SCALES, Values
from dress.config.corpora import Select
from dress.config.extensions import Extension
from dress.data.measuring import Measurer, Tokens, content_words
from dress.data.overlap import fingerprint
from dress.data.sentences import iter_pairs, iter_sentences
from dress.errors import UserError
from dress.metrics.faults import find_faults
from dress.metrics.judged import load_judge, zero_if_too_long
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages.anonymize import plan_text
from dress.stages.planning.planner import Planner
from dress.text.tokens import detokenize
from dress.text.writing import write_json, write_lines

_SIDES = ("source.txt", "target.txt")
_GARBLED = re.compile("[ÃÂ](?![A-Za-z])|â(?![a-z])")  # as UTF-8 looks when it is read as Latin-1

log = logging.getLogger(__name__)


def plan(planner: Planner) -> Recipe:
    """With nothing to leave out or to measure, the text itself serves."""
    select, controls, dataset = planner.settings.select, planner.settings.controls, planner.dataset
    if select == Select() and not controls.enabled:
        return plan_text(planner)
    settings: dict[str, Any] = {"select": select.model_dump(exclude={"judges"})}
    if select.judges:
        settings["select"]["judges"] = select.judges
    if controls.enabled:
        # No key covers the config's code, where the scales stand.
        settings |= {"unset_share": controls.unset_share, "scales": SCALES}
    inputs = {"prepared": dataset.prepared, "data": plan_text(planner)}
    needs = StageInputs(settings, inputs)
    for name in select.judges:
        needs |= planner.ask(planner.extension("judge", name, "select.judges"))
    selected = planner.add("select", dataset.name, *needs)
    planner.publish(f"results/data/{dataset.name}.selection.json", selected.file("report.json"))
    return selected


def run(job: Job) -> None:
    """Pairs are judged by their real words, and passed on as the policy reads them."""
    settings, draw = Select(**job.settings["select"]), random.Random(0)
    train = list(iter_pairs(job.inputs["prepared"] / "train"))
    flaws = [_flaw(*pair, settings, draw) for pair in train]
    for judge in job.using("judge"):
        left = {index: train[index] for index, flaw in enumerate(flaws) if flaw is None}
        for index in _doubted(job, judge, left, settings.judges[judge.name]):
            flaws[index] = judge.name
    kept = [index for index, flaw in enumerate(flaws) if flaw is None]
    report = {"kept": len(kept), "dropped": Counter(filter(None, flaws))}
    log.info("%s: %s", job.label, report)
    if not kept:
        raise UserError(f"The settings under 'select' leave {job.label} no training pairs.")
    write_json(job.out / "report.json", report)

    valid = list(iter_pairs(job.inputs["prepared"] / "valid"))
    measure = Measurer(chain.from_iterable(train)) if "unset_share" in job.settings else None
    for split, pairs, chosen in (("train", train, kept), ("valid", valid, range(len(valid)))):
        for side in _SIDES:
            lines = list(iter_sentences(job.inputs["data"] / split / side))
            write_lines(job.out / split / side, (" ".join(lines[index]) for index in chosen))
        if measure:
            share = job.settings["unset_share"] if split == "train" else 0.0
            values = (_partly_unset(measure(*pairs[index]), share, draw) for index in chosen)
            write_lines(job.out / split / "controls.jsonl", (v.model_dump_json() for v in values))


def _flaw(source: Tokens, target: Tokens, settings: Select, draw: random.Random) -> str | None:
    if fingerprint(" ".join(source)) == fingerprint(" ".join(target)):
        return None if draw.random() < settings.copies else "copy"
    words = set(content_words(target))
    if len(words.intersection(content_words(source))) < settings.min_overlap * len(words):
        return "unrelated"
    if not settings.min_length <= len(target) / len(source) <= (settings.max_length or len(target)):
        return "length"
    if settings.ungarbled and _GARBLED.search(" ".join(target)):
        return "garbled"
    return "fault" if settings.faultless and find_faults(source, target) else None


def _doubted(
    job: Job, judge: Extension, pairs: Mapping[int, Sequence[Tokens]], least: float
) -> list[int]:
    from dress.models.device import choose_device

    loaded = load_judge(judge, job.inputs, choose_device(job.device, job.threads).type)
    sources, targets = ([detokenize(pair[side]) for pair in pairs.values()] for side in (0, 1))
    scores = zero_if_too_long(loaded, sources, targets)
    return [index for index, score in zip(pairs, scores, strict=True) if score < least]


def _partly_unset(values: Values, share: float, draw: random.Random) -> Values:
    """So that a model learns to do without all of its controls, and without each one."""
    if draw.random() < share:
        return Values()
    return values.model_copy(update={name: None for name, _ in values if draw.random() < share})
