"""Twins: jobs under two keys whose stage, settings, code and input bytes are all the same."""

import logging
import shutil
from collections.abc import Mapping
from pathlib import Path

from dress.provenance.checksums import hash_value
from dress.provenance.kept import all_kept
from dress.provenance.locks import running_jobs
from dress.provenance.manifest import HashedInput, Manifest, hash_contents
from dress.provenance.recipe import WORK, Recipe
from dress.provenance.trail import stored_manifests
from dress.text.writing import write_text

_FORCED = "forced"
_SIGNATURE = "signature.txt"

log = logging.getLogger(__name__)


def mark_forced(name: str) -> None:
    write_text(WORK / name / _FORCED, "")


def may_reuse(recipe: Recipe) -> bool:
    # Snakemake forces a built artifact by removing its manifest alone.
    is_forced = (WORK / recipe.name / _FORCED).exists() or any(recipe.folder.glob("[!.]*"))
    # What a user's code makes of a bundle depends on more than the bundle's bytes.
    asked = tuple(each.prefix for each in recipe.extensions if each.own)
    links = (link for name, link in recipe.inputs.items() if name.startswith(asked))
    return not is_forced and not any(link.identity.startswith("bundle-") for link in links)


def copy_twin(recipe: Recipe, inputs: Mapping[str, HashedInput], out: Path) -> Manifest | None:
    """Fill `out` with the files of a finished twin, if there is one that is intact."""
    code = hash_value(recipe.code)
    kept = {record.folder for record in all_kept() if record.code_hash == code}
    for old in stored_manifests(recipe.stage):
        is_alike = _signature(old, old.inputs, code) == _signature(recipe, inputs, code)
        has_code = old.code == recipe.code or old.folder in kept
        if is_alike and has_code and hash_contents(old.folder) == old.outputs:
            for name in old.outputs:
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(old.folder / name, out / name)
            log.info(
                "%s (%s): reusing %s, whose inputs were the same.", old.stage, old.label, old.name
            )
            return old
    return None


def take_over_checkpoint(recipe: Recipe, inputs: Mapping[str, HashedInput]) -> None:
    """Go on from where an unfinished twin stopped, and let a later one do the same."""
    signature, work = _signature(recipe, inputs, hash_value(recipe.code)), WORK / recipe.name
    for other in WORK.glob(f"{recipe.stage}-*/{_SIGNATURE}"):
        is_needed = may_reuse(recipe) and not has_checkpoint(work.name)
        if is_needed and other.read_text() == signature and other.parent.name not in running_jobs():
            copy_checkpoint(other.parent.name, recipe.name)
    write_text(work / _SIGNATURE, signature)


def has_checkpoint(name: str) -> bool:
    return any((WORK / name).glob("checkpoint-*"))


def copy_checkpoint(old: str, new: str) -> None:
    if has_checkpoint(old):
        copy_work(WORK / old, WORK / new)


def copy_work(old: Path, new: Path) -> None:
    others = shutil.ignore_patterns("unfinished", _SIGNATURE, _FORCED)
    shutil.copytree(old, new, ignore=others, dirs_exist_ok=True)


def _signature(recipe: Recipe, inputs: Mapping[str, HashedInput], code: str) -> str:
    return hash_value([recipe.settings, code, {name: inputs[name].sha256 for name in inputs}])
