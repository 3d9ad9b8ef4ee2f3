"""Where the workflow's own files are, in a checkout or in an installed wheel."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
PACKAGED_MODEL = PACKAGE / "packaged"
PACKAGED_JUDGE = PACKAGE / "judges" / "packaged" / "meaning"
CONFIG = Path("config/config.yaml")

# What `dress init` lays out. pyproject.toml puts the same files in the wheel.
WORKFLOW_FILES = (
    "Snakefile", "rules", "config", "envs", "profiles", ".gitignore",
    "dvc.yaml", "params.yaml", ".dvc/config", ".dvc/.gitignore", ".dvcignore",
)  # fmt: skip


def workflow_root() -> Path:
    """The folder that holds Snakefile, rules/ and config/."""
    packaged = PACKAGE / "workflow"
    return packaged if packaged.is_dir() else PACKAGE.parent


def base_config(root: Path | None = None) -> Path:
    """The working directory's config, or else that of the workflow in `root`."""
    return CONFIG if CONFIG.exists() else (root or workflow_root()) / CONFIG


def local_data() -> Path | None:
    """The folder that DRESS_DATA names, if any."""
    folder = os.environ.get("DRESS_DATA")
    return Path(folder).expanduser() if folder else None
