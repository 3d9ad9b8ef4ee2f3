"""The `reinforce` stage: DRESS, from a policy trained by likelihood and the three rewards."""

import logging
from functools import partial

import torch

from dress.config import training
from dress.data.sentences import iter_pairs
from dress.data.vocabulary import Vocabulary, load_vocabularies
from dress.errors import UserError
from dress.models.auto_encoder import AutoEncoder
from dress.models.language_model import LanguageModel
from dress.provenance.job import Job
from dress.rewards.fluency import Fluency
from dress.rewards.pretrained import EmbeddingRelevance, PretrainedFluency
from dress.rewards.relevance import Relevance
from dress.rewards.reward import Reward, WeightedRewards
from dress.rewards.simplicity import Simplicity
from dress.training.examples import Pair, read_pairs, spread
from dress.training.optimizers import Adam, Sgd
from dress.training.policies import load_pretrained_policy, preview
from dress.training.reinforce_task import ReinforceTask
from dress.training.stopping import fixed_length
from dress.training.trainer import Trainer, start

_OPTIMIZERS = {"sgd": Sgd, "adam": Adam}

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    device = start(job)
    settings = training.Reinforce(**job.settings["reinforce"])
    policy, codec = load_pretrained_policy(job, device)
    anchor = load_pretrained_policy(job, device)[0] if settings.drift_penalty else None
    train = read_pairs(job.inputs["data"] / "train", codec)
    if settings.skip_copies:
        train = _without_copies(train, job)
    valid = spread(read_pairs(job.inputs["data"] / "valid", codec), settings.valid_pairs)

    task = ReinforceTask(policy, _load_rewards(job, device), codec, settings, train, valid, anchor)
    optimizer = _OPTIMIZERS[settings.optimizer](task.model.parameters())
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


def _load_rewards(job: Job, device: torch.device) -> WeightedRewards:
    """A reward with weight 0 needs no model, so none was trained or fetched for it."""
    settings = training.Reward(**job.settings["reward"])
    parts: dict[str, tuple[float, Reward]] = {
        "simplicity": (settings.simplicity, Simplicity(settings.beta))
    }
    if settings.relevance:
        parts["relevance"] = settings.relevance, _relevance(job, device)
    if settings.fluency:
        parts["fluency"] = settings.fluency, _fluency(job, device)
    return WeightedRewards(parts)


def _relevance(job: Job, device: torch.device) -> Reward:
    if "relevance_model" in job.inputs:
        return EmbeddingRelevance(job.inputs["relevance_model"], device)
    folder = job.inputs["sae"]
    return Relevance(AutoEncoder.load(folder, device), Vocabulary.load(folder / "vocabulary.txt"))


def _fluency(job: Job, device: torch.device) -> Reward:
    if "fluency_model" in job.inputs:
        return PretrainedFluency(job.inputs["fluency_model"], device)
    _, target = load_vocabularies(job.inputs["vocab"])
    return Fluency(LanguageModel.load(job.inputs["lm"], device), target)
