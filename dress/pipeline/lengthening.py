"""More epochs: a training goes on from a shorter one, where that gives the same bytes."""

import json
import logging
import os
from collections.abc import Mapping
from pathlib import Path

from dress.extension_loader import create
from dress.provenance.checksums import hash_value
from dress.provenance.locks import running_jobs
from dress.provenance.manifest import HashedInput
from dress.provenance.recipe import FINISHED, WORK, Recipe
from dress.provenance.reuse import copy_work, has_checkpoint, may_reuse
from dress.stages.planning.keys import TRAININGS
from dress.text.writing import remove, write_json

_LENGTH = "length.json"

log = logging.getLogger(__name__)


def length_setting(recipe: Recipe) -> str:
    return "epochs_per_prefix" if recipe.stage == "reinforce" else "epochs"


def obstacle(training: Recipe) -> str | None:
    """Why its first epochs are not those of a shorter training."""
    schedule = training.settings[training.stage]
    if training.stage == "reinforce":
        has_more = schedule["prefix_start"] - schedule["prefix_step"] >= schedule["prefix_end"]
        return "each step of the curriculum gets longer" if has_more else None
    policies = (each for each in training.extensions if each.kind == "policy")
    if training.stage == "pretrain" and any(create(each).decays for each in policies):
        return "the learning rate falls over all epochs, so the first ones change too"
    return None


def can_go_on(recipe: Recipe) -> bool:
    return recipe.stage in TRAININGS and not obstacle(recipe)


def go_on_from_shorter(recipe: Recipe, inputs: Mapping[str, HashedInput]) -> None:
    """From the longest that is alike in all else, finished or not."""
    schedule = dict(recipe.settings[recipe.stage])
    epochs = schedule.pop(length_setting(recipe))
    checksums = {name: link.sha256 for name, link in inputs.items()}
    rest = hash_value([recipe.settings | {recipe.stage: schedule}, recipe.code, checksums])
    shorter: dict[int, Path] = {}
    for path in (p for top in (WORK, FINISHED) for p in top.glob(f"{recipe.stage}-*/{_LENGTH}")):
        other, is_saved = json.loads(path.read_bytes()), any(path.parent.glob("checkpoint-*"))
        is_alike = other["rest"] == rest and other["epochs"] < epochs
        if is_alike and is_saved and path.parent not in {WORK / name for name in running_jobs()}:
            shorter[other["epochs"]] = path.parent
    if shorter and may_reuse(recipe) and not has_checkpoint(recipe.name):
        log.info("%s (%s): going on from %s.", recipe.stage, recipe.label, shorter[max(shorter)])
        copy_work(shorter[max(shorter)], WORK / recipe.name)
    write_json(WORK / recipe.name / _LENGTH, {"rest": rest, "epochs": epochs})


def keep_last_state(name: str) -> None:
    """Outside the store: it is several times a model's size, and no result depends on it."""
    checkpoints = sorted((WORK / name).glob("checkpoint-*"))
    if checkpoints and (WORK / name / _LENGTH).exists():
        for path in (*checkpoints[:-1], WORK / name / "preview.txt", FINISHED / name):
            remove(path)
        FINISHED.mkdir(exist_ok=True)
        os.replace(WORK / name, FINISHED / name)
