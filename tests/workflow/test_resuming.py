"""A training that is killed goes on from where it was, and ends with the same bytes."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from dress.cli.main import main
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.frozen import freeze
from dress.provenance.manifest import read_manifest
from dress.stages.planning.keys import TRAININGS
from dress.training.checkpoints import Checkpoints
from tests.support import ROOT, copy_run, jobs_in, run, snakemake, tiny_with

# The real command and a real signal, sent at a known place: in the third batch of the second epoch.
SIGNAL_MID_EPOCH = """
import os, sys
from dress.cli.main import main
from dress.training.trainer import Trainer

def step(self, batch, real=Trainer.step):
    real(self, batch)
    if (self.position.epoch, self.position.batch) == (2, 2):
        os.kill(os.getpid(), int(sys.argv[1]))

Trainer.step = step
sys.exit(main(sys.argv[2:]))
"""


class Training:
    """One finished training of the tests' scenario, taken out of the store to be done again."""

    def __init__(self, stage, minutes):
        plan = plan_from_files([tiny_with(Path(), checkpoints={"minutes": minutes})])
        (self.recipe,) = [recipe for recipe in plan.recipes.values() if recipe.stage == stage]
        self.unbroken = read_manifest(self.recipe.folder).outputs
        shutil.rmtree(self.recipe.folder)
        self.command = ["stage", str(freeze(plan)), str(self.recipe.folder)]
        self.work = Path("results/work") / self.recipe.name

    def interrupt(self, number):
        command = [sys.executable, "-c", SIGNAL_MID_EPOCH, int(number), *self.command]
        return run(command, check=False)

    def saved_at(self):
        position = Checkpoints(self.work, 0).load()["position"]
        return position["epoch"], position["batch"]

    def finish(self):
        assert not self.recipe.folder.exists()
        assert main(self.command) == 0
        return read_manifest(self.recipe.folder).outputs


@pytest.fixture(autouse=True)
def built(tiny_run, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_run(tiny_run, tmp_path))


@pytest.mark.parametrize("stage", TRAININGS)
def test_sigkill_mid_epoch(stage, caplog):
    training = Training(stage, minutes=0)
    assert training.interrupt(signal.SIGKILL).returncode == -signal.SIGKILL
    assert training.saved_at() == (2, 2)
    assert training.finish() == training.unbroken
    assert "Resuming at epoch 2, batch 2" in caplog.text
    assert not training.work.exists()


def test_sigterm_saves_at_once():
    training = Training("reinforce", minutes=60)
    assert training.interrupt(signal.SIGTERM).returncode == 128 + signal.SIGTERM
    assert training.saved_at() == (2, 3)
    assert training.finish() == training.unbroken


def test_a_torn_checkpoint_costs_one_interval(caplog):
    training = Training("pretrain", minutes=0)
    training.interrupt(signal.SIGKILL)
    os.truncate(max(training.work.glob("checkpoint-*")), 1000)
    assert training.finish() == training.unbroken
    assert "Resuming at epoch 2, batch 1" in caplog.text


@pytest.mark.parametrize("minutes", [0, 60], ids=["at a checkpoint", "at the weights"])
def test_a_full_disk_gives_a_message_and_no_artifact(minutes):
    training = Training("lm", minutes)
    result = subprocess.run(
        [sys.executable, "-B", "-m", "dress", *training.command],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "the disk is full" in result.stderr and "Traceback" not in result.stderr
    assert training.finish() == training.unbroken


def test_the_same_command_goes_on_after_the_whole_run_is_killed(tmp_path):
    changes = {"pretrain": {"epochs": 8, "patience": 8}, "checkpoints": {"minutes": 0}}
    arguments = ["results/models/tiny/EncDecA", "--configfile", tiny_with(tmp_path, **changes)]
    command = [sys.executable, "-m", "snakemake", "--directory", tmp_path, *arguments]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True) as process:
        while not list(tmp_path.glob("results/work/pretrain-*/checkpoint-*")):
            assert process.poll() is None
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGKILL)
    result = snakemake(tmp_path, *arguments)
    assert jobs_in(result) == {"pretrain": 1, "bundle": 1}
    assert "Resuming at epoch" in result.stderr
