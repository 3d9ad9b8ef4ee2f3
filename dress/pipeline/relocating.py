"""Artifacts that entered the shared store before their corpus was marked as licensed."""

import json
import os
from pathlib import Path
from typing import Any

from dress.provenance.kept import all_kept, write_kept
from dress.provenance.manifest import Manifest
from dress.provenance.publishing import published_paths, read_record, record_path
from dress.provenance.recipe import MANIFEST, STORES, Recipe
from dress.provenance.trail import stored_manifests
from dress.provenance.unversioned import UNVERSIONED
from dress.text.writing import remove, write_json


def exposed(recipes: dict[str, Recipe]) -> list[Path]:
    """Those that hold a licensed corpus of this plan, and all that were made from them."""
    licensed = [recipe for recipe in recipes.values() if recipe.licensed]
    if not licensed:
        return []
    stored = [old for old in stored_manifests("*") if not old.licensed]
    stored = [old for old in stored if old.folder.as_posix() not in recipes]
    found = [old.folder for old in stored if any(_is_earlier_form(old, new) for new in licensed)]
    while more := {old.folder for old in stored if _parents(old) & set(found)} - set(found):
        found += sorted(more)
    return found[::-1]  # the first causes last, so that a move that is interrupted can be finished


def relocate(folders: list[Path]) -> None:
    """A key does not depend on the store, so only the paths in the records change."""
    moves = {old.as_posix(): (STORES[True] / old.name).as_posix() for old in folders}
    for manifest in stored_manifests("*"):
        content = json.loads((manifest.folder / MANIFEST).read_bytes())
        inputs = {name: _moved(link, moves) for name, link in content["inputs"].items()}
        if inputs != content["inputs"]:
            write_json(manifest.folder / MANIFEST, content | {"inputs": inputs})
    for path in published_paths():
        if record := read_record(path):
            write_json(record_path(path), _moved(record, moves))
    for kept in (kept for kept in all_kept() if kept.artifact in moves):
        write_kept(kept.model_copy(update={"artifact": moves[kept.artifact]}))
        remove(kept.path)
    STORES[True].mkdir(exist_ok=True)
    for old in folders:
        new = STORES[True] / old.name
        remove(UNVERSIONED / old.name)
        if not (new / MANIFEST).exists():
            remove(new)
            content = json.loads((old / MANIFEST).read_bytes())
            write_json(old / MANIFEST, content | {"licensed": True})
            os.replace(old, new)
        remove(old)


def _is_earlier_form(old: Manifest, new: Recipe) -> bool:
    """The same artifact, or the same corpus as other settings or an earlier edit had it."""
    if old.stage != new.stage or old.stage not in ("prepare", "align"):
        return old.name == new.name
    before, now = ({link.identity for link in each.inputs.values()} for each in (old, new))
    paths = {link.path for link in old.inputs.values()} & {
        link.path for link in new.inputs.values()
    }
    return before == now or (old.label == new.label and bool(before & now or paths))


def _parents(manifest: Manifest) -> set[Path]:
    links = manifest.inputs.values()
    return {STORES[False] / Path(link.artifact).name for link in links if link.artifact}


def _moved(link: dict[str, Any], moves: dict[str, str]) -> dict[str, Any]:
    if (old := link["artifact"]) not in moves:
        return link
    changes = {"artifact": moves[old], "path": link["path"].replace(old, moves[old], 1)}
    return link | changes | ({"licensed": True} if "licensed" in link else {})
