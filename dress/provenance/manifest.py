"""The record beside each artifact of how it was made."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from dress.errors import UserError
from dress.provenance.recipe import MANIFEST, Input, Recipe

FORMAT_VERSION = 1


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
    environment: Environment


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        content = json.loads(path.read_bytes())
        if content["format_version"] > FORMAT_VERSION:
            raise UserError(f"{path} was written by a newer DRESS. Upgrade to read it.")
        return Manifest.model_validate(content)
    except FileNotFoundError:
        raise UserError(f"{path} does not exist.") from None
    except (json.JSONDecodeError, UnicodeError, ValidationError, KeyError, TypeError):
        raise UserError(f"{path} is damaged. Remove {folder} to build it again.") from None
