import json

import pytest
import torch
from torch.testing import assert_close

from dress.config.training import Reinforce, Reward
from dress.data.vocabulary import Vocabulary, Words
from dress.decoding.sampling import sample_episodes
from dress.errors import UserError
from dress.extensions import ours
from dress.rewards.reward import WeightedRewards
from dress.stages import reinforce
from dress.text.writing import write_lines
from dress.training.examples import Pair
from dress.training.optimizers import Adam
from dress.training.policy_gradient import ReinforceTask, drift, mean_of_others
from tests import networks
from tests.networks import gradient, plain_log_probability, sentences
from tests.support import make_job

VOCABULARY = Vocabulary("abcdefgh")
PAIRS = list(map(Pair, sentences(8), sentences(8, seed=1)))
BASELINES = [{"baseline": "greedy"}, {"baseline": "samples", "samples": 3}]


def share_of_a(rewrites):
    return torch.tensor([one.output.count("a") / max(len(one.output), 1) for one in rewrites])


def task(reward, **settings):
    settings = Reinforce(prefix_start=0, prefix_end=0, **settings)
    policy, anchor = networks.policy().float(), networks.policy().float()
    rewards, words = WeightedRewards({"test": (1.0, reward)}), Words(VOCABULARY, VOCABULARY)
    return ReinforceTask(policy, rewards, words, settings, PAIRS, PAIRS, anchor)


def train(task, steps=40):
    optimizer = Adam(task.model.parameters())
    for _ in range(steps):
        loss, totals = task.loss(range(len(PAIRS)), epoch=1)
        loss.backward()
        optimizer.step(0.03, 5.0)
    return {name: float(total) / count for name, (total, count) in totals.items()}


def test_an_episodes_baseline_is_the_mean_of_its_sources_others():
    assert mean_of_others(torch.tensor([1.0, 2, 6, 0, 0, 4]), 3).tolist() == [4, 3.5, 1.5, 2, 2, 0]


@pytest.mark.parametrize("settings", BASELINES)
def test_a_reward_that_is_the_same_for_all_teaches_nothing(settings):
    flat = task(lambda rewrites: torch.ones(len(rewrites)), **settings)
    assert not gradient(flat.loss(range(8), epoch=1)[0], flat.model).any()


@pytest.mark.parametrize("settings", BASELINES)
def test_each_baseline_raises_the_reward(settings):
    learner = task(share_of_a, **settings)
    before = learner.validate(0)["valid_reward"]
    train(learner)
    assert before < 0.3 and learner.validate(1)["valid_reward"] > 0.7


def test_the_penalty_holds_the_policy_near_its_start():
    free, held = (train(task(share_of_a, **BASELINES[1], drift_penalty=p)) for p in (0, 1.0))
    assert held["drift"] < free["drift"] / 5


def test_drift_is_the_log_ratio_of_the_drawn_words():
    policy, anchor = networks.policy(), networks.policy(seed=1)
    sources, references = zip(*PAIRS, strict=True)
    episodes = sample_episodes(policy, sources, references, prefix=2, max_steps=5)

    def drawn(model, row):
        words = episodes.words[episodes.rows == row].tolist()
        whole, given = (plain_log_probability(model, sources[row], w) for w in (words, words[:2]))
        return whole - given

    expected = torch.stack([drawn(policy, row) - drawn(anchor, row) for row in range(8)])
    assert_close(drift(policy, anchor, sources, episodes), expected.detach())


def steps_taken(folder, targets, skip_copies):
    """In one epoch over sources that all read "a b", one pair at a time."""
    for split in ("train", "valid"):
        write_lines(folder / split / "source.txt", ["a b"] * len(targets))
        write_lines(folder / split / "target.txt", targets)
    VOCABULARY.save(folder / "source.txt")
    Vocabulary("hgfedcba").save(folder / "target.txt")
    networks.policy().float().save(folder)
    schedule = Reinforce(prefix_start=3, epochs_per_prefix=1, batch_size=1, skip_copies=skip_copies)
    reward = Reward(relevance=0, fluency=0)
    settings = {"seed": 1, "reinforce": schedule.model_dump(), "reward": reward.model_dump()}
    job = make_job(
        folder,
        settings,
        dict.fromkeys(("data", "vocab", "pretrain"), folder),
        extensions=[ours("policy", "lstm"), ours("reward", "simplicity", beta=0.1)],
    )
    reinforce.run(job)
    return json.loads((job.out / "log.jsonl").read_text().splitlines()[-1])["step"]


@pytest.mark.parametrize(("skip_copies", "expected"), [(False, 5), (True, 3)])
def test_copies_are_found_by_their_words_and_not_their_ids(tmp_path, skip_copies, expected):
    assert steps_taken(tmp_path, ["a b", "h g", "a", "a b", "b a"], skip_copies) == expected


def test_a_corpus_of_copies_alone_names_the_setting_that_empties_it(tmp_path):
    with pytest.raises(UserError, match=r"reinforce\.skip_copies"):
        steps_taken(tmp_path, ["a b"], skip_copies=True)
