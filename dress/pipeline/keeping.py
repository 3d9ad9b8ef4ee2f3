"""Finding the built artifacts that a plan would make again only because code has changed."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache

from dress.pipeline.frozen import Plan, last_run
from dress.pipeline.stages import STAGES, TRAININGS
from dress.provenance.checksums import unequal_names
from dress.provenance.environment import git_commit
from dress.provenance.kept import Kept, kept_in_place_of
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


def _differs_only_in_code(old: Recipe, new: Recipe) -> bool:
    same_but_code = make_key(new.stage, new.settings, new.inputs, old.code) == old.key
    return same_but_code and old.licensed == new.licensed


def _record(old: Recipe, new: Recipe, reason: str) -> Kept:
    return Kept(
        artifact=old.folder.as_posix(),
        in_place_of=new.name,
        changed_code=unequal_names(old.code, new.code),
        reason=reason,
        recorded=datetime.now(UTC).isoformat(timespec="seconds"),
        git_commit=git_commit(),
    )
