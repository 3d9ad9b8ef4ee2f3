"""The `pretrain` stage: a policy of any kind, by maximum likelihood."""

from functools import partial

from dress.config import training
from dress.extension_loader import blaming, create
from dress.policies.starting import SETTING, locate_start
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages import select
from dress.stages.planning.planner import Planner


def plan(planner: Planner) -> Recipe:
    needs = StageInputs({"pretrain": planner.settings.pretrain}, {"data": select.plan(planner)})
    needs |= planner.ask(planner.policy)
    rate = planner.settings.policy.model_dump(include={"control_rate"}, exclude_defaults=True)
    needs |= StageInputs(rate)
    if start := locate_start(planner):
        needs |= StageInputs(inputs={"start": planner.user_file(str(start / "policy"), SETTING)})
    else:
        needs |= planner.ask(planner.policy, "plan_start")
    return planner.add_training("pretrain", needs)


def run(job: Job) -> None:
    from dress.training.examples import has_controls, read_splits
    from dress.training.likelihood import LikelihoodTask
    from dress.training.optimizers import Adam
    from dress.training.preview import preview
    from dress.training.stopping import decaying, early_stopping
    from dress.training.trainer import Trainer, start

    [policy], data = job.using("policy"), job.inputs["data"]
    kind, device = create(policy), start(job)
    schedule = training.Likelihood(**job.settings["pretrain"])
    with blaming(policy):
        files = policy.files(job.inputs)
        if "start" in job.inputs:
            model, codec = kind.restore(files, job.inputs["start"], device.type)
        else:
            model, codec = kind.create(files, job.settings, has_controls(data / "train"))
        train, valid = read_splits(data, codec, schedule.valid_pairs)
        task = LikelihoodTask(
            "pretrain", model.to(device), model.surprisal, model.length, train, valid
        )
        rule = (decaying if kind.decays else early_stopping)(schedule.epochs, schedule.patience)
        shown = partial(preview, model, codec, valid)
        factors = dict.fromkeys(model.control_weights(), job.settings.get("control_rate", 1.0))
        Trainer(job, task, schedule, Adam(model.parameters(), factors), rule, shown).run()
    model.save(job.out)
