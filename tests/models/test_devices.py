"""Everything that runs on a GPU gives there what it gives on the CPU."""

from functools import partial

import pytest
import torch
from torch.testing import assert_close

from dress.config.training import Reinforce
from dress.data.vocabulary import Vocabulary, Words
from dress.decoding.greedy import greedy_search
from dress.decoding.mixture import Mixture
from dress.decoding.search import beam_search
from dress.errors import UserError
from dress.models.auto_encoder import AutoEncoder
from dress.models.device import choose_device
from dress.models.language_model import LanguageModel
from dress.models.recurrent import Reader
from dress.models.transformer import Transformer
from dress.rewards.fluency import Fluency
from dress.rewards.relevance import Relevance
from dress.rewards.reward import WeightedRewards
from dress.training.examples import Pair
from dress.training.optimizers import Adam, Sgd
from dress.training.policy_gradient import ReinforceTask
from tests import networks
from tests.networks import WORDS, seeded, sentences
from tests.support import loaded_reward

SOURCES = sentences(6)
PAIRS = list(map(Pair, SOURCES, sentences(6, seed=1)))

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


def one_step(stage, device, optimizer=Adam):
    policy = networks.policy().float().to(device)
    model, surprisal, batch = {
        "pretrain": (policy, type(policy).surprisal, PAIRS),
        "sae": (seeded(AutoEncoder, WORDS), AutoEncoder.surprisal, SOURCES),
        "lm": (seeded(LanguageModel, WORDS), LanguageModel.surprisal, SOURCES),
        "lexical": (networks.lexical(), lambda one, b: one.surprisal(policy, b), PAIRS),
    }[stage]
    loss, _ = surprisal(model.float().to(device).train(), batch)
    loss.backward()
    return loss.detach(), optimizer(model.parameters()).step(0.001, 5.0)


@needs_gpu
@pytest.mark.parametrize("stage", ["pretrain", "sae", "lm", "lexical"])
def test_losses_and_gradient_norms(stage):
    expected = one_step(stage, "cpu")
    assert_close(one_step(stage, "cuda"), expected, check_device=False, rtol=0.01, atol=0)


@pytest.mark.parametrize("stage", ["pretrain", "sae", "lm", "lexical"])
def test_a_step_stays_on_its_device_and_never_reads_from_it(stage, monkeypatch):
    """Meta tensors have no values: mixing them with the host's, or looking at one, is an error."""
    monkeypatch.setattr(Reader, "_read_by_steps", Reader._read_at_once)
    assert all(result.is_meta for result in one_step(stage, "meta", Sgd))


@needs_gpu
@pytest.mark.parametrize("search", [greedy_search, partial(beam_search, beam_size=3)])
def test_search(search):
    def words(device):
        mixture = Mixture(
            networks.policy().to(device), networks.lexical().to(device), 0.3, "linear"
        )
        return [hypothesis.words for hypothesis in search(mixture, SOURCES)]

    assert words("cuda") == words("cpu")


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_a_reinforcement_step_moves_the_policy(device):
    vocabulary, policy = Vocabulary("abcdefgh"), networks.policy().float().to(device)
    rewards = {
        "relevance": (
            1,
            Relevance().using(seeded(AutoEncoder, WORDS).float().to(device), vocabulary),
        ),
        "fluency": (
            1,
            Fluency().using(seeded(LanguageModel, WORDS).float().to(device), vocabulary),
        ),
    }
    words, settings = Words(vocabulary, vocabulary), Reinforce(prefix_start=0, prefix_end=0)
    task = ReinforceTask(policy, WeightedRewards(rewards), words, settings, PAIRS, PAIRS)
    before = policy.output.weight.clone()
    task.model.train()
    task.loss(range(len(PAIRS)), epoch=1)[0].backward()
    assert Sgd(task.model.parameters()).step(0.1, 5.0).isfinite()
    assert not torch.equal(policy.output.weight, before)


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_a_pretrained_policy_is_reinforced_by_pretrained_rewards(hub_model, device):
    policy, anchor = (Transformer(hub_model("bart"), 2, False, False).to(device) for _ in range(2))
    rewards = {
        "relevance": (1, loaded_reward("relevance_model", hub_model("bert"), policy.device)),
        "fluency": (1, loaded_reward("fluency_model", hub_model("gpt2"), policy.device)),
    }
    settings = Reinforce(prefix_start=0, prefix_end=0, baseline="greedy", drift_penalty=0.1)
    task = ReinforceTask(
        policy, WeightedRewards(rewards), policy.pieces, settings, PAIRS, PAIRS, anchor.eval()
    )
    loss, totals = task.loss(range(len(PAIRS)), epoch=1)
    loss.backward()
    assert 0 < Adam(task.model.parameters()).step(0.1, 5.0) < torch.inf
    assert float(totals["drift"][0]) == pytest.approx(0, abs=0.01)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_without_a_gpu_auto_is_the_cpu_and_cuda_is_an_error():
    assert choose_device("auto").type == "cpu"
    with pytest.raises(UserError, match="finds no GPU"):
        choose_device("cuda")


def test_a_pretrained_model_takes_no_kernels_from_the_hub(hub_model):
    assert not Transformer(hub_model("bart"), 2, False, False).network.use_kernels
