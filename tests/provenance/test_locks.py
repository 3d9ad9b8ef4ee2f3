import errno
import fcntl
import os
import threading

import pytest

from dress.errors import UserError
from dress.provenance import locks
from dress.provenance.locks import LOCKS, is_running, locked


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(locks, "POLL_SECONDS", 0.01)
    LOCKS.mkdir(parents=True)


@pytest.fixture(params=[None, errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def any_file_system(request, monkeypatch):
    def refuse(*_):
        raise OSError(request.param, os.strerror(request.param))

    if request.param:
        monkeypatch.setattr(fcntl, "flock", refuse)


def test_a_second_job_waits_for_the_first(any_file_system, monkeypatch):
    order, is_waiting = [], threading.Event()
    monkeypatch.setattr(locks.log, "warning", lambda *_: is_waiting.set())

    def second_job():
        with locked("job"):
            order.append("second")

    with locked("job"):
        second = threading.Thread(target=second_job)
        second.start()
        assert is_waiting.wait(60) and is_running("job")
        order.append("first")
    second.join()
    assert order == ["first", "second"] and not is_running("job")


def test_a_job_on_another_node_holds_the_lock_until_it_falls_silent(any_file_system):
    (LOCKS / "job.lock").write_text("process 1 on another-node")
    assert is_running("job")
    os.utime(LOCKS / "job.lock", (0, 0))
    assert not is_running("job")
    with locked("job"):
        assert str(os.getpid()) in (LOCKS / "job.lock").read_text()


def test_a_stuck_holder_ends_the_wait_with_a_message(monkeypatch):
    monkeypatch.setattr(locks, "SILENCE_SECONDS", 0.01)
    with (LOCKS / "job.lock").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        with pytest.raises(UserError, match="stuck"), locked("job"):
            pass
