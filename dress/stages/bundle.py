"""The `bundle` stage: gathers a system's parts into one folder that can be moved."""

import json
import logging
import shutil
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save

from dress.data.fetching import ORIGIN
from dress.data.sentences import iter_pairs
from dress.inference.bundle import Bundle
from dress.inference.description import DESCRIPTION, Description
from dress.inference.repair import right_copies
from dress.models.device import choose_device
from dress.models.stored import FILES
from dress.provenance.job import Job
from dress.provenance.recipe import MANIFEST
from dress.text.writing import write_bytes, write_json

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
        _copy_model(job.inputs["tagger"], model / "tagger")

    fields = {**job.settings, "lexical": "lexical" in job.inputs}
    if "controls" in job.inputs:
        fields["controls"] = json.loads(job.inputs["controls"].read_bytes())["chosen"]
    if "base" in job.inputs:
        fields |= {"base": _link_base(job.inputs["base"], model), "tuned": "policy" in job.inputs}
        if "policy" in job.inputs:
            _halve_adapter(model / "policy")
    description = Description(**fields).model_dump()
    write_json(model / DESCRIPTION, description)
    if "vocab" in job.inputs and description["decode"]["unk_offset"] == "auto":
        bundle = Bundle(model, choose_device(job.device, job.threads))
        right = _right_copies_by_offset(bundle, job.inputs["valid"])
        log.info("%s: right copies of rare words at offsets 0 and 1: %s", job.label, right)
        description["decode"]["unk_offset"] = right.index(max(right))
        write_json(model / DESCRIPTION, description)
        write_json(job.out / "offsets.json", {"right_copies": right})


def _copy_model(folder: Path, destination: Path) -> None:
    shutil.copytree(folder, destination, ignore=shutil.ignore_patterns(MANIFEST, ".*"))


def _link_base(base: Path, model: Path) -> dict[str, Any]:
    """A model from Hugging Face is named, and any other is copied."""
    if (base / ORIGIN).exists():
        return json.loads((base / ORIGIN).read_bytes())
    _copy_model(base, model / "base")
    return {}


def _halve_adapter(policy: Path) -> None:
    """In 16 bits an adapter is small enough to pass around. All scores are of this copy."""
    if json.loads((policy / "model.json").read_bytes())["sizes"]["lora_rank"]:
        weights = load_file(policy / "model.safetensors")
        halved = {name: weight.half() for name, weight in weights.items()}
        write_bytes(policy / "model.safetensors", save(halved))


def _right_copies_by_offset(bundle: Bundle, valid: Path) -> list[int]:
    """Attention over a reversed source often trails the output by a word, but not always."""
    pairs = [
        (source, reference)
        for source, reference in iter_pairs(valid)
        if any(word not in bundle.target for word in source)
    ][:_OFFSET_SAMPLE]
    found = bundle.search([source for source, _ in pairs], bundle.description.controls)
    return [
        sum(
            right_copies(hypothesis, *pair, bundle.target, offset)
            for hypothesis, pair in zip(found, pairs, strict=True)
        )
        for offset in (0, 1)
    ]
