"""The audit trail as the report shows it: each artifact once, and without times or machines."""

import json
from pathlib import Path, PurePath
from typing import Any

from dress.provenance.audit import audit_tree


def audit_trail(files: list[Path]) -> list[dict[str, Any]]:
    """The artifacts that hold `files`, and then all those behind them."""
    trees = [audit_tree(folder) for folder in dict.fromkeys(file.parent for file in files)]
    manifests = {tree["artifact"]: None for tree in trees}
    for tree in trees:
        manifests |= tree["artifacts"]
    return [_entry(PurePath(folder).name, manifest) for folder, manifest in manifests.items()]


def _entry(name: str, manifest: dict[str, Any] | None) -> dict[str, Any]:
    if manifest is None:
        label = "(its manifest was not at hand)"
        return {"name": name, "label": label, "facts": {}, "inputs": [], "outputs": {}}
    inputs = [
        {
            "name": role,
            "artifact": PurePath(link["artifact"] or "").name,
            "file": PurePath(link["path"]).name,
            "sha256": link["sha256"],
        }
        for role, link in manifest["inputs"].items()
    ]
    return {
        "name": name,
        "label": manifest["label"],
        "facts": _facts(manifest),
        "inputs": inputs,
        "outputs": manifest["outputs"],
    }


def _facts(manifest: dict[str, Any]) -> dict[str, str]:
    environment = manifest["environment"]
    dirty = ", with uncommitted changes" if environment["git_dirty"] else ""
    facts = {
        "settings": json.dumps(manifest["settings"], ensure_ascii=False),
        "code": manifest["code_hash"],
        "commit": (environment["git_commit"] or "") + dirty,
        "libraries": ", ".join(map(" ".join, environment["libraries"].items())),
        "kept": "; ".join(
            f"after a change to {', '.join(record['changed_code'])}: {record['reason']}"
            for record in manifest["kept"]
        ),
    }
    return {name: fact for name, fact in facts.items() if fact}
