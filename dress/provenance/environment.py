"""Facts about the machine and the checkout, for a manifest."""

import os
import platform
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from dress.config.locations import PACKAGE
from dress.provenance.manifest import Environment
from dress.version import __version__

_LIBRARIES = (
    "torch", "numpy", "scipy", "matplotlib", "sacrebleu", "sacremoses", "stanza",
    "transformers", "tokenizers", "peft", "rapidfuzz", "safetensors", "jinja2", "pydantic",
)  # fmt: skip


class Checkout(NamedTuple):
    commit: str | None
    dirty: bool | None


def describe_checkout() -> Checkout:
    """Call this before a stage runs: people go on committing while it trains."""
    commit = git_commit()
    changes = commit and _git("status", "--porcelain", "--untracked-files=no")
    return Checkout(commit, bool(changes) if commit else None)


def describe_environment(threads: int, checkout: Checkout) -> Environment:
    """Call this after a stage has run: it lists the libraries and the card that were used."""
    libraries = {name: metadata.version(name) for name in _LIBRARIES if name in sys.modules}
    return Environment(
        git_commit=checkout.commit,
        git_dirty=checkout.dirty,
        libraries={"dress": __version__, "python": platform.python_version(), **libraries},
        hardware={
            "system": f"{platform.system()} {platform.machine()}",
            "processor": _processor(),
            "threads": threads,
            "gpu": _gpu(),
        },
        slurm_job=os.environ.get("SLURM_JOB_ID"),
    )


def git_commit() -> str | None:
    return _git("rev-parse", "HEAD")


def _git(*arguments: str) -> str | None:
    # An installed copy may lie inside some other project's checkout.
    if not (PACKAGE.parent / ".git").exists():
        return None
    command = ["git", "--no-optional-locks", "-C", str(PACKAGE.parent), *arguments]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    for line in info.read_text().splitlines() if info.exists() else []:
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor()


def _gpu() -> str | None:
    torch = sys.modules.get("torch")
    return torch.cuda.get_device_name() if torch and torch.cuda.is_initialized() else None
