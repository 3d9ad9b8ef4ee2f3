"""The record beside each artifact of how it was made."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from dress.errors import UserError
from dress.provenance.checksums import hash_file, hash_files, hash_value, unequal_names
from dress.provenance.recipe import MANIFEST, Input, Recipe

FORMAT_VERSION = 1

Record = TypeVar("Record", bound=BaseModel)


class HashedInput(Input):
    sha256: str  # of the file, or of a folder's list of checksums


class Environment(BaseModel):
    git_commit: str | None
    git_dirty: bool | None
    libraries: dict[str, str]
    hardware: dict[str, Any]
    slurm_job: str | None


class Manifest(Recipe):
    format_version: int = FORMAT_VERSION
    inputs: dict[str, HashedInput]  # type: ignore[assignment]
    outputs: dict[str, str]  # SHA-256 by path inside the artifact
    code_hash: str
    seed: int | None
    started: str
    seconds: float
    earlier_seconds: float = 0.0  # of the attempts that this one went on from
    environment: Environment
    reused: str | None = None  # the twin that made the files; the times and environment are its


def hash_contents(folder: Path) -> dict[str, str]:
    """A manifest holds times, so it is no part of its artifact's checksum."""
    return {name: checksum for name, checksum in hash_files(folder).items() if name != MANIFEST}


def checksums_below(manifest: Manifest, path: Path) -> dict[str, str]:
    """What `manifest` records for a folder of its artifact, or under "." for one file."""
    files = {manifest.folder / name: checksum for name, checksum in manifest.outputs.items()}
    return {
        file.relative_to(path).as_posix(): checksum
        for file, checksum in files.items()
        if file.is_relative_to(path)
    }


def input_checksum(checksums: dict[str, str]) -> str:
    """Of a file or a folder, from what `checksums_below` gives for it."""
    return checksums.get(".") or hash_value(checksums)


def intact_checksum(path: Path, artifact: Path) -> str:
    """Of a file or folder in the store, which must be what its manifest records."""
    found = hash_contents(path) if not path.is_file() else {".": hash_file(path)}
    if changed := unequal_names(found, checksums_below(read_manifest(artifact), path)):
        raise UserError(
            f"{path / changed[0]} is not what its manifest records. "
            f"Remove {artifact} to build it again."
        )
    return input_checksum(found)


def read_manifest(folder: Path) -> Manifest:
    return read_versioned(Manifest, folder / MANIFEST, f"Remove {folder} to build it again.")


def read_versioned(model: type[Record], path: Path, remedy: str) -> Record:
    try:
        content = json.loads(path.read_bytes())
        if content["format_version"] > model.model_fields["format_version"].default:
            raise UserError(f"{path} was written by a newer DRESS. Upgrade to read it.")
        return model.model_validate(content)
    except (FileNotFoundError, NotADirectoryError):
        raise UserError(f"{path} does not exist.") from None
    except (json.JSONDecodeError, UnicodeError, ValidationError, KeyError, TypeError):
        raise UserError(f"{path} is damaged. {remedy}") from None
