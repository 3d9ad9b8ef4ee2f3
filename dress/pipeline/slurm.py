"""How Slurm's jobs ended: from the queue while it remembers them, and then from the accounts."""

import os
import subprocess
from collections.abc import Sequence

COMPLETED, FORGOTTEN = "COMPLETED", "FORGOTTEN"
# A preempted job that Slurm will start again is PENDING, not PREEMPTED.
_ENDS = (
    COMPLETED, "BOOT_FAIL", "CANCELLED", "DEADLINE", "FAILED",
    "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT",
)  # fmt: skip


def ended_jobs(jobs: Sequence[str], cluster: str | None = None) -> dict[str, str]:
    """The last state of those that have ended, by id. FORGOTTEN if no record is left of it."""
    common = ["--noheader", f"--user={os.getuid()}", *[f"--clusters={cluster}"] * bool(cluster)]
    queue = _states("squeue", *common, "--all", "--array", "--states=all", "--format=%i|%T")
    if queue is None:  # the controller is away for now
        return {}
    ended = {job: queue[job] for job in jobs if queue.get(job) in _ENDS}
    if gone := [job for job in jobs if job not in queue]:
        flags = ["--allocations", "--parsable2", "--format=JobID,State", f"--jobs={','.join(gone)}"]
        accounts = _states("sacct", *common, *flags) or {}
        ended |= {job: accounts[job] if accounts.get(job) in _ENDS else FORGOTTEN for job in gone}
    return ended


def _states(*command: str) -> dict[str, str] | None:
    # A user's SQUEUE_PARTITION and the like would hide jobs that still run.
    plain = {name: value for name, value in os.environ.items() if not name.startswith("SQUEUE_")}
    try:
        text = subprocess.check_output(
            command, env=plain, text=True, stderr=subprocess.DEVNULL, timeout=60
        )
    except (OSError, subprocess.SubprocessError):
        return None
    rows = (line.partition("|") for line in text.splitlines())
    return {job: state.partition(" ")[0] for job, _, state in rows}  # "CANCELLED by 1000"
