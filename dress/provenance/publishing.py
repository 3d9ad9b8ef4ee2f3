"""Readable paths: copies of the current config's artifacts, each with a record of its origin."""

import json
import shutil
from pathlib import Path
from typing import Any

from dress.provenance.checksums import hash_file, hash_files
from dress.provenance.manifest import intact_checksum
from dress.text.writing import replacing, write_json

RECORDS = Path("results/published")


def publish(artifact: Path, source: Path, path: Path) -> None:
    intact_checksum(source, artifact)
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


def is_edited(path: Path, root: Path = Path()) -> bool:
    return read_record(path, root).get("files") != checksums(root / path)


def published_paths() -> list[Path]:
    records = (path.relative_to(RECORDS) for path in RECORDS.rglob("[!.]*.json") if path.is_file())
    return sorted(RECORDS.parent / record.with_suffix("") for record in records)


def checksums(path: Path) -> dict[str, str]:
    return hash_files(path) if path.is_dir() else {"": hash_file(path)}


def record_path(path: Path) -> Path:
    return RECORDS / f"{path.relative_to(RECORDS.parent)}.json"


def read_record(path: Path, root: Path = Path()) -> dict[str, Any]:
    """Empty if there is none that can be read."""
    try:
        record = json.loads((root / record_path(path)).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    is_whole = isinstance(record, dict) and record.keys() >= {"artifact", "path", "files"}
    return record if is_whole else {}
