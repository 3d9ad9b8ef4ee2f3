"""Where a result came from, back to the raw files: as a tree for programs, and as text."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dress.errors import UserError
from dress.provenance.code import shown
from dress.provenance.differences import flatten
from dress.provenance.kept import all_kept
from dress.provenance.manifest import Manifest
from dress.provenance.trail import chain_behind, locate

_WIDTH = 100
_SETTING_LINES = 6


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


def audit_lines(tree: dict[str, Any]) -> Iterator[str]:
    """Each artifact is spelled out once, and each environment once at the end."""
    yield tree["path"] + (" (EDITED since it was made)" if tree["edited"] else "")
    writer = _Writer(tree)
    yield from writer.artifact(tree["artifact"], "", is_last=True)
    yield ""
    for description, number in writer.environments.items():
        yield from _wrap(f"[{number}] {description}", "", "    ")


class _Writer:
    def __init__(self, tree: dict[str, Any]) -> None:
        self.tree = tree
        self.shown: set[str] = set()
        self.environments: dict[str, int] = {}

    def artifact(self, folder: str, margin: str, *, is_last: bool) -> Iterator[str]:
        self.shown.add(folder)
        facts = self.tree["artifacts"][folder]
        head = f"{margin}{'└─' if is_last else '├─'} {Path(folder).name}"
        if facts is None:
            yield f"{head}: no manifest can be read in {folder}"
            return
        yield f"{head} ({facts['label']}){', licensed' if facts['licensed'] else ''}"

        margin += "   " if is_last else "│  "
        links = facts["inputs"].values()
        parents = list(dict.fromkeys(link["artifact"] for link in links if link["artifact"]))
        new = [parent for parent in parents if parent not in self.shown]
        self.shown.update(new)  # so that each stands as near to the top as it can
        inner = margin + ("│  " if new else "")
        yield from self._facts(facts, inner)
        yield from self._raw_files(folder, facts, inner)
        if others := [Path(parent).name for parent in parents if parent not in new]:
            yield from _wrap(f"also reads {', '.join(others)}", inner)
        for parent in new:
            yield from self.artifact(parent, margin, is_last=parent == new[-1])

    def _facts(self, facts: dict[str, Any], margin: str) -> Iterator[str]:
        environment = facts["environment"]
        number = self.environments.setdefault(_describe(environment), len(self.environments) + 1)
        job = f", Slurm job {environment['slurm_job']}" if environment["slurm_job"] else ""
        code = f", code {facts['code_hash'][:8]}" if facts["code"] else ""
        earlier = f" after {facts['earlier_seconds']:g} s" if facts["earlier_seconds"] else ""
        yield f"{margin}{facts['started']}, {facts['seconds']:g} s{earlier}{code}{job} [{number}]"
        if facts["settings"] and facts["stage"] != "download":
            settings = ", ".join(f"{k}={v}" for k, v in flatten(facts["settings"]).items())
            most = _SETTING_LINES if facts["seed"] is not None else 2
            yield from _wrap(settings, margin, max_lines=most, placeholder=" … (see --json)")
        if facts["reused"]:
            twin = Path(facts["reused"]).name
            yield from _wrap(f"REUSED from {twin}, whose inputs had the same bytes", margin)
        for kept in facts["kept"]:
            files = ", ".join(map(shown, kept["changed_code"]))
            yield from _wrap(
                f"KEPT {kept['recorded']} after a change in {files}: {kept['reason']}", margin
            )

    def _raw_files(self, folder: str, facts: dict[str, Any], margin: str) -> Iterator[str]:
        own = {
            link["path"]: link["sha256"]
            for link in facts["inputs"].values()
            if not link["artifact"]
        }
        files = [{"path": path, "sha256": sha256, "addresses": []} for path, sha256 in own.items()]
        for file in files + [each for each in self.tree["raw_files"] if each["artifact"] == folder]:
            yield f"{margin}file {file['path'].removeprefix(f'{folder}/')}"
            yield f"{margin}  sha256 {file['sha256']}"
            yield from (f"{margin}  from {address}" for address in file["addresses"])


def _describe(environment: dict[str, Any]) -> str:
    hardware = environment["hardware"]
    commit = (environment["git_commit"] or "unknown")[:12]
    changes = " with uncommitted changes" if environment["git_dirty"] else ""
    machine = (hardware["system"], hardware["processor"], hardware["gpu"])
    libraries = ", ".join(f"{name} {version}" for name, version in environment["libraries"].items())
    return (
        f"commit {commit}{changes}; {', '.join(filter(None, machine))}, "
        f"threads {hardware['threads']}; {libraries}"
    )


def _wrap(text: str, margin: str, hanging: str = "  ", **options: Any) -> list[str]:
    width = max(_WIDTH - len(margin), 50)
    lines = textwrap.wrap(
        text,
        width,
        subsequent_indent=hanging,
        break_on_hyphens=False,
        break_long_words=False,
        **options,
    )
    return [margin + line for line in lines]
