"""The `judge` stage: tunes an entailment model to tell sound rewrites from false ones."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from dress.config.judging import Judge
from dress.data.breaking import Breaker, Example
from dress.data.edits import edited_examples
from dress.data.fetching import ORIGIN
from dress.data.labelled import read_edits, read_labelled, read_sound
from dress.data.overlap import fingerprint
from dress.errors import UserError
from dress.inference.bundles import copy_into_bundle
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages.planning.planner import Planner

Row = TypeVar("Row")

_FILE_LISTS = ("pairs", "labelled", "edits", "held_out")


def plan(planner: Planner) -> Recipe:
    judge, seed = planner.settings.judge, planner.settings.seeds[0]
    inputs = {
        "base": planner.pretrained(judge.model, "judge.model", judge.revision),
        "valid": planner.file(judge.valid or "", "judge.valid"),
    }
    for name in _FILE_LISTS:
        for place, path in enumerate(getattr(judge, name)):
            inputs[f"{name}.{place:03}"] = planner.file(path, f"judge.{name}")
    settings = {
        "judge": judge.model_dump(exclude={"model", "revision", "valid", *_FILE_LISTS}),
        "seed": seed,
        "precision": planner.settings.precision,
    }
    recipe = planner.add("judge", f"seed {seed}", settings, inputs)
    planner.publish("results/models/judge/meaning", recipe.file("model"))
    return recipe


def run(job: Job) -> None:
    from dress.models.entailment import Entailment
    from dress.training.examples import spread
    from dress.training.judging import JudgeTask, decaying_to_the_last
    from dress.training.optimizers import Adam
    from dress.training.trainer import Trainer, start

    device, settings = start(job), Judge(**job.settings["judge"])
    train, valid = read_examples(job, settings)
    base, folder = job.inputs["base"], job.out / "model"
    model = Entailment(base, settings.lora_rank).to(device)
    task = JudgeTask(model, train, spread(valid, settings.valid_pairs))
    rule = decaying_to_the_last(settings.epochs)
    Trainer(job, task, settings, Adam(model.parameters()), rule).run()

    model.shrink(settings.shrink)
    model.sizes["bar"] = task.bar(settings.false_alarms)
    model.half().save(folder)
    if (base / ORIGIN).exists():
        shutil.copyfile(base / ORIGIN, folder / ORIGIN)
    else:
        copy_into_bundle(base, folder / "base")


def read_examples(job: Job, settings: Judge) -> tuple[list[Example], list[Example]]:
    """No source of `valid` or `held_out` is trained on, with whatever output."""

    def rows(setting: str, read: Callable[[Path], list[Row]]) -> list[Row]:
        files = (path for name, path in sorted(job.inputs.items()) if name.startswith(setting))
        return [row for path in files for row in read(path)]

    valid, seed = rows("valid", read_labelled), job.settings["seed"]
    held_out = {fingerprint(each.source) for each in valid + rows("held_out", read_labelled)}
    train = [*rows("labelled", read_labelled), *edited_examples(rows("edits", read_edits), seed)]
    train = [example for example in train if fingerprint(example.source) not in held_out]
    if pairs := [
        pair for pair in rows("pairs", read_sound) if fingerprint(pair[0]) not in held_out
    ]:
        train += Breaker(pairs, seed).examples(settings.by_rule)
    for examples, place in ((valid, "'judge.valid'"), (train, "what 'judge' has to train on")):
        if not {0, 1} <= {example.soundness for example in examples}:
            raise UserError(f"There must be both sound and false outputs in {place}.")
    return train, valid
