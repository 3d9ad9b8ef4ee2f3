"""Raising `epochs`."""

from contextlib import chdir
from pathlib import Path

import pytest

from dress.pipeline.experiment import plan_from_files
from dress.pipeline.frozen import mark_started
from dress.pipeline.reasons import Reasons
from dress.pipeline.runner import build
from dress.provenance.manifest import read_manifest
from dress.training.trainer import Trainer
from tests.support import copy_run, tiny_with

FLAT = {"prefix_start": 0, "prefix_end": 0, "pairs_per_epoch": 16}


def planned(stage, **changes):
    plan = plan_from_files([tiny_with(Path(), **changes)])
    return plan, next(recipe for recipe in plan.recipes.values() if recipe.stage == stage)


def train(stage, **changes):
    plan, recipe = planned(stage, **changes)
    for each in plan.recipes.values():
        build(each, plan.settings, threads=1)
        if each is recipe:
            return read_manifest(recipe.folder).outputs
    raise AssertionError


def reason(stage, **changes):
    plan, recipe = planned(stage, **changes)
    return Reasons(plan).describe(recipe.folder.as_posix())


@pytest.mark.parametrize(
    ("stage", "short", "long", "epochs"),
    [
        ("pretrain", {}, {"epochs": 5}, {4, 5}),
        ("lm", {}, {"epochs": 3}, {3}),
        ("reinforce", FLAT, {**FLAT, "epochs_per_prefix": 2}, {2}),
    ],
)
def test_it_goes_on_and_ends_as_an_unbroken_training(
    tiny_run, tmp_path, monkeypatch, stage, short, long, epochs
):
    with chdir(copy_run(tiny_run, tmp_path / "unbroken")):
        Path("results/finished").rename("gone")
        assert short or "starts afresh: results/finished lacks" in reason(stage, **{stage: long})
        expected = train(stage, **{stage: long})

    monkeypatch.chdir(copy_run(tiny_run, tmp_path / "raised"))
    train(stage, **{stage: short})
    mark_started(planned(stage, **{stage: short})[0])
    assert "it goes on from the finished training" in reason(stage, **{stage: long})
    trained, step = set(), Trainer.step
    monkeypatch.setattr(
        Trainer, "step", lambda self, batch: (trained.add(self.position.epoch), step(self, batch))
    )
    assert train(stage, **{stage: long}) == expected and trained == epochs


def test_where_the_first_epochs_would_change_it_says_why(
    tiny_run, tmp_path, hub_model, monkeypatch
):
    monkeypatch.chdir(copy_run(tiny_run, tmp_path))
    assert "afresh: each step of the curriculum" in reason(
        "reinforce", reinforce={"epochs_per_prefix": 2}
    )
    tuned = {"policy": {"model": str(hub_model("bart")), "lora_rank": 2}, "systems": ["EncDecA"]}
    monkeypatch.chdir(tmp_path / "results")
    train("pretrain", **tuned, pretrain={"epochs": 1})
    assert "afresh: the learning rate falls" in reason("pretrain", **tuned, pretrain={"epochs": 2})
    assert not Path("results/finished").exists()
