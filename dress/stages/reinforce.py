"""The `reinforce` stage: DRESS, from a policy trained by likelihood and the rewards."""

import logging
from functools import partial

from dress.config import training
from dress.config.extensions import Extension
from dress.data.sentences import iter_pairs
from dress.errors import UserError
from dress.extension_loader import blaming, create
from dress.extensions import ours
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages import pretrain, select
from dress.stages.planning.planner import Planner
from dress.training.examples import Pair, read_splits

log = logging.getLogger(__name__)


def plan(planner: Planner) -> Recipe:
    reward, reinforce = planner.settings.reward, planner.settings.reinforce
    unused = {name for name, weight in (reward.model_extra or {}).items() if not weight}
    settings = {
        "reward": reward.model_dump(exclude={"relevance_model", "fluency_model", *unused}),
        "reinforce": reinforce.model_dump(exclude={"seed"}),
        "seed": planner.seed if reinforce.seed is None else reinforce.seed,
    }
    inputs = {"data": select.plan(planner), "pretrain": pretrain.plan(planner)}
    needs = StageInputs(settings, inputs) | planner.ask(planner.policy)
    for name, weight in reward.weights.items():
        if weight or name == "simplicity":  # which needs no model, and is always logged
            needs |= planner.ask(_reward(planner, name))
    return planner.add_training("reinforce", needs)


def _reward(planner: Planner, name: str) -> Extension:
    settings = planner.settings.reward
    if name == "simplicity":
        return ours("reward", name, beta=settings.beta)
    if name in ("relevance", "fluency") and getattr(settings, f"{name}_model"):
        return ours("reward", f"{name}_model").model_copy(update={"name": name})
    return planner.extension("reward", name)


def run(job: Job) -> None:
    from dress.models.precision import set_precision
    from dress.rewards.reward import WeightedRewards, load_reward
    from dress.training.optimizers import Adam, Sgd
    from dress.training.policy_gradient import ReinforceTask
    from dress.training.preview import preview
    from dress.training.stopping import fixed_length
    from dress.training.trainer import Trainer, start

    [kind], device = job.using("policy"), start(job).type
    settings = training.Reinforce(**job.settings["reinforce"])
    restore = partial(create(kind).restore, kind.files(job.inputs), job.inputs["pretrain"], device)
    with blaming(kind):
        policy, codec = restore()
        anchor = restore()[0] if settings.drift_penalty else None
        if anchor:
            set_precision(anchor, job.settings["precision"])
        train, valid = read_splits(job.inputs["data"], codec, settings.valid_pairs)
        if settings.skip_copies:
            train = _without_copies(train, job)
        rewards = {
            each.name: (job.settings["reward"][each.name], load_reward(each, job.inputs, device))
            for each in job.using("reward", "judge")
        }
        task = ReinforceTask(
            policy, WeightedRewards(rewards), codec, settings, train, valid, anchor
        )
        optimizer = {"sgd": Sgd, "adam": Adam}[settings.optimizer](task.model.parameters())
        shown = partial(preview, policy, codec, valid)
        Trainer(job, task, settings, optimizer, fixed_length(len(task.prefixes)), shown).run()
    policy.save(job.out)


def _without_copies(train: list[Pair], job: Job) -> list[Pair]:
    """A copy pays the policy for copying. Words are compared, as the two sides' ids differ."""
    texts = iter_pairs(job.inputs["data"] / "train")
    kept = [pair for pair, (source, target) in zip(train, texts, strict=True) if source != target]
    if not kept:
        raise UserError(f"'reinforce.skip_copies' leaves {job.label} no training pairs.")
    log.info("%s: reinforcing on the %d of %d pairs that differ.", job.label, len(kept), len(train))
    return kept
