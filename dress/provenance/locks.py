"""One job at a time for each artifact. A job can outlive the Snakemake that started it.

The lock is a lease: a file that its holder keeps touching, which needs no flock across nodes. It
passes on at once if its holder died on this machine, and otherwise when it has fallen silent.
"""

import logging
import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import SoftFileLease, Timeout

from dress.errors import UserError
from dress.provenance.recipe import RESULTS

LOCKS = RESULTS / "locks"
BEAT_SECONDS = 10.0
SILENCE_SECONDS = 180.0  # well above the minute for which NFS may cache a file's time

log = logging.getLogger(__name__)


@contextmanager
def locked(name: str) -> Iterator[None]:
    lease, timeout = _lease(name), 0.0
    while not lease.is_locked:
        try:
            lease.acquire(timeout, poll_interval=BEAT_SECONDS / 10)
        except Timeout:
            if not timeout:
                log.warning("Waiting for the job that holds %s.", lease.lock_file)
            elif not is_running(name):  # an empty file names no holder, and never lapses
                raise UserError(f"No job holds {lease.lock_file}. Remove it and rerun.") from None
            timeout = 2 * SILENCE_SECONDS
    try:
        yield
    finally:
        lease.release()


def require_held(name: str) -> None:
    """Before a job's last step, which may come sooner than its next heartbeat."""
    if not _lease(name).is_lock_held_by_us:
        _stop(name)


def is_running(name: str) -> bool:
    with suppress(Timeout), _lease(name).acquire(timeout=0):
        return False
    with suppress(FileNotFoundError):
        return time.time() - (LOCKS / f"{name}.lease").stat().st_mtime < SILENCE_SECONDS
    return False


def live_names() -> set[str]:
    """Like `running_jobs`, but it takes no lock, and so changes nothing and needs no rights."""
    names = set()
    for path in LOCKS.glob("*.lease"):
        with suppress(FileNotFoundError):
            owner, silence = _lease(path.stem).owner, time.time() - path.stat().st_mtime
            is_here = owner and owner.hostname == socket.gethostname()
            if silence < SILENCE_SECONDS and not (owner and is_here and not _exists(owner.pid)):
                names.add(path.stem)
    return names


def _exists(pid: int) -> bool:
    with suppress(ProcessLookupError):
        with suppress(PermissionError):  # another user's
            os.kill(pid, 0)
        return True
    return False


def running_jobs() -> set[str]:
    return {path.stem for path in LOCKS.glob("*.lease") if is_running(path.stem)}


def _lease(name: str) -> SoftFileLease:
    return SoftFileLease(
        LOCKS / f"{name}.lease",
        lease_duration=SILENCE_SECONDS,
        heartbeat_interval=BEAT_SECONDS,
        on_compromise=lambda _: _stop(name),
    )


def _stop(name: str) -> None:
    """As if killed: a checkpoint or a cleaning up would now harm the other job's files."""
    log.error("error: This job lost its lock on %s, which another may be building. Rerun.", name)
    os._exit(1)
