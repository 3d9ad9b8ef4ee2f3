import os
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.support import ROOT, TINY, skip_outside_ci, snakemake

# Test processes run side by side; torch's idle threads would spin against each other.
os.environ["OMP_NUM_THREADS"] = "1"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of public data and expected scores."""
    folder = Path(os.environ.get("DRESS_DATA") or ROOT.parent / "shared").resolve()
    if not (folder / "golden").is_dir():
        skip_outside_ci("needs DRESS_DATA to name a folder with mirror/, corpora/ and golden/")
    return folder


@pytest.fixture(scope="session")
def tiny_run(tmp_path_factory):
    """A folder where the tests' scenario has been built in full. Copy it before changing it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "tiny run"
    with FileLock(f"{folder}.lock"):
        if not (folder / "results" / "report.html").exists():
            snakemake(folder, "--configfile", TINY)
    return folder


@pytest.fixture(scope="session")
def hub_model(tmp_path_factory):
    """Gives the folder of a tiny model, such as "t5" or "gpt2"."""
    from tests import hub_models

    return cache(lambda kind: hub_models.save(kind, tmp_path_factory.mktemp(kind)))
