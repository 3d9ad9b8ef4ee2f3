"""Keeps the readable paths true to one run: whose turn it is, and what must make way."""

import logging
import os
import time
import uuid
from collections.abc import Collection
from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path

from dress.errors import UserError
from dress.pipeline.frozen import RUNS, Plan
from dress.provenance.checksums import hash_value
from dress.provenance.locks import locked, running_jobs
from dress.provenance.publishing import is_edited, published_paths, read_record, record_path, shows
from dress.provenance.recipe import KEY_LENGTH, RESULTS
from dress.text.writing import remove, write_text

EARLIER = RESULTS / "earlier"  # of each file, the last version that was withdrawn
SET_ASIDE = RESULTS / "set-aside"  # what cannot be made again; only the user removes it

_PUBLISHER = RUNS / "publisher.txt"
_BY_DATASET = ("models", "outputs", "controls", "curves", "data")

log = logging.getLogger(__name__)


def is_current(plan: Plan, path: str) -> bool:
    copy = Path(path)
    return copy.exists() and shows(copy, Path(plan.published[path].path)) and not is_edited(copy)


def withdraw_outdated(plan: Plan) -> None:
    """A table that was not asked for this time must not pass for the current config's."""
    with locked("publishing"):
        datasets = set(map(_dataset, map(Path, plan.published)))
        # Another dataset's models and outputs have paths of their own, and may stay.
        others = [path.as_posix() for path in published_paths() if _dataset(path) in datasets]
        paths = dict.fromkeys([*plan.published, *others])
        withdraw(plan, [p for p in paths if p not in plan.published or not is_current(plan, p)])


def withdraw(plan: Plan, paths: Collection[str]) -> None:
    aside, earlier = SET_ASIDE / datetime.now().strftime("%Y-%m-%d_%H.%M.%S.%f"), 0
    for path in map(Path, paths):
        is_last_copy = path.is_dir() and not Path(read_record(path).get("path", "")).exists()
        if is_last_copy and path.as_posix() not in plan.published:
            log.warning("note: %s is an earlier run's. It stays, as the store lacks it.", path)
            continue
        if path.exists() and (is_last_copy or is_edited(path)):
            why = "the store lacks it" if is_last_copy else "it was changed after it was made"
            log.warning("note: %s is now %s, as %s.", path, _move(path, aside), why)
        elif path.is_file():
            _move(path, EARLIER)
            earlier += 1
        remove(path)
        remove(record_path(path))
    if earlier:
        log.warning("note: %d results are out of date, and are now in %s/.", earlier, EARLIER)


def running(plan: Plan) -> AbstractContextManager[None]:
    """Held for as long as a run lasts."""
    return locked(f"{_run_name(plan)}-{uuid.uuid4().hex[:8]}")


def take_turn(plan: Plan) -> bool:
    """False while a run is going that publishes other results."""
    with locked("publishing"):
        last = _PUBLISHER.read_text() if _PUBLISHER.exists() else None
        if last not in (None, _run_name(plan)) and _is_going(last):
            return False
        write_text(_PUBLISHER, _run_name(plan))
        return True


def wait_for_turn(plan: Plan) -> None:
    log.warning("Another run in this folder has other settings. This one publishes after it.")
    while _is_going(_run_name(plan)):
        if take_turn(plan):
            return withdraw_outdated(plan)
        time.sleep(1)
    raise UserError("The run that this job belongs to has ended.")


def _run_name(plan: Plan) -> str:
    sources = {path: source.path for path, source in plan.published.items()}
    return f"run-{hash_value(sources)[:KEY_LENGTH]}"


def _is_going(name: str | None) -> bool:
    return any(job.startswith(f"{name}-") for job in running_jobs())


def _dataset(path: Path) -> str | None:
    _, folder, name, *_ = (*path.parts, "")
    return name.partition(".")[0] if folder in _BY_DATASET else None


def _move(path: Path, folder: Path) -> Path:
    place = folder / path.relative_to(RESULTS)
    place.parent.mkdir(parents=True, exist_ok=True)
    os.replace(path, place)
    return place
