"""The `bundle` stage: gathers a system's parts into one folder that can be moved."""

import logging
import shutil
from pathlib import Path

from dress.data.sentences import iter_sentences
from dress.inference.bundle import DESCRIPTION, Bundle, Description
from dress.inference.repair import right_copies
from dress.models.device import choose_device
from dress.models.stored import FILES
from dress.provenance.job import Job
from dress.provenance.recipe import MANIFEST
from dress.text.writing import write_json

_OFFSET_SAMPLE = 500

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    model = job.out / "model"
    parts = {"policy": FILES, "lexical": FILES, "vocab": ("source.txt", "target.txt")}
    for part in parts.keys() & job.inputs.keys():
        (model / part).mkdir(parents=True)
        for name in parts[part]:
            shutil.copyfile(job.inputs[part] / name, model / part / name)
    if "tagger" in job.inputs:
        ignored = shutil.ignore_patterns(MANIFEST, ".*")
        shutil.copytree(job.inputs["tagger"], model / "tagger", ignore=ignored)

    description = Description(lexical="lexical" in job.inputs, **job.settings).model_dump()
    write_json(model / DESCRIPTION, description)
    if description["decode"]["unk_offset"] == "auto":
        bundle = Bundle(model, choose_device(job.device, job.threads))
        right = _right_copies_by_offset(bundle, job.inputs["valid"])
        log.info("%s: right copies of rare words at offsets 0 and 1: %s", job.label, right)
        description["decode"]["unk_offset"] = right.index(max(right))
        write_json(model / DESCRIPTION, description)
        write_json(job.out / "offsets.json", {"right_copies": right})


def _right_copies_by_offset(bundle: Bundle, valid: Path) -> list[int]:
    """Attention over a reversed source often trails the output by a word, but not always."""
    sides = iter_sentences(valid / "source.txt"), iter_sentences(valid / "target.txt")
    pairs = [
        (source, reference)
        for source, reference in zip(*sides, strict=True)
        if any(word not in bundle.target for word in source)
    ][:_OFFSET_SAMPLE]
    found = bundle.search([source for source, _ in pairs])
    return [
        sum(
            right_copies(hypothesis, *pair, bundle.target, offset)
            for hypothesis, pair in zip(found, pairs, strict=True)
        )
        for offset in (0, 1)
    ]
