import json
import os

import pytest
import torch
import yaml

from dress.stages.planning.keys import TRAININGS
from tests.support import TINY, copy_project, copy_run, snakemake
from tests.workflow.cluster import one_node_cluster, wait_for

pytestmark = pytest.mark.slurm

TABLE = "results/tables/table1.tex"
NOT_YAML = "reward: {fluency: [oops\n"


@pytest.fixture
def cluster(tmp_path):
    with one_node_cluster(tmp_path / "slurm.log") as started:
        yield started


def make_project(folder, **changes):
    config = yaml.safe_load(TINY.read_text())
    for section, values in changes.items():
        config[section] = config.get(section, {}) | values
    (copy_project(folder) / "config/config.yaml").write_text(yaml.safe_dump(config))
    return folder


def start_and_spoil(cluster, command, project, config, log):
    """Start a run, and make `config` unreadable while its first job waits in the queue."""
    cluster.set_partitions("DOWN")
    process = cluster.start(command, project, log)
    queued = wait_for(cluster.jobs, log, process=process)
    assert queued[0]["JobState"] == "PENDING"
    config.write_text(NOT_YAML)
    cluster.set_partitions("UP")
    return process


def test_table_1_on_a_cluster_survives_an_edit_and_preemption(cluster, tiny_run, tmp_path):
    project = make_project(
        tmp_path / "my project",
        cluster={"allow_cpu": True, "gpu_partition": "cards"},
        reinforce={"epochs_per_prefix": 20},
    )
    config, log = project / "config/config.yaml", tmp_path / "snakemake.log"
    original = config.read_text()
    command = ["snakemake", "--profile", "slurm", TABLE]
    process = start_and_spoil(cluster, command, project, config, log)

    def is_mid_training():
        logs = project.glob("results/work/reinforce-*/log.jsonl")
        return any(len(path.read_text().splitlines()) > 1 for path in logs)

    wait_for(is_mid_training, log, process=process)
    cluster.preempt()
    assert process.wait(900) == 0, log.read_text()[-6000:]

    jobs = cluster.jobs()
    with_gpu = {*TRAININGS, "bundle", "decode"}
    assert {job["rule"] for job in jobs} == {*with_gpu, "prepare", "anonymize"}
    for job in jobs:
        expected = ("cards", "gres:gpu:1") if job["rule"] in with_gpu else ("main", None)
        assert (job["Partition"], job.get("TresPerJob")) == expected
    first, second = (job for job in jobs if job["rule"] == "reinforce")
    assert (first["JobState"], second["JobState"]) == ("PREEMPTED", "COMPLETED")
    assert (first["MinMemoryNode"], second["MinMemoryNode"]) == ("6000M", "12000M")
    assert (first["TimeLimit"], second["TimeLimit"]) == ("1-00:00:00", "2-00:00:00")
    # No checkpoint was due by the clock, so this one was saved on SIGTERM.
    (resumed,) = project.glob("results/logs/store/reinforce-*.log")
    assert "Resuming at epoch" in resumed.read_text()

    config.write_text(original)
    local = copy_run(tiny_run, tmp_path / "local")
    snakemake(local, TABLE, root=project)
    assert (project / TABLE).read_bytes() == (local / TABLE).read_bytes()
    (path,) = project.glob("results/store/reinforce-*/manifest.json")
    made, made_locally = (
        json.loads(p.read_text()) for p in (path, local / path.relative_to(project))
    )
    assert made["outputs"] == made_locally["outputs"]
    assert made["environment"]["slurm_job"] == second["JobId"]


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a node whose GPUs do not work")
def test_a_useless_gpu_fails_at_once_and_retries_ask_for_little(cluster, tiny_run, tmp_path):
    project, log = make_project(tmp_path / "project"), tmp_path / "snakemake.log"
    elsewhere = copy_run(tiny_run, tmp_path / "a run")
    scenario = tmp_path / "wide.yaml"
    scenario.write_text("lexical: {hidden_size: 512}\ncluster: {max_minutes: 60}\n")
    flags = ["--retries", "1", "--directory", str(elsewhere), "--configfile", str(scenario)]
    command = ["snakemake", "--profile", "slurm", "results/models/tiny/DRESS-LS", *flags]
    one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
    assert start_and_spoil(cluster, one_core + command, project, scenario, log).wait(900) == 1

    asked = [(j["rule"], j.get("TresPerJob"), j["TimeLimit"], j["NumCPUs"]) for j in cluster.jobs()]
    assert asked == [("lexical", "gres:gpu:1", "01:00:00", "8"), ("lexical", None, "00:05:00", "8")]
    (job_log,) = set(elsewhere.glob("results/logs/store/lexical-*.log")) - {
        elsewhere / path.relative_to(tiny_run) for path in tiny_run.glob("results/logs/store/*")
    }
    assert "a GPU that PyTorch cannot use" in job_log.read_text()
    assert not list(elsewhere.glob("results/work/lexical-*"))
