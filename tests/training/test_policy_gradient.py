from itertools import product

import pytest
import torch
from torch.testing import assert_close

from dress.config.training import Reinforce
from dress.data.vocabulary import EOS
from dress.decoding.sampling import Episodes, sample_episodes
from dress.training.examples import Pair
from dress.training.optimizers import Sgd
from dress.training.policy_gradient import Baseline, curriculum, losses, step_limit
from tests import networks
from tests.networks import gradient, plain_log_probability, sentences

SOURCES, REFERENCES = sentences(8), sentences(8, seed=1)


def baseline(spread=0.0):
    layer = Baseline(12).double()
    torch.nn.init.uniform_(layer.weight, -spread, spread)
    return layer


def test_curriculum_is_the_papers():
    assert curriculum(Reinforce()) == [24, 24, 21, 21, 18, 18, 15, 15, 12, 12, 9, 9, 6, 6, 3, 3]
    assert curriculum(Reinforce(prefix_end=0))[-4:] == [3, 3, 0, 0]


@pytest.mark.parametrize(("longest", "steps"), [(8, 11), (23, 29), (80, 84), (120, 121)])
def test_sample_limit(longest, steps):
    assert step_limit([[3], [3] * longest]) == steps


def test_samples_start_with_the_reference_and_end_at_eos():
    episodes = sample_episodes(networks.policy(), SOURCES, REFERENCES, prefix=4, max_steps=9)
    assert episodes.explored == [len(reference) >= 4 for reference in REFERENCES]
    assert episodes.prefix_steps == sum(min(len(reference) + 1, 4) for reference in REFERENCES)
    assert episodes.outputs != REFERENCES
    for row, (output, reference) in enumerate(zip(episodes.outputs, REFERENCES, strict=True)):
        assert output[:4] == reference[:4]
        assert episodes.words[episodes.rows == row].tolist() == [*output, EOS][:9]


def test_a_prefix_past_every_reference_gives_the_likelihood_loss():
    model = networks.policy()
    episodes = sample_episodes(model, SOURCES, REFERENCES, prefix=24, max_steps=12)
    parts = losses(model, baseline(), episodes, torch.rand(8).double())
    plain, _ = model.surprisal(list(map(Pair, SOURCES, REFERENCES)))
    assert parts.baseline == 0
    assert_close(parts.policy, plain)
    assert_close(gradient(parts.policy, model), gradient(plain, model))


def test_baseline_and_policy_losses_keep_to_their_own_weights():
    model, layer = networks.policy(), baseline(0.5)
    episodes = sample_episodes(model, SOURCES, REFERENCES, prefix=1, max_steps=9)
    parts = losses(model, layer, episodes, torch.rand(8).double())
    both = torch.nn.ModuleList([model, layer])
    own = sum(parameter.numel() for parameter in layer.parameters())
    from_baseline, from_policy = gradient(parts.baseline, both), gradient(parts.policy, both)
    assert not from_baseline[:-own].any() and from_baseline[-own:].all()
    assert not from_policy[-own:].any() and from_policy[:-own].any()


@pytest.mark.parametrize("advantage", [0.0, 0.5, -0.5])
def test_a_sample_is_pushed_by_its_advantage(advantage):
    model, layer = networks.policy(), baseline()
    episodes = sample_episodes(model, SOURCES[:1], REFERENCES[:1], prefix=0, max_steps=5)
    parts = losses(model, layer, episodes, layer.bias.detach() + advantage)
    likelier = gradient(plain_log_probability(model, SOURCES[0], episodes.words.tolist()), model)
    assert_close(-gradient(parts.policy, model), advantage * likelier)
    assert parts.baseline.item() == pytest.approx(advantage**2 / 2)


def test_the_baseline_settles_on_long_sentences_at_the_papers_rate():
    model, layer, steps = networks.policy(), Baseline(512).double(), 40
    episodes = Episodes(
        outputs=[[3] * steps],
        explored=[True],
        features=torch.zeros(steps, 6).double(),
        summaries=torch.full((steps, 512), 0.3).double(),
        words=torch.full((steps,), 3),
        rows=torch.zeros(steps, dtype=torch.long),
        positions=torch.arange(steps),
        prefix_steps=0,
    )
    optimizer = Sgd(layer.parameters())
    for _ in range(30):
        losses(model, layer, episodes, torch.ones(1).double()).baseline.backward()
        optimizer.step(0.01, 5.0)
    assert layer(episodes.summaries)[0].item() == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("spread", [0.0, 0.3])
def test_mean_reinforce_gradient_is_the_exact_one(spread):
    """Two words and EOS, for up to three steps: 15 possible episodes. A baseline adds no bias."""
    model, source, count = networks.policy(seed=2, words=4), [5, 6, 7], 30_000

    def reward(output):
        return output.count(3) / 2 - (output[:1] == [2])

    ended = [[*one, EOS] for length in range(3) for one in product([2, 3], repeat=length)]
    everything = ended + [list(one) for one in product([2, 3], repeat=3)]
    chances = [plain_log_probability(model, source, episode).exp() for episode in everything]
    assert sum(chances).item() == pytest.approx(1)
    expected = sum(p * reward(episode) for p, episode in zip(chances, everything, strict=True))
    exact = gradient(expected, model)

    episodes = sample_episodes(model, [source] * count, [[2]] * count, prefix=0, max_steps=3)
    rewards = torch.tensor([reward(output) for output in episodes.outputs]).double()
    estimate = -gradient(losses(model, baseline(spread), episodes, rewards).policy, model) / count
    assert (estimate - exact).norm() < 0.03 * exact.norm()
