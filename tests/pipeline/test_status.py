"""`dress status` on real runs that go on, fail or are killed."""

import json
import os
import re
import signal
import subprocess
import sys
import time

from dress.provenance.checksums import hash_files
from tests.support import ROOT, copy_run, dress, snakemake, tiny_with

ENDLESS = {"epochs": 5000, "patience": 5000, "learning_rate": 0.01}


def status(folder):
    found = json.loads(dress("status", "--json", "--directory", folder).stdout)
    return found, {job["stage"]: job for job in found["jobs"]}


def test_a_training_shows_its_pace_and_then_that_it_was_killed(tiny_run, tmp_path):
    scenario = tiny_with(copy_run(tiny_run, tmp_path), pretrain=ENDLESS)
    command = [sys.executable, "-P", "-m", "snakemake", "results/models/tiny/EncDecA"]
    command += ["--directory", tmp_path, "--configfile", scenario]
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True) as process:
        try:
            training = {}
            while not training.get("seconds_left"):
                assert process.poll() is None
                time.sleep(1)
                found, jobs = status(tmp_path)
                training = jobs["pretrain"].get("training", {})
            shown = dress("status", cwd=tmp_path).stdout
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    assert found["is_going"] and "reinforce" not in jobs
    assert [jobs[s]["state"] for s in ("vocab", "pretrain", "bundle")] == [
        "done",
        "running",
        "waiting",
    ]
    assert re.search(r"running +pretrain .* of 5000, valid perplexity [\d.]+, up to .* left", shown)

    while (jobs := status(tmp_path)[1])["pretrain"]["state"] == "running":
        time.sleep(0.5)  # until the system has cleared the job away
    before = hash_files(tmp_path / "results")
    assert "killed" in jobs["pretrain"]["message"] and not status(tmp_path)[0]["is_going"]
    assert hash_files(tmp_path / "results") == before


def test_a_failure_has_its_message_and_its_log(tmp_path):
    (tmp_path / "pairs.jsonl").write_text(
        '{"complex": "It rained hard.", "simple": "It rained."}\n'
    )
    assert "results does not exist" in dress("status", cwd=tmp_path, check=False).stderr
    scenario = tiny_with(tmp_path, datasets=["mine"], corpora={"mine": {"file": "pairs.jsonl"}})
    snakemake(tmp_path, "--configfile", scenario, check=False)
    found, jobs = status(tmp_path)
    assert found["counts"]["failed"] == 1 and found["counts"]["waiting"] > 10
    assert "too few to split" in jobs["prepare"]["message"]
    assert jobs["prepare"]["message"] in (tmp_path / jobs["prepare"]["log"]).read_text()
    shown = dress("status", cwd=tmp_path).stdout
    assert "No run is going" in shown and jobs["prepare"]["log"] in shown and "too few" in shown
