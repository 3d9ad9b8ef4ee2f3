"""However a job ends, the run learns of it. The real profile and check, on jobs that only sleep."""

import shutil

import pytest

from tests.support import ROOT
from tests.workflow.cluster import one_node_cluster, wait_for

pytestmark = pytest.mark.slurm

SNAKEFILE = f"""
include: {str(ROOT / "rules/slurm.smk")!r}

rule sleeper:
    output: "{{name}}.done"
    resources: mem_mb=10, runtime=10, slurm_partition=lambda wildcards: wildcards.name
    shell: "mkdir {{wildcards.name}}.tried && sleep 900; touch {{output}}"
"""

# As under the shortest MinJobAge, it lists no job that has ended. Its first answer is a failure.
FORGETFUL = f"""#!/bin/bash
echo >> "$0.calls"
[ "$(wc -l < "$0.calls")" -gt 1 ] || exit 1
exec {shutil.which("squeue")} "${{@/--states=all/--noheader}}"
"""


@pytest.mark.parametrize("memory", ["queue", "accounts"])
def test_a_job_that_is_cancelled_or_preempted_runs_again(tmp_path, memory):
    log, programs = tmp_path / "snakemake.log", tmp_path / "bin"
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    programs.mkdir()
    if memory == "accounts":
        sacct = "#!/bin/sh\ncat accounts\n"  # which know of one job alone
        for name, script in {"squeue": FORGETFUL, "sacct": sacct}.items():
            (programs / name).write_text(script)
            (programs / name).chmod(0o755)
    partitions = ["main", "cards", "spare"]
    command = [
        *("sh", "-c", 'PATH=$PWD/bin:$PATH exec "$@"', "sh", "snakemake"),
        *(f"{name}.done" for name in partitions),
        *("--profile", ROOT / "profiles/slurm", "--latency-wait", "1"),
        *("--slurm-init-seconds-before-status-checks", "1"),
    ]
    with one_node_cluster(tmp_path / "slurm.log") as cluster:
        process = cluster.start(command, tmp_path, log)
        wait_for(lambda: len(list(tmp_path.glob("*.tried"))) == 3, log, process=process)
        ids = {job["Partition"]: job["JobId"] for job in cluster.jobs()}
        cancelled = ids["main"]
        (tmp_path / "accounts").write_text(f"{cancelled}|CANCELLED by 0\n")
        cluster.run("scancel", cancelled)
        cluster.preempt()
        # Slurm would hold the requeued job back for two minutes.
        wait_for(lambda: "PENDING" in cluster.run("squeue", "-O", "State", "-j", ids["spare"]), log)
        cluster.run("scontrol", "update", f"JobId={ids['spare']}", "StartTime=now+3")
        wait_for(lambda: process.poll() is not None, log, seconds=300)
        assert process.returncode == 0, log.read_text()
        assert [job["Restarts"] for job in cluster.jobs() if job["Partition"] == "spare"] == ["1"]
    assert len(list(tmp_path.glob("*.done"))) == 3
    assert f"job {cancelled} ended as CANCELLED" in log.read_text()
    assert ("ended as PREEMPTED" in log.read_text()) == (memory == "queue")
