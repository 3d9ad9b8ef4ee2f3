"""The `judge` stage: tunes an entailment model to tell sound rewrites from false ones."""

import shutil

from dress.config.judging import Judge
from dress.data.breaking import Breaker, Example
from dress.data.fetching import ORIGIN
from dress.data.labelled import read_labelled, read_sound
from dress.data.overlap import fingerprint
from dress.errors import UserError
from dress.inference.bundles import copy_into_bundle
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe
from dress.stages.planning.planner import Planner


def plan(planner: Planner) -> Recipe:
    judge, seed = planner.settings.judge, planner.settings.seeds[0]
    inputs = {
        "base": planner.pretrained(judge.model, "judge.model", judge.revision),
        "valid": planner.file(judge.valid or "", "judge.valid"),
    }
    for name, paths in (("pairs", judge.pairs), ("labelled", judge.labelled)):
        for place, path in enumerate(paths):
            inputs[f"{name}.{place:03}"] = planner.file(path, f"judge.{name}")
    settings = judge.model_dump(exclude={"model", "revision", "valid", "pairs", "labelled"})
    recipe = planner.add("judge", f"seed {seed}", {"judge": settings, "seed": seed}, inputs)
    planner.publish("results/models/judge/meaning", recipe.file("model"))
    return recipe


def run(job: Job) -> None:
    from dress.models.entailment import Entailment
    from dress.training.examples import spread
    from dress.training.judging import JudgeTask, decaying_to_the_last
    from dress.training.optimizers import Adam
    from dress.training.trainer import Trainer, start

    device, settings = start(job), Judge(**job.settings["judge"])
    train, valid = _examples(job, settings)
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


def _examples(job: Job, settings: Judge) -> tuple[list[Example], list[Example]]:
    """No source of the validation file is trained on, with whatever output."""
    valid = read_labelled(job.inputs["valid"])
    held_out = {fingerprint(example.source) for example in valid}
    files = sorted(job.inputs.items())
    pairs = [row for name, path in files if name.startswith("pairs") for row in read_sound(path)]
    train = [row for name, path in files if name.startswith("label") for row in read_labelled(path)]
    pairs = [pair for pair in pairs if fingerprint(pair[0]) not in held_out]
    train = [example for example in train if fingerprint(example.source) not in held_out]
    if pairs:
        train += Breaker(pairs, job.settings["seed"]).examples(settings.by_rule)
    for examples, place in ((valid, "'judge.valid'"), (train, "what 'judge' has to train on")):
        if not {0, 1} <= {example.soundness for example in examples}:
            raise UserError(f"There must be both sound and false outputs in {place}.")
    return train, valid
