import tarfile
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def released_folder(tmp_path, monkeypatch):
    """The folder that `dress init` of the release laid out, after some runs, as the working one."""
    with tarfile.open(Path(__file__).with_name("6769ba7.tar.xz")) as tar:
        tar.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path / "run")
