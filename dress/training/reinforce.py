"""The `reinforce` stage: DRESS, from EncDecA and the three rewards."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor, nn

from dress.config import training
from dress.data.vocabulary import Vocabulary, load_vocabularies
from dress.decoding.greedy import greedy_search, in_batches
from dress.decoding.sampling import sample_episodes
from dress.models.auto_encoder import AutoEncoder
from dress.models.batch import Ids, to_device
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.language_model import LanguageModel
from dress.provenance.job import Job
from dress.rewards.fluency import Fluency
from dress.rewards.relevance import Relevance
from dress.rewards.reward import Reward, Rewrite, WeightedRewards
from dress.rewards.simplicity import Simplicity
from dress.training.examples import Pair, read_pairs, spread
from dress.training.optimizers import Sgd
from dress.training.policy_gradient import Baseline, curriculum, losses, step_limit
from dress.training.stopping import fixed_length
from dress.training.trainer import Totals, Trainer, start


def run(job: Job) -> None:
    device = start(job)
    settings = training.Reinforce(**job.settings["reinforce"])
    vocabularies = load_vocabularies(job.inputs["vocab"])
    train = read_pairs(job.inputs["data"] / "train", *vocabularies)
    valid = spread(read_pairs(job.inputs["data"] / "valid", *vocabularies), settings.valid_pairs)

    policy = EncoderDecoder.load(job.inputs["pretrain"], device)
    rewards = _load_rewards(job, vocabularies[1], device)
    prefixes = curriculum(settings)
    task = ReinforceTask(policy, rewards, vocabularies, prefixes, train, valid)
    optimizer = Sgd(task.model.parameters())
    Trainer(job, task, settings, optimizer, fixed_length(len(prefixes))).run()
    policy.save(job.out)


def _load_rewards(job: Job, target: Vocabulary, device: torch.device) -> WeightedRewards:
    """A reward with weight 0 needs no model, so none was trained for it."""
    settings = training.Reward(**job.settings["reward"])
    parts: dict[str, tuple[float, Reward]] = {
        "simplicity": (settings.simplicity, Simplicity(settings.beta))
    }
    if settings.relevance:
        folder = job.inputs["sae"]
        vocabulary = Vocabulary.load(folder / "vocabulary.txt")
        relevance = Relevance(AutoEncoder.load(folder, device), vocabulary)
        parts["relevance"] = settings.relevance, relevance
    if settings.fluency:
        fluency = Fluency(LanguageModel.load(job.inputs["lm"], device), target)
        parts["fluency"] = settings.fluency, fluency
    return WeightedRewards(parts)


class ReinforceTask:
    name = "reinforce"

    def __init__(
        self,
        policy: EncoderDecoder,
        rewards: WeightedRewards,
        vocabularies: tuple[Vocabulary, Vocabulary],
        prefixes: Sequence[int],
        train: Sequence[Pair],
        valid: Sequence[Pair],
    ) -> None:
        self.policy, self.rewards, self.vocabularies = policy, rewards, vocabularies
        self.prefixes, self.train, self.valid = prefixes, train, valid
        self.baseline = Baseline(policy.sizes["hidden_size"]).to(policy.device)
        # The rewards' models stay outside, so that train() cannot switch their dropout on.
        self.model: nn.Module = nn.ModuleDict({"policy": policy, "baseline": self.baseline})
        self.lengths: Sequence[int] = [len(pair.target) for pair in train]

    def loss(self, batch: Sequence[int], epoch: int) -> tuple[Tensor, Totals]:
        pairs = [self.train[index] for index in batch]
        sources, references = zip(*pairs, strict=True)
        prefix, limit = self.prefixes[epoch - 1], step_limit(references)
        episodes = sample_episodes(self.policy, sources, references, prefix, limit)

        rewards, totals = torch.zeros(len(pairs)), Totals()
        if explored := [row for row, drew in enumerate(episodes.explored) if drew]:
            outputs = [episodes.outputs[row] for row in explored]
            measures = self._measure([pairs[row] for row in explored], outputs)
            rewards[explored] = measures["reward"]
            totals = {name: (values.sum(), len(values)) for name, values in measures.items()}

        parts = losses(self.policy, self.baseline, episodes, to_device(rewards, self.policy.device))
        loss = parts.policy + parts.baseline
        return loss, {"loss": (loss.detach(), len(episodes.words)), **totals}

    def validate(self, epoch: int) -> dict[str, float]:
        """Of greedy outputs with no prefix, as the model will be used."""
        sources = [pair.source for pair in self.valid]
        found = in_batches(partial(greedy_search, self.policy), sources)
        measures = self._measure(self.valid, [hypothesis.words for hypothesis in found])
        means = {f"valid_{name}": float(values.mean()) for name, values in measures.items()}
        return {"prefix": self.prefixes[max(epoch - 1, 0)], **means}

    def _measure(self, pairs: Sequence[Pair], outputs: Sequence[Ids]) -> dict[str, Tensor]:
        """The rewards, and two signs of a policy that only deletes or only copies. All are (B,)."""
        source, target = self.vocabularies
        rewrites = [
            Rewrite(source.decode(pair.source), target.decode(pair.target), target.decode(output))
            for pair, output in zip(pairs, outputs, strict=True)
        ]
        copies = [target.encode(one.source) == target.encode(one.output) for one in rewrites]
        return {
            **self.rewards(rewrites),
            "length": torch.tensor([len(output) for output in outputs], dtype=torch.float),
            "copies": torch.tensor(copies, dtype=torch.float),
        }
