"""Figures that need no peer: a large matrix product, and what a REINFORCE step costs."""

from pathlib import Path

import torch

from benchmarks.speed.clock import seconds
from benchmarks.speed.ours import Contender
from benchmarks.speed.workload import Workload
from dress.config import training
from dress.data.vocabulary import EOS, Vocabulary, Words, load_vocabularies
from dress.extensions import Reward
from dress.models.auto_encoder import AutoEncoder
from dress.models.language_model import LanguageModel
from dress.models.products import product
from dress.rewards.fluency import Fluency
from dress.rewards.relevance import Relevance
from dress.rewards.reward import WeightedRewards
from dress.rewards.simplicity import Simplicity
from dress.training.examples import Pair, chunks
from dress.training.optimizers import Sgd
from dress.training.policy_gradient import ReinforceTask


def peak_flops(device: torch.device) -> float:
    side = 8192 if device.type == "cuda" else 2048
    matrix = torch.randn(side, side, device=device)
    ways = [lambda: matrix @ matrix, torch.no_grad()(lambda: product(matrix, matrix))]
    return 2 * side**3 / min(seconds(way, device) for way in ways * 4)


def reinforce_cost(workload: Workload, vocab: Path, device: torch.device) -> float:
    """Time per pair at L = 0 over time per pair by likelihood, each at its own batch size.

    An untrained policy has no sense of length, so EOS is barred and every sample runs to the
    limit, a fifth past its batch's longest reference. A trained one stops sooner.
    """
    batches = workload.train[:8]
    ours = Contender(workload, device, "fp32")
    ours.train(batches[0])
    likelihood = seconds(lambda: list(map(ours.train, batches)), device)

    ours.model.output.bias.data[EOS] = -1e4
    pairs = [Pair(*pair) for batch in batches for pair in batch]
    vocabularies, settings = (
        load_vocabularies(vocab),
        training.Reinforce(prefix_start=0, prefix_end=0),
    )
    rewards = _rewards(*vocabularies, device)
    task = ReinforceTask(ours.model, rewards, Words(*vocabularies), settings, pairs, [])
    optimizer = Sgd(task.model.parameters())

    def reinforce(indices: range) -> None:
        for batch in chunks(indices, settings.batch_size):
            (task.loss(batch, epoch=1)[0] / len(batch)).backward()
            optimizer.step(settings.learning_rate, settings.clip_norm)

    reinforce(range(settings.batch_size))
    return seconds(lambda: reinforce(range(len(pairs))), device) / likelihood


def _rewards(source: Vocabulary, target: Vocabulary, device: torch.device) -> WeightedRewards:
    union = Vocabulary(dict.fromkeys([*source.words, *target.words]))
    auto_encoder = AutoEncoder(len(union), **training.AutoEncoder().sizes).to(device)
    language_model = LanguageModel(len(target), **training.LanguageModel().sizes).to(device)
    parts: dict[str, tuple[float, Reward]] = {
        "simplicity": (1.0, Simplicity(0.1)),
        "relevance": (0.25, Relevance().using(auto_encoder, union)),
        "fluency": (0.5, Fluency().using(language_model, target)),
    }
    return WeightedRewards(parts)
