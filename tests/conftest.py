import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import ROOT, skip_outside_ci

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
