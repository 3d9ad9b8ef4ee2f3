"""An unpacked crate. It is a results folder whose store holds only manifests."""

import json
import os
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from dress.errors import UserError
from dress.provenance.checksums import hash_file, hash_files
from dress.provenance.recipe import MANIFEST, RESULTS, STORES

METADATA = "ro-crate-metadata.json"


class Crate:
    """Files go by their names inside it, and artifacts by their folders as manifests give them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.checksums: dict[str, str] = {}
        self.makers: dict[str, Path] = {}  # the artifact that each result is a copy from
        try:
            self._read(json.loads((folder / METADATA).read_bytes())["@graph"])
        except (ValueError, LookupError, TypeError):
            raise UserError(
                f"{folder / METADATA} is damaged, or not from `dress crate`. Unpack it again."
            ) from None

    def _read(self, graph: list[dict[str, Any]]) -> None:
        entities = {entity["@id"]: entity for entity in graph}
        for link in entities["./"]["hasPart"]:
            self.checksums[unquote(link["@id"])] = entities[link["@id"]]["sha256"]
        for link in entities["./"]["mentions"]:
            artifact, *copies = (made["@id"] for made in entities[link["@id"]]["result"])
            manifest = unquote(entities[artifact]["subjectOf"][0]["@id"])
            maker = RESULTS / manifest.removesuffix(MANIFEST)
            self.makers |= {unquote(copy): maker for copy in copies}

    def maker_of(self, path: Path) -> Path | None:
        """The artifact behind a result, which may be a model's folder."""
        makers = {maker for name, maker in self.makers.items() if Path(name).is_relative_to(path)}
        return makers.pop() if len(makers) == 1 else None

    def listed(self, path: Path) -> dict[str, str]:
        return {n: sha256 for n, sha256 in self.checksums.items() if Path(n).is_relative_to(path)}

    def found(self, path: Path) -> dict[str, str]:
        whole = self.folder / path
        if whole.is_dir():
            return {(path / name).as_posix(): sha256 for name, sha256 in hash_files(whole).items()}
        return {path.as_posix(): hash_file(whole)} if whole.exists() else {}


def crate_around(path: Path) -> Crate | None:
    """The crate that `path` is or lies in, unless a run's folder is nearer."""
    whole = Path(os.path.abspath(path))
    for folder in (whole, *whole.parents):
        if any((folder / store).is_dir() for store in STORES.values()):
            return None
        if (folder / METADATA).is_file():
            return Crate(folder)
    return None
