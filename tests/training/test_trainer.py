import json
import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.testing import assert_close

from dress.config.training import Schedule
from dress.errors import UserError
from dress.stages import sae
from dress.text.writing import write_lines
from dress.training.checkpoints import Checkpoints
from dress.training.examples import epoch_batches, spread
from dress.training.optimizers import Adam, Sgd
from dress.training.stopping import early_stopping, fixed_length, halving
from dress.training.trainer import Trainer
from tests.support import make_job


def verdicts(rule, perplexities):
    log = [{"valid_perplexity": value} for value in perplexities]
    return [rule(log[: length + 1]) for length in range(len(log))]


class Climb:
    """One weight that rises by the learning rate at each step, and scripted validation."""

    name, lengths = "pretrain", [1, 1]

    def __init__(self, perplexities, slope=1.0):
        self.model = torch.nn.ParameterList([torch.zeros(())])
        self.perplexities, self.slope = perplexities, slope

    def loss(self, batch, epoch):
        loss = -self.model[0] * self.slope * len(batch)
        return loss, {"loss": (loss.detach(), len(batch))}

    def validate(self, epoch):
        return {"valid_perplexity": self.perplexities[epoch], "height": self.model[0].item()}


def climb(tmp_path, task, rule):
    job = make_job(tmp_path, {"seed": 1}, checkpoint_minutes=0)
    Trainer(job, task, Schedule(learning_rate=1), Sgd(task.model.parameters()), rule).run()
    return [json.loads(line)["height"] for line in (job.out / "log.jsonl").read_text().splitlines()]


def test_training_stops_early_and_keeps_the_best(tmp_path):
    task = Climb([9, 5, 6, 4, 7, 8, 1])
    assert climb(tmp_path, task, early_stopping(30, patience=2)) == [0, 1, 2, 3, 4, 5]
    assert task.model[0] == 3


def test_the_language_models_rate_halves_and_a_worse_epoch_is_undone(tmp_path):
    task = Climb([90, 50, 60, 40, 30, 29.99, 1])
    assert climb(tmp_path, task, halving(20, 0.001)) == [0, 1, 2, 1.5, 1.75, 1.875]
    assert task.model[0] == 1.875


@pytest.mark.parametrize("rule", [early_stopping(2, 5), halving(2, 0.001), fixed_length(2)])
def test_no_rule_goes_past_its_epochs(rule):
    assert [verdict.stop for verdict in verdicts(rule, [9, 8, 7])] == [False, False, True]


@pytest.mark.parametrize("task", [Climb([9, 8], slope=math.nan), Climb([9, math.inf])])
def test_divergence_stops_with_a_message_and_writes_nothing(tmp_path, task):
    with pytest.raises(UserError, match=r"diverged.*Lower 'pretrain.learning_rate'"):
        climb(tmp_path, task, fixed_length(1))
    assert not any((tmp_path / "out").iterdir())
    saved = Checkpoints(tmp_path / "work", 0).load()
    assert saved is None or saved["model"]["0"].isfinite()


@pytest.mark.parametrize(
    "damage", [lambda b: b[: len(b) // 2], lambda b: b[:-200] + b"x" + b[-199:]]
)
def test_a_torn_checkpoint_falls_back_to_the_one_before(tmp_path, damage, caplog):
    checkpoints = Checkpoints(tmp_path, 0)
    for step in range(3):
        checkpoints.save({"step": step})
    _, newest = sorted(tmp_path.iterdir())
    newest.write_bytes(damage(newest.read_bytes()))
    assert checkpoints.load()["step"] == 1
    assert newest.name in caplog.text


@pytest.mark.parametrize(("ours", "theirs"), [(Adam, torch.optim.Adam), (Sgd, torch.optim.SGD)])
def test_optimizers_equal_pytorchs_after_clipping(ours, theirs):
    torch.manual_seed(0)
    a, b = torch.nn.Linear(3, 2), torch.nn.Linear(3, 2)
    b.load_state_dict(a.state_dict())
    optimizer, reference = ours(a.parameters()), theirs(b.parameters(), lr=0.1)
    for scale in (0.1, 30, 1, 9):
        inputs = scale * torch.randn(4, 3)
        reference.zero_grad()
        for layer in (a, b):
            layer(inputs).square().mean().backward()
        assert_close(optimizer.step(0.1, 5.0), torch.nn.utils.clip_grad_norm_(b.parameters(), 5.0))
        reference.step()
        assert_close(a.state_dict(), b.state_dict())


@given(st.lists(st.integers(1, 9), min_size=1), st.integers(1, 9), st.integers(1, 9), st.booleans())
def test_short_epochs_still_show_every_example_equally_often(lengths, size, batch_size, buckets):
    schedule = Schedule(batch_size=batch_size, pairs_per_epoch=size, length_buckets=buckets)
    epochs = [epoch_batches(lengths, schedule, 1, epoch + 1) for epoch in range(len(lengths))]
    seen = sorted(index for epoch in epochs for batch in epoch for index in batch)
    assert seen == sorted(list(range(len(lengths))) * min(size, len(lengths)))
    assert max(len(batch) for epoch in epochs for batch in epoch) <= batch_size


def test_each_epoch_and_seed_has_its_own_order():
    orders = [epoch_batches([1] * 20, Schedule(), *at) for at in [(1, 1), (1, 2), (2, 1), (1, 1)]]
    assert orders[0] == orders[3]
    assert len({str(order) for order in orders}) == 3


def test_a_validation_sample_is_spread_over_the_split():
    assert (spread(range(10), 3), spread("ab", 5), spread("ab", None)) == (
        [0, 3, 6],
        [*"ab"],
        [*"ab"],
    )


def test_the_auto_encoder_sees_both_sides_once_and_nothing_held_out(tmp_path):
    for split, source, target in [
        ("train", "abvc", "adte"),
        ("valid", "v", "x"),
        ("test", "y", "t"),
    ]:
        write_lines(tmp_path / split / "source.txt", source)
        write_lines(tmp_path / split / "target.txt", target)
    assert sae.training_sentences(tmp_path) == list("abcde")


def test_weights_that_never_beat_the_random_start_are_not_saved(tmp_path):
    with pytest.raises(UserError, match="learned nothing"):
        climb(tmp_path, Climb([500, 9000]), early_stopping(30, patience=1))


def test_adam_moves_a_parameter_by_its_own_factor():
    slow, fast = (torch.nn.Parameter(torch.zeros(())) for _ in range(2))
    (slow + fast).backward()
    Adam([slow, fast], {fast: 30}).step(rate=0.01, clip_norm=5)
    assert [slow.item(), fast.item()] == pytest.approx([-0.01, -0.3])
