"""Why a training has to run, in plain words."""

from functools import cache
from pathlib import Path

from dress.pipeline.frozen import Plan, last_run
from dress.pipeline.lengthening import length_setting, obstacle
from dress.provenance.differences import Difference, differences
from dress.provenance.recipe import FINISHED, Recipe
from dress.provenance.reuse import has_checkpoint
from dress.provenance.trail import stored_manifests, try_manifest
from dress.stages.planning.keys import TRAININGS

_MOST_CAUSES = 4


class Reasons:
    """Make it before the run starts, since it compares with the run before."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.last_run = last_run()
        self.stored = cache(stored_manifests)
        self.manifest = cache(lambda folder: try_manifest(Path(folder)))
        self.describe = cache(self._describe)

    def _describe(self, folder: str) -> str:
        recipe = self.plan.recipes[folder]
        if recipe.stage not in TRAININGS:
            return recipe.label
        return f"{recipe.label}: {self._reason(recipe)}"

    def _reason(self, recipe: Recipe) -> str:
        if recipe.is_built:
            return "it is built already, and runs only if forced"
        if has_checkpoint(recipe.name):
            return "it goes on from its checkpoint"
        nearest, found = self._from_nearest(recipe)
        if not found:
            return "it has not been trained before"
        causes = list(dict.fromkeys(map(str, found)))
        if len(causes) > _MOST_CAUSES + 1:
            causes[_MOST_CAUSES:] = [f"and {len(causes) - _MOST_CAUSES} more"]
        remedies = []
        if all(each.stage not in TRAININGS for each in found):
            remedies.append("it is reused, not trained, if its inputs come out the same")
        if all(difference.kind == "code" for difference in found):
            remedies.append("if no result changes, see `dress keep`")
        if nearest and len(found) == 1 and found[0].stage == recipe.stage:
            remedies += _with_more_epochs(nearest, recipe, found[0])
        return "; ".join(causes) + (f" ({'; '.join(remedies)})" if remedies else "")

    def _from_nearest(self, recipe: Recipe) -> tuple[Recipe | None, list[Difference]]:
        """Compare with this dataset's training of the last run, or else its most similar one."""
        earlier = [each for each in self.stored(recipe.stage) if _dataset(each) == _dataset(recipe)]
        earlier = [each for each in earlier if each.label == recipe.label] or earlier
        earlier = [each for each in earlier if each.folder.as_posix() in self.last_run] or earlier
        options = (
            (old, differences(old, recipe, self.manifest, self.plan.recipes.get)) for old in earlier
        )
        return min(options, key=lambda option: len(option[1]), default=(None, []))


def _with_more_epochs(old: Recipe, new: Recipe, only: Difference) -> list[str]:
    if only.name != f"{new.stage}.{length_setting(new)}" or int(only.new) < int(only.old):
        return []
    if why := obstacle(new):
        return [f"it starts afresh: {why}"]
    if not (FINISHED / old.name).exists():
        return [f"it starts afresh: {FINISHED} lacks the shorter one's last state"]
    return ["it goes on from the finished training"]


def _dataset(recipe: Recipe) -> str:
    return recipe.label.partition(",")[0]
