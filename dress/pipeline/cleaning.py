"""What the workflow made and no longer needs. Whatever it cannot prove to be its own stays."""

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from dress.pipeline.frozen import RUNS, Plan, folders_of, last_run, plan_path
from dress.provenance.kept import all_kept
from dress.provenance.locks import LOCKS, running_jobs
from dress.provenance.publishing import is_edited, published_paths, read_record, record_path
from dress.provenance.recipe import FINISHED, KEY_LENGTH, MANIFEST, RESULTS, WORK
from dress.provenance.trail import ARTIFACT_NAME, read_chain, stored_folders, try_manifest
from dress.provenance.unversioned import UNVERSIONED
from dress.stages.planning.keys import STAGES

log = logging.getLogger(__name__)


def last_used() -> set[str]:
    """The artifacts of the last run. One with nothing to do never starts, but freezes its plan."""
    frozen = sorted(RUNS.glob("*/plan.json"), key=lambda path: path.stat().st_mtime)
    return last_run().union(*map(folders_of, frozen[-1:]))


def find_unneeded(plans: Sequence[Plan], spared: set[str]) -> Iterator[list[Path]]:
    """Each list is one thing, followed by the logs and records that go with it."""
    running = running_jobs()
    frozen = {path: _names(folders_of(path)) for path in sorted(RUNS.glob("*/plan.json"))}
    # A run with a live job has more jobs waiting, which need the rest of its plan.
    live = {path for path, names in frozen.items() if names & running}
    needed = running.union(
        _names(spared), *(frozen[path] for path in live), *(_names(set(p.recipes)) for p in plans)
    )

    for path in published_paths():
        artifact = Path(read_record(path).get("artifact", ""))
        if artifact.name in needed:
            continue
        if path.exists() and is_edited(path):
            log.warning("%s stays, with all behind it: it was edited.", path)
            needed |= _names(set(read_chain([artifact])))
        else:
            yield [path, record_path(path)] if path.exists() else [record_path(path)]

    kept = all_kept()
    for folder in stored_folders():
        if _is_unneeded(folder, needed) and _holds_only_its_own(folder):
            yield [folder, *_traces(folder.name), *(r.path for r in kept if r.folder == folder)]
    for folder in sorted([*WORK.glob("*"), *UNVERSIONED.glob("*")]):
        if _is_unneeded(folder, needed):
            yield [folder, *_traces(folder.name)]
    for path in sorted(frozen.keys() - live - set(map(plan_path, plans))):
        if re.fullmatch(f"[0-9a-f]{{{KEY_LENGTH}}}", path.parent.name) and frozen[path] - needed:
            yield [path.parent]


def size_of(path: Path) -> int:
    return sum(file.lstat().st_size for file in (path, *path.rglob("*")) if file.is_file())


def _names(folders: set[str]) -> set[str]:
    return {Path(folder).name for folder in folders}


def _is_unneeded(folder: Path, needed: set[str]) -> bool:
    is_ours = ARTIFACT_NAME.fullmatch(folder.name) and folder.name.partition("-")[0] in STAGES
    return (
        bool(is_ours) and folder.is_dir() and not folder.is_symlink() and folder.name not in needed
    )


def _holds_only_its_own(folder: Path) -> bool:
    manifest = try_manifest(folder)
    own = {MANIFEST, *manifest.outputs} if manifest else set()
    files = (path for path in folder.rglob("*") if not path.is_dir() and path.name != ".DS_Store")
    foreign = sorted({path.relative_to(folder).as_posix() for path in files} - own)
    if foreign:
        log.warning("%s stays: no manifest lists its file %s.", folder, foreign[0])
    return not foreign


def _traces(name: str) -> list[Path]:
    logs = (path for end in ("log", "tsv") for path in RESULTS.glob(f"logs/*/{name}.{end}"))
    return [*logs, *LOCKS.glob(f"{name}.json"), *FINISHED.glob(name)]
