"""Finding the artifact behind a path, in a run's results or a crate, and all behind that one."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from dress.errors import UserError
from dress.provenance.checksums import hash_file, hash_files
from dress.provenance.manifest import Manifest, read_manifest
from dress.provenance.publishing import is_edited, read_record, record_path
from dress.provenance.recipe import KEY_LENGTH, MANIFEST, RESULTS, STORES

METADATA = "ro-crate-metadata.json"
ARTIFACT_NAME = re.compile(rf"[a-z_]+-[0-9a-f]{{{KEY_LENGTH}}}")


class Crate:
    """An unpacked crate. It is a results folder whose store holds only manifests.

    Files go by their names inside it, and artifacts by their folders as manifests give them.
    """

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


class Place(NamedTuple):
    results: Path  # a run's results/, or an unpacked crate
    path: Path  # this and the next begin with results/, as in manifests
    artifact: Path
    readable: Path | None  # the readable path that `path` is, or lies in
    crate: Crate | None = None

    @property
    def stored(self) -> Path:
        """Where the artifact's manifest lies on this machine."""
        return self.results / self.artifact.relative_to(RESULTS)

    @property
    def is_edited(self) -> bool:
        if self.readable and self.crate:
            inner = self.readable.relative_to(RESULTS)
            return self.crate.found(inner) != self.crate.listed(inner)
        return self.readable is not None and is_edited(self.readable, self.results.parent)


def locate(path: Path) -> Place:
    """`path` is a readable path, an artifact's folder, or anything inside either."""
    if (crate := crate_around(path)) and (place := _place_in_crate(crate, path)):
        return place
    # Unresolved first, since results/ may be a link to another disk.
    for whole in (Path(os.path.abspath(path)), path.resolve()):
        for results in (folder for folder in whole.parents if folder.name == RESULTS.name):
            if place := _place(results.parent, whole.relative_to(results.parent)):
                return place
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    raise UserError(
        f"There is no record of how {path} was made. Name a table, figure, output or model "
        f"under {RESULTS}/, or a folder in {STORES[False]}/."
    )


def _place(root: Path, path: Path) -> Place | None:
    for outer in (path, *path.parents[:-2]):
        if outer.parent in STORES.values() and ARTIFACT_NAME.fullmatch(outer.name):
            return Place(root / RESULTS, path, outer, None) if (root / outer).is_dir() else None
        if (root / record_path(outer)).is_file():
            artifact = read_record(outer, root).get("artifact")
            if artifact is None:
                raise UserError(f"{record_path(outer)} is damaged. Run the workflow to renew it.")
            return Place(root / RESULTS, path, Path(artifact), outer)
    return None


def _place_in_crate(crate: Crate, path: Path) -> Place | None:
    inner = Path(os.path.relpath(path, crate.folder))
    named, folder = RESULTS / inner, Path(RESULTS, *inner.parts[:2])
    if folder.parent in STORES.values() and ARTIFACT_NAME.fullmatch(folder.name):
        return Place(crate.folder, named, folder, None, crate) if path.exists() else None
    artifact = crate.maker_of(inner)
    return Place(crate.folder, named, artifact, named, crate) if artifact else None


def stored_folders(stage: str = "*") -> list[Path]:
    """The artifacts in both stores. A job that has not finished leaves at most an empty folder."""
    folders = (folder for store in STORES.values() for folder in store.glob(f"{stage}-*"))
    return sorted(each for each in folders if ARTIFACT_NAME.fullmatch(each.name) and each.is_dir())


def stored_manifests(stage: str) -> list[Manifest]:
    """Newest first, without those that cannot be read."""
    found = (try_manifest(folder) for folder in stored_folders(stage))
    return sorted(filter(None, found), key=lambda manifest: manifest.started, reverse=True)


def try_manifest(folder: Path) -> Manifest | None:
    try:
        return read_manifest(folder)
    except UserError:
        return None


def read_chain(artifacts: Iterable[Path], results: Path = RESULTS) -> dict[str, Manifest | None]:
    """These artifacts and all behind them, by folder. None stands for an unreadable manifest."""
    chain: dict[str, Manifest | None] = {}
    pending = [artifact.as_posix() for artifact in artifacts]
    for folder in pending:
        if folder not in chain:
            manifest = chain[folder] = try_manifest(results / folder.removeprefix(f"{RESULTS}/"))
            links = manifest.inputs.values() if manifest else ()
            pending += [link.artifact for link in links if link.artifact]
    return chain


def chain_behind(place: Place) -> dict[str, Manifest | None]:
    """Like `read_chain`, for an artifact that must itself be there."""
    if not (place.stored / MANIFEST).exists():
        raise UserError(
            f"{place.artifact / MANIFEST} does not exist. Run the workflow to build it."
        )
    read_manifest(place.stored)
    return read_chain([place.artifact], place.results)
