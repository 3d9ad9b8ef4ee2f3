"""The cache of converted models. An entry appears whole, by one rename, or not at all."""

import json
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from dress.errors import UserError
from dress.provenance.checksums import hash_value
from dress.text.writing import remove, write_json

_SIZES = "sizes.json"

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    folder = os.environ.get("DRESS_CACHE")
    return Path(folder).expanduser() if folder else user_cache_path("dress", appauthor=False)


def converted(name: str, key: Any, convert: Callable[[Path], None]) -> Path:
    """The folder that `convert` fills, the first time. `key` is all that decides its content."""
    folder = cache_folder() / f"{name}-{hash_value(key)[:16]}"
    if _is_whole(folder):
        return folder
    from filelock import FileLock, Timeout

    # The system frees this lock when its holder is killed.
    lock = FileLock(folder.with_name(f".{folder.name}.lock"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            log.warning("Waiting for another run, which is converting the %s.", name)
            lock.acquire()
        if not _is_whole(folder):
            log.warning("Converting the %s for speed, once, into %s.", name, folder)
            _fill(folder, convert)
    except OSError as error:
        raise UserError(
            f"The converted {name} cannot be written in {folder.parent}: "
            f"{error.strerror or error}. Set DRESS_CACHE to another folder, or use --backend torch."
        ) from None
    finally:
        lock.release()
    return folder


def _fill(folder: Path, convert: Callable[[Path], None]) -> None:
    unfinished = folder.with_name(f".{folder.name}.unfinished")
    remove(unfinished)  # a killed run's
    unfinished.mkdir()
    try:
        convert(unfinished)
        sizes = {path.name: path.stat().st_size for path in unfinished.iterdir()}
        write_json(unfinished / _SIZES, sizes)
        remove(folder)
        unfinished.rename(folder)
    finally:
        remove(unfinished)


def _is_whole(folder: Path) -> bool:
    """A disk cleaner or a power cut may have taken a part."""
    try:
        sizes = json.loads((folder / _SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False
