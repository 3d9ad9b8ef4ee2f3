import os
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from dress.errors import UserError
from dress.provenance import locks
from dress.provenance.locks import LOCKS, locked, running_jobs
from tests.support import ROOT

LEASE = LOCKS / "job.lease"
HOLDER = """
import sys
from dress.provenance import locks
locks.BEAT_SECONDS, locks.SILENCE_SECONDS = map(float, sys.argv[1:])
with locks.locked("job"):
    print("holding", flush=True)
    input()
    locks.require_held("job")
    print("finished")
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(locks, "BEAT_SECONDS", 0.05)


@contextmanager
def holder(beat=0.05):
    command = [sys.executable, "-c", HOLDER, str(beat), str(locks.SILENCE_SECONDS)]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen(command, text=True, env=environment, **pipes) as process:
        assert process.stdout.readline() == "holding\n"
        yield process


def test_a_second_job_waits_for_the_first(monkeypatch):
    order, is_waiting = [], threading.Event()
    monkeypatch.setattr(locks.log, "warning", lambda *_: is_waiting.set())

    def second_job():
        with locked("job"):
            order.append("second")

    with locked("job"):
        second = threading.Thread(target=second_job)
        second.start()
        assert is_waiting.wait(60) and running_jobs() == {"job"}
        order.append("first")
    second.join()
    assert order == ["first", "second"] and not running_jobs()


def test_a_killed_job_holds_nothing():
    with holder() as process:
        assert running_jobs() == {"job"}
        process.kill()
    assert LEASE.exists() and not running_jobs()


def test_a_job_on_another_node_holds_the_lock_until_it_falls_silent(monkeypatch):
    monkeypatch.setattr(locks, "SILENCE_SECONDS", 0.5)
    with locked("job"):
        record = LEASE.read_text()
    LEASE.write_text(record.replace("host=", "host=another-"))
    os.utime(LEASE, (2**32, 2**32))
    assert running_jobs() == {"job"}
    os.utime(LEASE, (0, 0))
    assert not running_jobs()
    with locked("job"):
        assert "another-" not in LEASE.read_text()


@pytest.mark.parametrize("beat", [0.05, 100], ids=["at a heartbeat", "before its last step"])
def test_a_job_that_loses_its_lease_stops(beat):
    with holder(beat) as process:
        LEASE.unlink()
        with locked("job"):
            if beat < 1:
                process.wait(60)
            output, errors = process.communicate("\n")
            assert running_jobs() == {"job"}
    assert (process.returncode, output) == (1, "") and "lost its lock on job" in errors


def test_an_empty_lease_ends_the_wait_with_a_message(monkeypatch):
    monkeypatch.setattr(locks, "SILENCE_SECONDS", 0.1)
    LOCKS.mkdir(parents=True)
    (LOCKS / "other.lock").touch()  # as earlier versions left them
    LEASE.touch()
    with pytest.raises(UserError, match=r"job\.lease\. Remove it"), locked("other"), locked("job"):
        pass
