"""One job at a time for each artifact. A job can outlive the Snakemake that started it.

The lock is flock where the file system has it, which a killed job cannot leave behind. Its holder
also touches the file as a sign of life. That stands in for flock elsewhere, and ends the wait for a
holder that is stuck.
"""

import fcntl
import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from dress.errors import UserError
from dress.provenance.recipe import RESULTS

LOCKS = RESULTS / "locks"
BEAT_SECONDS = 10.0
SILENCE_SECONDS = 180.0  # well above the minute for which NFS may cache a file's time
POLL_SECONDS = 1.0

log = logging.getLogger(__name__)


@contextmanager
def locked(name: str) -> Iterator[None]:
    LOCKS.mkdir(parents=True, exist_ok=True)
    path = LOCKS / f"{name}.lock"
    with path.open("ab", buffering=0) as file:
        _wait_for_turn(file, path)
        file.truncate(0)
        file.write(f"process {os.getpid()} on {socket.gethostname()}".encode())
        released = threading.Event()
        beating = threading.Thread(target=_beat, args=(path.absolute(), released), daemon=True)
        beating.start()
        try:
            yield
        finally:
            released.set()
            file.truncate(0)


def is_running(name: str) -> bool:
    path = LOCKS / f"{name}.lock"
    if not path.exists():
        return False
    with path.open("ab") as file:
        return _is_taken(file, path)


def _wait_for_turn(file: IO[bytes], path: Path) -> None:
    if not _is_taken(file, path):
        return
    holder = path.read_text() or "another process"
    log.warning("Waiting for %s, which is already building %s.", holder, path.stem)
    began = time.monotonic()
    while _is_taken(file, path):
        if min(time.monotonic() - began, _silence(path)) > 2 * SILENCE_SECONDS:
            raise UserError(f"{path} is held by {holder}, which seems stuck. End it and rerun.")
        time.sleep(POLL_SECONDS)


def _is_taken(file: IO[bytes], path: Path) -> bool:
    """If it is not, `file` now holds the flock."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except OSError:  # no flock here
        return path.stat().st_size > 0 and abs(_silence(path)) < SILENCE_SECONDS
    # Some cluster file systems grant flock on each node apart.
    holder = path.read_text()
    is_elsewhere = bool(holder) and not holder.endswith(f" on {socket.gethostname()}")
    return is_elsewhere and abs(_silence(path)) < SILENCE_SECONDS


def _silence(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _beat(path: Path, released: threading.Event) -> None:
    while not released.wait(BEAT_SECONDS):
        with suppress(OSError):
            os.utime(path)
