"""The audit trail as the report shows it: each artifact once, and nothing that varies by run."""

import json
from pathlib import Path, PurePath
from typing import Any

from dress.provenance.manifest import read_manifest


def audit_trail(files: list[Path]) -> list[dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    pending = [file.parent for file in files]
    for folder in pending:
        if folder.name not in found:
            manifest = read_manifest(folder)
            found[folder.name] = _entry(folder.name, manifest.model_dump())
            pending += [Path(link.artifact) for link in manifest.inputs.values() if link.artifact]
    return list(found.values())


def _entry(name: str, manifest: dict[str, Any]) -> dict[str, Any]:
    facts = {"settings": json.dumps(manifest["settings"]), "code": manifest["code_hash"]}
    inputs = [
        {
            "name": role,
            "artifact": PurePath(link["artifact"] or "").name,
            "file": PurePath(link["path"]).name,
            "sha256": link["sha256"],
        }
        for role, link in manifest["inputs"].items()
    ]
    label, outputs = manifest["label"], manifest["outputs"]
    return {"name": name, "label": label, "facts": facts, "inputs": inputs, "outputs": outputs}
