"""wiki-union as the benchmark needs it, built by the pipeline's stages but without Snakemake."""

from pathlib import Path
from typing import Any

from benchmarks.speed.workload import Workload
from dress.config.settings import Settings
from dress.config.training import Schedule
from dress.data.vocabulary import Words, load_vocabularies
from dress.pipeline.experiment import make_plan
from dress.pipeline.frozen import Plan
from dress.pipeline.runner import build
from dress.provenance.recipe import Recipe
from dress.training.examples import epoch_batches, read_pairs

TRAIN_BATCHES = 18
DECODE_LENGTHS = (12, 22, 32)  # around the corpus's mean
DECODE_BATCH_SIZE = 64


def plan(**settings: Any) -> Plan:
    return make_plan(Settings(scenario="benchmark", released=False, **settings))


def first(planned: Plan, stage: str) -> Recipe:
    return next(recipe for recipe in planned.recipes.values() if recipe.stage == stage)


def build_data(planned: Plan) -> dict[str, Path]:
    """The folders of its `prepare`, `anonymize` and `vocab` artifacts."""

    def with_inputs(recipe: Recipe) -> Path:
        for link in recipe.inputs.values():
            with_inputs(planned.recipes[link.artifact or ""])
        build(recipe, planned.settings, 1)
        return recipe.folder

    return {
        stage: with_inputs(first(planned, stage)) for stage in ("prepare", "anonymize", "vocab")
    }


def make_workload(folders: dict[str, Path]) -> Workload:
    source, target = load_vocabularies(folders["vocab"])
    pairs = read_pairs(folders["anonymize"] / "train", Words(source, target))
    lengths = [len(pair.target) for pair in pairs]
    buckets = epoch_batches(lengths, Schedule(length_buckets=True), seed=1, epoch=1)
    batches = [
        [(list(pairs[index].source), list(pairs[index].target)) for index in bucket]
        for bucket in (buckets * 2)[: TRAIN_BATCHES + 3]  # a tiny corpus has too few
    ]
    decode = [
        [list(pair.source) for pair in pairs if len(pair.source) == length][:DECODE_BATCH_SIZE]
        for length in DECODE_LENGTHS
    ]
    decode = [batch for batch in decode if batch]
    train, valid = batches[:-3], batches[-3:]
    in_target = target.encode(source.decode(range(len(source))))
    return Workload(len(source), len(target), train, valid, decode, in_target)
