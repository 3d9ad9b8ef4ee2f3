"""SHA-256 of files, folders and JSON values."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def hash_value(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_files(folder: Path) -> dict[str, str]:
    """Every file below `folder` by its relative path, without hidden ones such as .DS_Store."""
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        name.as_posix(): hash_file(folder / name)
        for name in names
        if not any(part.startswith(".") for part in name.parts)
    }


def unequal_names(found: Mapping[str, str], recorded: Mapping[str, str]) -> list[str]:
    """The names that have another checksum, or stand on one side only."""
    return sorted({name for name, _ in found.items() ^ recorded.items()})


def hash_path(path: Path) -> str:
    return hash_value(hash_files(path)) if path.is_dir() else hash_file(path)
