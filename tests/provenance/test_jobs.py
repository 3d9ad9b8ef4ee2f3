import os
import shutil
from pathlib import Path

import pytest
import torch

from dress.config.settings import Settings
from dress.pipeline.costs import Costs, wants_gpu
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.frozen import freeze, mark_started, mistake_file
from dress.pipeline.runner import _count_attempt, build
from dress.provenance import environment
from dress.provenance.manifest import read_manifest
from dress.stages import vocab
from dress.stages.planning.keys import TRAININGS
from tests.provenance.building import own_vocabulary
from tests.support import TINY, copy_project, dress, run, tiny_with


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def planned(stage, **changes):
    plan = plan_from_files([tiny_with(Path(), **changes)])
    return plan, next(recipe for recipe in plan.recipes.values() if recipe.stage == stage)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, {*TRAININGS, "bundle", "decode"}),
        ({"anonymize": {"tagger": "stanza"}}, {*TRAININGS, "bundle", "decode", "anonymize"}),
        ({"device": "cpu"}, set()),
    ],
)
def test_which_jobs_ask_for_a_gpu(changes, expected):
    plan, _ = planned("lm", **changes)
    assert {r.stage for r in plan.recipes.values() if wants_gpu(r, plan.settings)} == expected


@pytest.mark.parametrize(
    ("changes", "threads"), [({}, 5), ({"device": "cpu"}, 4), ({"cluster": {"allow_cpu": True}}, 4)]
)
def test_threads_grow_only_where_they_cannot_change_the_bytes(changes, threads):
    plan, recipe = planned("lm", **changes)
    assert Costs(plan, freeze(plan)).threads(recipe, 2, 4) == threads


@pytest.mark.parametrize(
    ("tagger", "device", "minutes"),
    [("stanza", "cpu", 720), ("stanza", "auto", 240), ("rules", "cpu", 240)],
)
def test_a_neural_tagger_asks_for_more_time_on_a_cpu(tagger, device, minutes):
    plan, recipe = planned("anonymize", anonymize={"tagger": tagger}, device=device)
    assert Costs(plan, freeze(plan)).minutes(recipe, 1, 240) == minutes


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_mistake_on_a_cluster_is_remembered_until_the_next_run(command, monkeypatch):
    plan, recipe = planned("lm", cluster={"account": 1234, "gpu_partition": "cards"})
    plan_file = freeze(plan)
    costs = Costs(plan, plan_file)
    assert (costs.partition(recipe, 2), costs.minutes(recipe, 2, 60)) == ("cards", 120)
    with monkeypatch.context() as node:
        node.setenv("SLURM_STEP_GPUS", "0")
        message = command("stage", plan_file, recipe.folder, "--cluster", status=2)
    assert "cluster.allow_cpu" in message
    assert command("stage", plan_file, recipe.folder, "--cluster", status=2) == message
    assert (costs.partition(recipe, 2), costs.minutes(recipe, 2, 60)) == (None, 5)
    mark_started(plan)
    assert not mistake_file(plan_file, recipe).exists()


def test_a_job_does_not_repeat_what_an_earlier_run_finished_while_it_waited():
    recipe = own_vocabulary()
    first = read_manifest(recipe.folder)
    shutil.rmtree("mine")  # so that building again would fail
    (recipe.folder / "manifest.json").unlink()  # as Snakemake does when a job starts
    build(recipe, Settings(), threads=1, planned_at=0)
    assert read_manifest(recipe.folder) == first


def test_a_traceback_reaches_the_log(tmp_path):
    plan = plan_from_files([TINY])
    recipe = next(iter(plan.recipes.values()))
    recipe.settings.clear()
    recipe.settings["train"] = "many"
    result = dress("stage", freeze(plan), recipe.folder, "--log", "job.log", check=False)
    assert result.returncode == 1 and result.stderr.count("Traceback") == 1
    assert "Traceback" in Path("job.log").read_text()


def test_a_job_refuses_code_that_changed_while_it_waited(tmp_path):
    project = copy_project(tmp_path / "project")
    plan, recipe = planned("generate")
    with (project / "dress/stages/generate.py").open("a") as file:
        file.write("\nUNUSED = 1\n")
    result = dress("stage", freeze(plan), recipe.folder, env={"PYTHONPATH": project}, check=False)
    assert result.returncode == 2 and "generate.py has changed" in result.stderr


def test_a_manifest_names_the_commit_that_its_job_started_from(tmp_path, monkeypatch):
    def commit():
        run([*git, "commit", "--allow-empty", "-m", "work"])
        return run([*git, "rev-parse", "HEAD"]).stdout.strip()

    def count_and_commit(job):
        count(job)
        commit()

    git, count = ["git", "-c", "user.name=t", "-c", "user.email=t@example.org"], vocab.run
    run([*git, "init"])
    first = commit()
    monkeypatch.setattr(environment, "PACKAGE", tmp_path / "dress")
    monkeypatch.setattr(vocab, "run", count_and_commit)
    recorded = read_manifest(own_vocabulary().folder).environment.git_commit
    assert recorded == first != environment.git_commit()


def test_a_resumed_job_counts_the_time_that_its_checkpoints_hold(tmp_path):
    def attempt(saves_after):
        earlier = _count_attempt(tmp_path)
        moment = (tmp_path / "attempt.json").stat().st_mtime + saves_after
        (tmp_path / "checkpoint-1").touch()
        os.utime(tmp_path / "checkpoint-1", (moment, moment))
        return earlier

    # The second attempt is killed before it saves.
    assert [attempt(seconds) for seconds in (300, -9, 60, 1)] == [0, 300, 300, 360]
