import subprocess
import sys

import pytest

from dress.errors import UserError
from dress.inference.conversions import converted
from tests.support import ROOT

# It stops half way through, until its standard input closes.
CONVERTING = """
import sys
from dress.inference.conversions import converted
def convert(folder):
    (folder / "first").write_text(sys.argv[1])
    sys.stdin.read()
    (folder / "second").write_text(sys.argv[1])
folder = converted("model", "key", convert)
print((folder / "first").read_text(), (folder / "second").read_text())
"""


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DRESS_CACHE", str(tmp_path / "a cache"))


def start(name, says):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-c", CONVERTING, name]
    process = subprocess.Popen(command, cwd=ROOT, text=True, **pipes)
    assert process.stderr.readline().startswith(says)
    return process


def test_two_first_runs_convert_once():
    first, second = start("A", "Converting the model"), start("B", "Waiting for another run")
    assert first.communicate() == second.communicate() == ("A A\n", "")


def test_a_killed_run_is_taken_over(tmp_path):
    first, second = start("A", "Converting the model"), start("B", "Waiting for another run")
    first.kill()
    first.communicate()
    assert second.communicate()[0] == "B B\n"
    assert len([path for path in (tmp_path / "a cache").iterdir() if path.is_dir()]) == 1


def convert(folder):
    (folder / "weights").write_text("whole")


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("w")])
def test_a_damaged_entry_is_made_again(damage):
    damage(converted("model", "key", convert) / "weights")
    assert (converted("model", "key", convert) / "weights").read_text() == "whole"


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "a cache").write_text("a file")
    with pytest.raises(UserError, match=r"cannot be written in .*a cache.*DRESS_CACHE"):
        converted("model", "key", convert)
