"""The data behind the report's browser of outputs, and its audit trail."""

import json
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from dress.data.forms import read_scoring
from dress.evaluation.scorers import STANDARD, Metrics
from dress.provenance.audit import audit_tree
from dress.provenance.job import Job
from dress.reporting.listing import Listing, System, chosen_metrics, listings, read_json
from dress.reporting.marking import mark_changes
from dress.reporting.tables.wording import label

MAX_SENTENCES = 3000  # of each test set, which keeps the file quick to open


def browser_data(job: Job) -> list[dict[str, Any]]:
    return [_test_set(job, listing) for listing in listings(job)]


def _test_set(job: Job, listing: Listing) -> dict[str, Any]:
    _, sources, references = read_scoring(job.inputs[f"split/{listing.name}"])[listing.variant]
    further = {name: each for name, each in chosen_metrics(job).items() if name not in STANDARD}
    return {
        "title": listing.heading,
        "total": len(sources),
        "sources": sources[:MAX_SENTENCES],
        "references": references[0][:MAX_SENTENCES],
        "systems": [_system(each, sources[:MAX_SENTENCES], further) for each in listing.systems],
    }


def _system(system: System, sources: list[str], further: Metrics) -> dict[str, Any]:
    """In an output, kept text is a string; a change is the text taken out and the text put in."""
    [folder] = system.folders["score"]
    sari = read_json(folder / "sentence_sari.json")[:MAX_SENTENCES]
    scores = [("SARI", [round(each, 1) for each in sari])]
    for name, metric in further.items():
        rows = np.load(folder / f"statistics.{system.variant}.npz")[name][:MAX_SENTENCES].tolist()
        scores.append((metric.title or name, [round(metric.score(row), 4) for row in rows]))
    outputs = [
        [piece.output if piece.kind == "same" else [piece.source, piece.output] for piece in line]
        for line in map(mark_changes, sources, system.outputs)
    ]
    return {"name": label(system), "scores": scores, "outputs": outputs}


def audit_trail(files: list[Path]) -> list[dict[str, Any]]:
    """The artifacts that hold `files`, then all behind them: each once, with no time or machine."""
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
