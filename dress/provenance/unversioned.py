"""Hard links to what has entered the store since DVC last saw it.

`dvc exp run` begins by resetting the store to dvc.lock. That would lose the trainings of a plain
Snakemake run, or of an experiment that was interrupted.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from dress.provenance.manifest import hash_contents
from dress.provenance.recipe import RESULTS, STORES
from dress.provenance.trail import ARTIFACT_NAME, try_manifest
from dress.text.writing import replacing

UNVERSIONED = RESULTS / "unversioned"
_STORE = STORES[False]  # DVC does not reset the licensed one


def protect(path: Path) -> None:
    """`path` is a new artifact, or a new record that keeps one."""
    if Path(".dvc").is_dir() and path.is_relative_to(_STORE):
        with suppress(OSError):  # a file system without hard links
            _link(path, UNVERSIONED / path.relative_to(_STORE))


def restore() -> None:
    artifacts = (path for path in UNVERSIONED.glob("*") if ARTIFACT_NAME.fullmatch(path.name))
    for spare in (*artifacts, *UNVERSIONED.glob("kept/[!.]*.json")):
        path = _STORE / spare.relative_to(UNVERSIONED)
        if not path.exists() and (spare.is_file() or _is_intact(spare)):
            _link(spare, path)


def _is_intact(spare: Path) -> bool:
    manifest = try_manifest(spare)
    return manifest is not None and manifest.outputs == hash_contents(spare)


def _link(source: Path, path: Path) -> None:
    with replacing(path) as temporary:
        if source.is_dir():
            shutil.copytree(source, temporary, copy_function=os.link)
        else:
            os.link(source, temporary)
