import pytest

from dress.cli.main import main
from tests.support import copy_run


@pytest.fixture
def built(tiny_run, tmp_path, monkeypatch):
    """A copy of the tests' run, as the working directory."""
    monkeypatch.chdir(copy_run(tiny_run, tmp_path / "a run"))
    return tmp_path / "a run"


@pytest.fixture
def command(capsys):
    """Run `dress`, check its exit status, and return all that it printed."""

    def call(*arguments, status=0):
        found = main([str(argument) for argument in arguments])
        printed = "".join(capsys.readouterr())
        assert found == status, printed
        return printed

    return call
