"""Why a training has to run, in plain words."""

from functools import cache
from pathlib import Path

from dress.pipeline.frozen import Plan, last_run
from dress.pipeline.stages import TRAININGS
from dress.provenance.differences import Difference, differences
from dress.provenance.recipe import WORK, Recipe
from dress.provenance.trail import stored_manifests, try_manifest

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
        if any((WORK / recipe.name).glob("checkpoint-*")):
            return "it goes on from its checkpoint"
        found = self._from_nearest(recipe)
        if not found:
            return "it has not been trained before"
        causes = list(dict.fromkeys(map(str, found)))
        if len(causes) > _MOST_CAUSES + 1:
            causes[_MOST_CAUSES:] = [f"and {len(causes) - _MOST_CAUSES} more"]
        only_code = all(difference.kind == "code" for difference in found)
        return "; ".join(causes) + (
            " (if no result changes, see `dress keep`)" if only_code else ""
        )

    def _from_nearest(self, recipe: Recipe) -> list[Difference]:
        """Compare with this dataset's training of the last run, or else its most similar one."""
        earlier = [each for each in self.stored(recipe.stage) if _dataset(each) == _dataset(recipe)]
        earlier = [each for each in earlier if each.label == recipe.label] or earlier
        earlier = [each for each in earlier if each.folder.as_posix() in self.last_run] or earlier
        options = (
            differences(old, recipe, self.manifest, self.plan.recipes.get) for old in earlier
        )
        return min(options, key=len, default=[])


def _dataset(recipe: Recipe) -> str:
    return recipe.label.partition(",")[0]
