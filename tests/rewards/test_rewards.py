import pytest
import torch

from dress.config.training import Reinforce
from dress.data.vocabulary import EOS, Vocabulary, Words
from dress.extensions import Rewrite
from dress.models.auto_encoder import AutoEncoder
from dress.models.language_model import LanguageModel
from dress.rewards.fluency import Fluency
from dress.rewards.relevance import Relevance
from dress.rewards.reward import WeightedRewards
from dress.rewards.simplicity import Simplicity
from dress.training.examples import Pair
from dress.training.policy_gradient import ReinforceTask
from tests import networks
from tests.networks import WORDS, plain_read, plain_softmax, seeded

VOCABULARY = Vocabulary("abcdefgh")
X, Y = list("abcdef"), list("abcd")
COPY, EMPTY, PERFECT = REWRITES = [Rewrite(X, Y, output) for output in (X, [], Y)]


def relevance():
    return Relevance().using(seeded(AutoEncoder, WORDS, dropout=0.5).train(), VOCABULARY)


def fluency():
    return Fluency().using(seeded(LanguageModel, WORDS, dropout=0.5).train(), VOCABULARY)


def test_simplicity_gives_beta_to_sari_and_the_rest_to_its_reverse():
    expected = [0.2264, 0.1 * 0.1583 + 0.9 * 0.3333, 0.6667]
    assert Simplicity(0.1)(REWRITES) == pytest.approx(expected, abs=1e-4)


@torch.no_grad()
def test_relevance_is_the_cosine_of_the_last_states():
    reward = relevance()
    x, y = (
        plain_read(reward.model.encoder, [EOS, *VOCABULARY.encode(words)])[0][-1]
        for words in (X, Y)
    )
    cosine = (x @ y / x.norm() / y.norm()).item()
    assert reward(REWRITES) == pytest.approx([1, 0, cosine])


@torch.no_grad()
def test_fluency_is_the_geometric_mean_probability_with_eos():
    reward, ids = fluency(), VOCABULARY.encode(Y)
    states, _ = plain_read(reward.model.reader, [EOS, *ids])
    probability = 1
    for state, word in zip(states, [*ids, EOS], strict=True):
        probability *= plain_softmax(reward.model.output, state)[word].item()
    assert reward(REWRITES)[1:] == pytest.approx([0, probability ** (1 / 5)])


def test_the_reward_is_the_weighted_sum_whatever_the_batch():
    weights = {"s": (1.0, Simplicity(0.1)), "r": (0.25, relevance()), "f": (0.5, fluency())}
    together = WeightedRewards(weights)(REWRITES)
    total = together["s"] + 0.25 * together["r"] + 0.5 * together["f"]
    alone = torch.cat([WeightedRewards(weights)([one])["reward"] for one in REWRITES])
    assert together["reward"].tolist() == pytest.approx(total.tolist())
    assert alone.tolist() == pytest.approx(total.tolist())


def test_training_mode_does_not_reach_the_rewards_models():
    rewards = WeightedRewards({"relevance": (1.0, relevance()), "fluency": (1.0, fluency())})
    pairs = [Pair(VOCABULARY.encode(X), VOCABULARY.encode(Y))]
    words, settings = Words(VOCABULARY, VOCABULARY), Reinforce(prefix_start=1, prefix_end=1)
    task = ReinforceTask(networks.policy().float(), rewards, words, settings, pairs, pairs)
    before = rewards(REWRITES)["reward"]
    task.model.train()
    assert torch.equal(rewards(REWRITES)["reward"], before)
