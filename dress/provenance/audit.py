"""Where a result came from, back to the raw files."""

from pathlib import Path
from typing import Any

from dress.errors import UserError
from dress.provenance.kept import all_kept
from dress.provenance.manifest import Manifest
from dress.provenance.trail import chain_behind, locate


def audit_tree(path: Path) -> dict[str, Any]:
    """The tree starts at `artifact` and goes on through each manifest's `inputs`.

    Branches share artifacts, so each stands once under `artifacts`, by its folder; one whose
    manifest is not on this machine is None. Paths are relative to the folder that holds results/.
    """
    place = locate(path)
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    chain = chain_behind(place)
    artifacts = {folder: manifest and _facts(manifest) for folder, manifest in chain.items()}
    for record in all_kept(place.results):
        if facts := artifacts.get(record.artifact):
            facts["kept"].append(record.model_dump(exclude={"format_version", "artifact"}))
    return {
        "format_version": 1,
        "path": place.path.as_posix(),
        "edited": place.is_edited,
        "artifact": place.artifact.as_posix(),
        "artifacts": artifacts,
        "raw_files": _raw_files([manifest for manifest in chain.values() if manifest]),
    }


def _facts(manifest: Manifest) -> dict[str, Any]:
    return {**manifest.model_dump(exclude={"format_version"}), "kept": []}


def _raw_files(manifests: list[Manifest]) -> list[dict[str, Any]]:
    """The user's own files, and those downloaded files that the chain reads."""
    links = [link for manifest in manifests for link in manifest.inputs.values()]
    files: dict[tuple[str, str], dict[str, Any]] = {
        (link.path, link.sha256): {"artifact": None, "addresses": []}
        for link in links
        if link.artifact is None
    }
    for manifest in (each for each in manifests if each.stage == "download"):
        folder = manifest.folder.as_posix()
        read = {link.path for link in links if link.artifact == folder} or {folder}
        for name, checksum in manifest.outputs.items():
            path = manifest.folder / name
            if any(path.is_relative_to(each) for each in read):
                files[path.as_posix(), checksum] = {
                    "artifact": folder,
                    "addresses": download_addresses(manifest, name),
                }
    return [{"path": path, "sha256": sha256, **more} for (path, sha256), more in files.items()]


def download_addresses(download: Manifest, name: str) -> list[str]:
    """An unpacked file has the addresses of its archive."""
    files = download.settings["files"].items()
    return next((file["addresses"] for key, file in files if Path(name).is_relative_to(key)), [])
