"""A real Slurm with one node, in namespaces of its own, so that it touches nothing outside."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support import run, skip_outside_ci

_PROGRAMS = ("slurmctld", "slurmd", "sbatch", "munged", "unshare", "nsenter", "ip")

_CONFIG = """
ClusterName=test
SlurmctldHost=node(127.0.0.2)
SlurmUser=root
StateSaveLocation=/run/slurm/state
SlurmdSpoolDir=/run/slurm/spool
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0
MinJobAge=7200
ReturnToService=2
GresTypes=gpu
NodeName=node NodeAddr=127.0.0.2 CPUs=256 RealMemory=64000 Gres=gpu:2
PartitionName=main Nodes=node Default=YES
PartitionName=cards Nodes=node
PartitionName=spare Nodes=node PreemptMode=REQUEUE
PartitionName=urgent Nodes=node PriorityTier=2
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
"""

# The daemons are children of the namespace's first process, and all end when it does.
_START = """
hostname node
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mount -t tmpfs -o mode=755 tmpfs /run
mkdir -p /run/munge /run/slurm/state /run/slurm/spool
printf '127.0.0.1 localhost\\n127.0.0.2 node\\n' > /run/hosts
mount --bind /run/hosts /etc/hosts
mount -t tmpfs -o mode=755 tmpfs /etc/slurm
printf '%s' "$1" > /etc/slurm/slurm.conf
printf 'Name=gpu File=/dev/null\\nName=gpu File=/dev/zero\\n' > /etc/slurm/gres.conf
(umask 077; head -c 256 /dev/urandom > /run/munge/key)
munged --force --key-file=/run/munge/key --log-file=/run/munge/log --seed-file=/run/munge/seed
slurmctld -D &
slurmd -D -N node &
echo started
read -r _
"""


class Cluster:
    def __init__(self, first_process):
        self.enter = ["nsenter", "--target", first_process, "--net", "--mount", "--pid", "--uts"]

    def run(self, *command, check=True):
        return run([*self.enter, *command], env=_environment(), check=check).stdout

    def start(self, command, folder, log):
        with log.open("w") as output:
            return subprocess.Popen(
                [*self.enter, f"--wd={folder}", *command],
                env={**_environment(), "PWD": str(folder)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )

    def set_partitions(self, state):
        for name in ("main", "cards"):
            self.run("scontrol", "update", f"PartitionName={name}", f"State={state}")

    def preempt(self):
        """Another job takes the whole node. Slurm requeues only those of the partition `spare`."""
        flags = ["--partition=urgent", "--exclusive", "--mem=64000", "--output=/dev/null"]
        self.run("sbatch", *flags, "--wrap=true")

    def jobs(self, since=0):
        """Slurm's own record of each job, oldest first, with the name of its rule."""
        lines = self.run("scontrol", "--oneliner", "show", "jobs").splitlines()
        jobs = [dict(re.findall(r"(\S+?)=(\S*)", line)) for line in lines if "Comment=" in line]
        for job in jobs:
            job["rule"] = job["Comment"].split("_")[1]
        return sorted(
            (job for job in jobs if int(job["JobId"]) > since), key=lambda job: int(job["JobId"])
        )


@contextmanager
def one_node_cluster(log):
    if os.geteuid() != 0 or not all(map(shutil.which, _PROGRAMS)):
        skip_outside_ci("needs root, and Debian's slurmctld, slurmd, slurm-client, munge, iproute2")
    unshare = ["unshare", "--net", "--mount", "--uts", "--pid", "--mount-proc", "--kill-child"]
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [*unshare, "bash", "-ec", _START, "cluster", _CONFIG],
            env=_environment(),
            stdin=subprocess.PIPE,  # closing it ends the cluster, even if the tests are killed
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as outer,
    ):
        assert outer.stdout.readline() == "started\n", log.read_text()
        cluster = Cluster(run(["pgrep", "--parent", outer.pid]).stdout.strip())
        wait_for(lambda: "idle" in cluster.run("sinfo", check=False), log, seconds=60)
        yield cluster


def wait_for(condition, log, *, process=None, seconds=900):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        has_ended = process is not None and process.poll() is not None
        assert time.monotonic() < deadline and not has_ended, log.read_text()[-6000:]
        time.sleep(0.2)
    return found


def _environment():
    outer = {name: value for name, value in os.environ.items() if not name.startswith("SLURM_")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {**outer, "PATH": path}
