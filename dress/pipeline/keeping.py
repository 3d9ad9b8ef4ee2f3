"""Finding the built artifacts that a plan would make again only because code has changed."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from dress.pipeline.frozen import RUNS, Plan, last_run, recipes_in
from dress.provenance.checksums import hash_value, unequal_names
from dress.provenance.environment import git_commit
from dress.provenance.kept import Kept, kept_in_place_of, write_kept
from dress.provenance.manifest import HashedInput, checksums_below, input_checksum
from dress.provenance.recipe import Input, Recipe, make_key
from dress.provenance.reuse import copy_checkpoint, has_checkpoint
from dress.provenance.trail import stored_manifests, try_manifest
from dress.stages.planning.keys import TRAININGS, stage_code


def find_keepable(plan: Plan, reason: str) -> dict[str, Kept]:
    """Trainings and what they read. All that comes after them is cheap, and is made again.

    By the name of what is kept, which for an unfinished training is its folder of checkpoints.
    """
    stored, unfinished, used_last = cache(stored_manifests), cache(_unfinished), last_run()
    chosen: dict[str, Recipe] = {}  # the artifact that serves for each planned folder
    records: dict[str, Kept] = {}
    for planned in _trainings_and_their_inputs(plan):
        recipe = _with_inputs(planned, chosen)
        earlier = kept_in_place_of(recipe)
        built = try_manifest(recipe.folder) or (earlier and try_manifest(earlier.folder))
        twins = [old for old in stored(recipe.stage) if _differs_only_in_code(old, recipe)]
        if built:
            chosen[planned.folder.as_posix()] = built
        elif twins:
            old = max(twins, key=lambda twin: twin.folder.as_posix() in used_last)
            chosen[planned.folder.as_posix()] = old
            records[old.name] = _record(old, recipe, reason)
        elif not has_checkpoint(recipe.name):
            for begun in (old for old in unfinished() if _differs_only_in_code(old, recipe)):
                moved = {"artifact": recipe.folder.as_posix()}
                records[begun.name] = _record(begun, recipe, reason).model_copy(update=moved)
                break
    return records


def keep(name: str, record: Kept) -> None:
    if name != record.folder.name:
        copy_checkpoint(name, record.folder.name)
    write_kept(record)


def _unfinished() -> list[Recipe]:
    """Only the plan of the run that began a training knows its recipe. The latest come first."""
    plans = sorted(RUNS.glob("*/plan.json"), key=lambda path: -path.stat().st_mtime)
    stored = (each for path in plans for each in recipes_in(path).items())
    return [Recipe(**fields) for folder, fields in stored if has_checkpoint(Path(folder).name)]


def _trainings_and_their_inputs(plan: Plan) -> Iterator[Recipe]:
    wanted = set()
    for folder, recipe in reversed(plan.recipes.items()):
        if recipe.stage in (*TRAININGS, "train") or folder in wanted:
            wanted |= {folder, *(link.artifact for link in recipe.inputs.values())}
    return (recipe for folder, recipe in plan.recipes.items() if folder in wanted)


def _with_inputs(recipe: Recipe, chosen: dict[str, Recipe]) -> Recipe:
    """The recipe as the planner will make it once its inputs are kept."""
    inputs = {name: _redirected(link, chosen) for name, link in recipe.inputs.items()}
    code = stage_code(recipe.stage, recipe.extensions)
    key = make_key(recipe.stage, recipe.settings, inputs, code)
    return recipe.model_copy(update={"inputs": inputs, "code": code, "key": key})


def _redirected(link: Input, chosen: dict[str, Recipe]) -> Input:
    parent = chosen.get(link.artifact or "")
    return parent.file(link.identity.partition("/")[2]) if parent else link


def _differs_only_in_code(old: Recipe, new: Recipe) -> bool:
    return (
        old.stage == new.stage
        and old.settings == new.settings
        and old.licensed == new.licensed
        and old.inputs.keys() == new.inputs.keys()
        and all(_is_same_input(old.inputs[name], link) for name, link in new.inputs.items())
    )


def _is_same_input(read: Input, link: Input) -> bool:
    """Trainings that started at different commits read twins, whose keys differ but not bytes."""
    if read.identity == link.identity:
        return True
    checksum = read.sha256 if isinstance(read, HashedInput) else _recorded_checksum(read)
    return checksum is not None and checksum == _recorded_checksum(link)


def _recorded_checksum(link: Input) -> str | None:
    parent = try_manifest(Path(link.artifact)) if link.artifact else None
    return input_checksum(checksums_below(parent, Path(link.path))) if parent else None


def _record(old: Recipe, new: Recipe, reason: str) -> Kept:
    return Kept(
        artifact=old.folder.as_posix(),
        in_place_of=new.name,
        changed_code=unequal_names(old.code, new.code) or _changed_behind(old, new),
        reason=reason,
        recorded=datetime.now(UTC).isoformat(timespec="seconds"),
        git_commit=git_commit(),
        code_hash=hash_value(new.code),
    )


def _changed_behind(old: Recipe, new: Recipe) -> list[str]:
    """The code in which their inputs differ."""
    changed: set[str] = set()
    for name, link in new.inputs.items():
        folders = (Path(each.artifact or "") for each in (old.inputs[name], link))
        before, after = map(try_manifest, folders)
        if before and after:
            changed.update(unequal_names(before.code, after.code))
    return sorted(changed)
