"""Results and their manifests as an RO-Crate 1.1, with one CreateAction for each artifact."""

import mimetypes
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import quote

from dress.provenance.audit import download_addresses
from dress.provenance.checksums import hash_file
from dress.provenance.kept import all_kept
from dress.provenance.manifest import Manifest
from dress.provenance.publishing import read_record
from dress.provenance.recipe import MANIFEST, RESULTS
from dress.provenance.trail import METADATA, read_chain
from dress.text.writing import write_json

Entity = dict[str, Any]

_SPECIFICATION = "https://w3id.org/ro/crate/1.1"
_CONTEXT = [
    f"{_SPECIFICATION}/context",
    {"sha256": "https://w3id.org/ro/terms/workflow-run#sha256"},
]
_TERMS = "Text that quotes a dataset stays under that dataset's terms. No other licence is stated."


def write_crate(paths: list[Path], folder: Path) -> None:
    """`paths` are readable paths, which keep their places below results/."""
    records = {path: read_record(path) for path in paths}
    chain = read_chain(Path(record["artifact"]) for record in records.values())
    manifests = [manifest for manifest in chain.values() if manifest]

    results: dict[str, list[Entity]] = {}
    for path, record in records.items():
        files = [_add_file(path / name, folder) for name in record["files"]]
        results.setdefault(record["artifact"], []).extend(files)
    notes: dict[str, list[Entity]] = {
        each.folder.as_posix(): [_add_file(each.folder / MANIFEST, folder)] for each in manifests
    }
    for kept in all_kept():
        if kept.artifact in notes:
            notes[kept.artifact].append(_add_file(kept.path, folder))
    files = [file for group in (*results.values(), *notes.values()) for file in group]

    steps: list[Entity] = []
    for manifest in manifests:
        place = manifest.folder.as_posix()
        steps += _step(manifest, results.get(place, []), notes[place])
    steps = list({entity["@id"]: entity for entity in steps}.values())
    descriptor = {
        "@id": METADATA,
        "@type": "CreativeWork",
        "about": {"@id": "./"},
        "conformsTo": {"@id": _SPECIFICATION},
    }
    root = {
        "@id": "./",
        "@type": "Dataset",
        "name": "Results of DRESS",
        "description": "Results of a run of the DRESS workflow, with the manifest of every step.",
        "datePublished": datetime.now(UTC).isoformat(timespec="seconds"),
        "license": _TERMS,
        "hasPart": _links(files),
        "mentions": _links([step for step in steps if step["@type"] == "CreateAction"]),
    }
    graph = [descriptor, root, *files, *steps]
    write_json(folder / METADATA, {"@context": _CONTEXT, "@graph": graph})


def _add_file(path: Path, folder: Path) -> Entity:
    name = path.relative_to(RESULTS)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(path, folder / name)
    return {
        "@id": quote(name.as_posix()),
        "@type": "File",
        "name": name.as_posix(),
        "encodingFormat": mimetypes.guess_type(name)[0] or "application/octet-stream",
        "contentSize": str(path.stat().st_size),
        "sha256": hash_file(path),
    }


def _step(manifest: Manifest, copies: list[Entity], notes: list[Entity]) -> list[Entity]:
    """The action, its artifact, its software and the raw files that it reads."""
    artifact = {
        "@id": f"#{manifest.name}",
        "@type": "CreativeWork",
        "name": manifest.name,
        "subjectOf": _links(notes),
    }
    version, commit = manifest.environment.libraries["dress"], manifest.environment.git_commit
    software = {
        "@id": f"#dress-{commit or version}",
        "@type": "SoftwareApplication",
        "name": "DRESS",
        "softwareVersion": f"{version} (commit {commit})" if commit else version,
    }
    links = manifest.inputs.values()
    raw = [_raw_file(Path(link.path).name, link.sha256) for link in links if not link.artifact]
    for name, checksum in manifest.outputs.items() if manifest.stage == "download" else ():
        raw.append({**_raw_file(name, checksum), "url": download_addresses(manifest, name)})
    parents = [{"@id": f"#{Path(link.artifact).name}"} for link in links if link.artifact]
    ended = datetime.fromisoformat(manifest.started) + timedelta(seconds=manifest.seconds)
    action = {
        "@id": f"#making-{manifest.name}",
        "@type": "CreateAction",
        "name": f"{manifest.stage} ({manifest.label})",
        "startTime": manifest.started,
        "endTime": ended.isoformat(timespec="seconds"),
        "instrument": {"@id": software["@id"]},
        "object": _links(parents + raw),
        "result": _links([artifact, *copies]),
    }
    return [action, artifact, software, *raw]


def _raw_file(name: str, sha256: str) -> Entity:
    return {"@id": f"#sha256-{sha256}", "@type": "CreativeWork", "name": name, "sha256": sha256}


def _links(entities: list[Entity]) -> list[Entity]:
    return [{"@id": name} for name in dict.fromkeys(entity["@id"] for entity in entities)]
