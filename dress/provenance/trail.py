"""Finding the artifact behind a path, and all the artifacts behind that one."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from dress.errors import UserError
from dress.provenance.manifest import Manifest, read_manifest
from dress.provenance.publishing import is_edited, read_record, record_path
from dress.provenance.received import Crate, crate_around
from dress.provenance.recipe import KEY_LENGTH, MANIFEST, RESULTS, STORES

ARTIFACT_NAME = re.compile(rf"[a-z_]+-[0-9a-f]{{{KEY_LENGTH}}}")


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
