"""Hashing files again, and comparing with what was recorded."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from dress.provenance.checksums import hash_path, hash_value, unequal_names
from dress.provenance.manifest import HashedInput, Manifest, checksums_below, hash_contents
from dress.provenance.publishing import checksums, published_paths, read_record, record_path
from dress.provenance.recipe import MANIFEST, RESULTS, make_key
from dress.provenance.trail import Crate, Place, read_chain, stored_folders, try_manifest


class Verification:
    def __init__(self) -> None:
        self.faults: dict[Path, str] = {}
        self.artifacts: set[Path] = set()
        self.files: set[Path] = set()

    def check_everything(self) -> None:
        """An artifact that no readable path shows may outlive its inputs; that is no fault."""
        self.check_copies(published_paths())
        for folder in stored_folders():
            if folder not in self.artifacts and any(folder.iterdir()):
                self._check_artifact(folder, try_manifest(folder))

    def check_copies(self, paths: Iterable[Path]) -> None:
        artifacts = []
        for path in paths:
            if record := read_record(path):
                self._compare(path, checksums(path) if path.exists() else {}, record["files"])
                artifacts.append(Path(record["artifact"]))
                if manifest := try_manifest(artifacts[-1]):
                    original = checksums_below(manifest, Path(record["path"]))
                    if sorted(original.values()) != sorted(record["files"].values()):
                        self.faults.setdefault(path, f"not a copy of {record['path']} as recorded")
            else:
                self.faults[record_path(path)] = "damaged"
        self.check_chains(artifacts)

    def check_chains(self, artifacts: Iterable[Path]) -> None:
        chain = read_chain(artifacts)
        for folder, manifest in chain.items():
            self._check_artifact(Path(folder), manifest)
            for link in manifest.inputs.values() if manifest else ():
                if link.artifact is None:
                    self._check_own_file(link)
                elif (parent := chain[link.artifact]) and _recorded(parent, link) != link.sha256:
                    self.faults.setdefault(Path(link.path), f"built again since {folder} read it")

    def check_crate(self, crate: Crate, place: Place | None = None) -> None:
        """All of it, or one place and the manifests behind it. Its raw files did not come along."""
        if place:
            chain = read_chain([place.artifact], crate.folder)
            parts = {each.relative_to(RESULTS) for each in (place.path, *map(Path, chain))}
        else:
            chain = read_chain(crate.makers.values(), crate.folder)
            parts = {Path(Path(name).parts[0]) for name in crate.checksums}
        for part in parts:
            self._compare(Path(), crate.found(part), crate.listed(part))
        # The crate's own list of checksums is believed only where the manifests bear it out.
        for name, maker in crate.makers.items():
            made = chain.get(maker.as_posix())
            is_asked = Path(name) in self.files
            if is_asked and made and crate.checksums.get(name) not in made.outputs.values():
                self.faults.setdefault(Path(name), f"not a file that {maker.name} made")
        for folder, manifest in chain.items():
            inner = Path(folder).relative_to(RESULTS)
            self._check_manifest(inner, manifest, crate.folder)
            for link in manifest.inputs.values() if manifest else ():
                parent = chain.get(link.artifact or "")
                if parent and _recorded(parent, link) != link.sha256:
                    self.faults.setdefault(inner / MANIFEST, f"read another {link.path}")

    def _check_artifact(self, folder: Path, manifest: Manifest | None) -> None:
        self._check_manifest(folder, manifest)
        if manifest:
            self._compare(folder, hash_contents(folder), manifest.outputs)

    def _check_manifest(self, folder: Path, manifest: Manifest | None, root: Path = Path()) -> None:
        self.artifacts.add(folder)
        if manifest is None:
            exists = (root / folder / MANIFEST).exists()
            self.faults[folder / MANIFEST] = "damaged" if exists else "missing"
            return
        key = make_key(manifest.stage, manifest.settings, manifest.inputs, manifest.code)
        if f"{manifest.stage}-{key}" != folder.name:
            self.faults[folder / MANIFEST] = "changed"

    def _check_own_file(self, link: HashedInput) -> None:
        path = Path(link.path)
        if not path.exists():
            path = _moved_to(link) or path
        self._compare(path, {"": hash_path(path)} if path.exists() else {}, {"": link.sha256})

    def _compare(self, place: Path, found: Mapping[str, str], recorded: Mapping[str, str]) -> None:
        self.files.update(place / name for name in recorded)
        for name in unequal_names(found, recorded):
            fault = "changed" if name in recorded else "added"
            self.faults[place / name] = fault if name in found else "missing"


def _moved_to(link: HashedInput) -> Path | None:
    """Moving a file changes no key, so only a later plan knows its new place."""
    for plan in RESULTS.glob("runs/*/plan.json"):
        for recipe in json.loads(plan.read_bytes())["recipes"].values():
            for other in recipe["inputs"].values():
                if other["identity"] == link.identity and Path(other["path"]).exists():
                    return Path(other["path"])
    return None


def _recorded(parent: Manifest, link: HashedInput) -> str:
    below = checksums_below(parent, Path(link.path))
    return below.get(".") or hash_value(below)
