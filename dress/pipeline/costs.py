"""What a job asks a cluster for."""

from pathlib import Path

from dress.config.settings import Settings
from dress.pipeline.frozen import Plan, mistake_file
from dress.provenance.recipe import Recipe
from dress.stages.planning.keys import TRAININGS

# Snakemake retries whatever the exit status. A retry that will only repeat a message asks for this.
_TOKEN_MEGABYTES, _TOKEN_MINUTES = 1000, 5
_TAGGING_ON_CPU = 3  # times the rule's time: Stanza may need 10 hours for WikiLarge


def filters_by_judge(recipe: Recipe) -> bool:
    return recipe.stage == "select" and bool(recipe.extensions)


def wants_gpu(recipe: Recipe, settings: Settings) -> bool:
    reads_model = {"anonymize": "tagger_model", "align": "embeddings"}.get(recipe.stage)
    is_neural = (
        recipe.stage in (*TRAININGS, "judge", "bundle", "controls", "decode")
        or reads_model in recipe.inputs
        or filters_by_judge(recipe)
    )
    is_phrase_based = any(each.kind == "system" and not each.own for each in recipe.extensions)
    return is_neural and not is_phrase_based and settings.device != "cpu"


class Costs:
    def __init__(self, plan: Plan, plan_file: Path) -> None:
        self.settings, self.cluster = plan.settings, plan.settings.cluster
        self.plan_file, self.policy_width = plan_file, plan.policy_width

    def megabytes(self, recipe: Recipe, attempt: int, first: int) -> int:
        return _TOKEN_MEGABYTES if self._is_futile(recipe, attempt) else first * attempt

    def minutes(self, recipe: Recipe, attempt: int, first: int) -> int:
        if "tagger_model" in recipe.inputs and not self._is_surely_on_gpu(recipe, attempt):
            first *= _TAGGING_ON_CPU
        if filters_by_judge(recipe):
            first *= 12  # a model reads every pair
        wanted = _TOKEN_MINUTES if self._is_futile(recipe, attempt) else first * attempt
        return min(wanted, self.cluster.max_minutes or wanted)

    def gpus(self, recipe: Recipe, attempt: int) -> int:
        return int(wants_gpu(recipe, self.settings) and not self._is_futile(recipe, attempt))

    def partition(self, recipe: Recipe, attempt: int) -> str | None:
        for_gpus = self.cluster.gpu_partition if self.gpus(recipe, attempt) else None
        return for_gpus or self.cluster.partition

    def first_threads(self, recipe: Recipe) -> int:
        """Small models run faster side by side than on several threads each."""
        section = "model" if recipe.stage == "pretrain" else recipe.stage
        width = recipe.settings.get(section, {}).get("hidden_size", self.policy_width)
        return 1 if width <= 128 else min(width // 64, 8)

    def threads(self, recipe: Recipe, attempt: int, first: int) -> int:
        """On a CPU the count must not change, or a resumed training would end with other bytes."""
        return first + attempt - 1 if self._is_surely_on_gpu(recipe, attempt) else first

    def _is_surely_on_gpu(self, recipe: Recipe, attempt: int) -> bool:
        return bool(self.gpus(recipe, attempt)) and not self.cluster.allow_cpu

    def _is_futile(self, recipe: Recipe, attempt: int) -> bool:
        return attempt > 1 and mistake_file(self.plan_file, recipe).exists()
