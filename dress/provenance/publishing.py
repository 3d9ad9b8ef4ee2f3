"""Readable paths: copies of the current config's artifacts, each with a record of its origin."""

import json
import shutil
from pathlib import Path
from typing import Any

from dress.provenance.checksums import hash_file, hash_files
from dress.text.writing import remove, replacing, write_json

RECORDS = Path("results/published")


def publish(artifact: Path, source: Path, path: Path) -> None:
    with replacing(path) as temporary:
        (shutil.copytree if source.is_dir() else shutil.copyfile)(source, temporary)
    record = {
        "format_version": 1,
        "artifact": artifact.as_posix(),
        "path": source.as_posix(),
        "files": checksums(path),
    }
    write_json(record_path(path), record)


def shows(path: Path, source: Path) -> bool:
    """Whether `path` was last copied from `source`."""
    return read_record(path).get("path") == source.as_posix()


def withdraw(path: Path) -> None:
    """Remove a copy, unless someone has edited it since. The store keeps the original."""
    if path.exists() and read_record(path).get("files") == checksums(path):
        remove(path)
        remove(record_path(path))


def checksums(path: Path) -> dict[str, str]:
    return hash_files(path) if path.is_dir() else {"": hash_file(path)}


def record_path(path: Path) -> Path:
    return RECORDS / f"{path.relative_to(RECORDS.parent)}.json"


def read_record(path: Path) -> dict[str, Any]:
    """Empty if there is none."""
    try:
        return json.loads(record_path(path).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
