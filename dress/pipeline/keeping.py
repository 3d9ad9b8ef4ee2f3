"""Finding the built artifacts that a plan would make again only because code has changed."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from dress.pipeline.frozen import Plan, last_run
from dress.pipeline.stages import STAGES, TRAININGS
from dress.provenance.checksums import unequal_names
from dress.provenance.environment import git_commit
from dress.provenance.kept import Kept, kept_in_place_of
from dress.provenance.manifest import HashedInput, Manifest, checksums_below, input_checksum
from dress.provenance.recipe import Input, Recipe, make_key
from dress.provenance.trail import stored_manifests, try_manifest


def find_keepable(plan: Plan, reason: str) -> list[Kept]:
    """Trainings and what they read. All that comes after them is cheap, and is made again."""
    stored, used_last = cache(stored_manifests), last_run()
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
            records[planned.folder.as_posix()] = _record(old, recipe, reason)
    return list(records.values())


def _trainings_and_their_inputs(plan: Plan) -> Iterator[Recipe]:
    wanted = set()
    for folder, recipe in reversed(plan.recipes.items()):
        if recipe.stage in TRAININGS or folder in wanted:
            wanted |= {folder, *(link.artifact for link in recipe.inputs.values())}
    return (recipe for folder, recipe in plan.recipes.items() if folder in wanted)


def _with_inputs(recipe: Recipe, chosen: dict[str, Recipe]) -> Recipe:
    """The recipe as the planner will make it once its inputs are kept."""
    inputs = {name: _redirected(link, chosen) for name, link in recipe.inputs.items()}
    code = STAGES[recipe.stage].code(inputs)
    key = make_key(recipe.stage, recipe.settings, inputs, code)
    return recipe.model_copy(update={"inputs": inputs, "code": code, "key": key})


def _redirected(link: Input, chosen: dict[str, Recipe]) -> Input:
    parent = chosen.get(link.artifact or "")
    return parent.file(link.identity.partition("/")[2]) if parent else link


def _differs_only_in_code(old: Manifest, new: Recipe) -> bool:
    return (
        old.settings == new.settings
        and old.licensed == new.licensed
        and old.inputs.keys() == new.inputs.keys()
        and all(_is_same_input(old.inputs[name], link) for name, link in new.inputs.items())
    )


def _is_same_input(read: HashedInput, link: Input) -> bool:
    """Trainings that started at different commits read twins, whose keys differ but not bytes."""
    if read.identity == link.identity:
        return True
    parent = link.artifact and try_manifest(Path(link.artifact))
    return bool(parent and read.sha256 == input_checksum(checksums_below(parent, Path(link.path))))


def _record(old: Recipe, new: Recipe, reason: str) -> Kept:
    return Kept(
        artifact=old.folder.as_posix(),
        in_place_of=new.name,
        changed_code=unequal_names(old.code, new.code) or _changed_behind(old, new),
        reason=reason,
        recorded=datetime.now(UTC).isoformat(timespec="seconds"),
        git_commit=git_commit(),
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
