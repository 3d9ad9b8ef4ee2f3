"""The command that starts `dress` in a job, with the same code that made the plan."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from dress.config.locations import PACKAGE
from dress.provenance.checksums import hash_value


def dress_command(*, conda: bool) -> str:
    """`exec`, since a shell in between would die of SIGTERM and end the job before it has saved."""
    if conda:
        python, search_path = '"$CONDA_PREFIX"/bin/python -s', [str(_folder_with_package_alone())]
    else:
        own = [] if _is_installed() else [str(PACKAGE.parent)]
        python, search_path = shlex.quote(sys.executable), [*own, os.getenv("PYTHONPATH", "")]
    joined = os.pathsep.join(filter(None, search_path))
    return f"PYTHONPATH={shlex.quote(joined)} exec {python} -P -m dress"


def _is_installed() -> bool:
    return any(PACKAGE.parent.glob("dress-*.dist-info"))


def _folder_with_package_alone() -> Path:
    """The rest of site-packages would hide the conda environment's own libraries."""
    if not _is_installed():
        return PACKAGE.parent
    folder = Path(".snakemake/dress", hash_value(str(PACKAGE))[:16]).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        (folder / "dress").symlink_to(PACKAGE)
    return folder
