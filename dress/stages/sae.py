"""The `sae` stage: the sequence auto-encoder, on both sides of the corpus."""

from collections.abc import Iterator
from pathlib import Path

from dress.config import training
from dress.data.sentences import iter_sentences
from dress.data.vocabulary import Vocabulary, load_vocabularies
from dress.errors import UserError
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages import vocab
from dress.stages.anonymize import plan_text
from dress.stages.planning.planner import Planner


def plan(planner: Planner) -> Recipe:
    """On all pairs, whether `select` keeps them or not."""
    inputs = {"data": plan_text(planner), "vocab": vocab.plan(planner)}
    return planner.add_training("sae", StageInputs({"sae": planner.settings.sae}, inputs))


def run(job: Job) -> None:
    from dress.models.auto_encoder import AutoEncoder
    from dress.training.examples import spread
    from dress.training.likelihood import LikelihoodTask, adam_trainer
    from dress.training.trainer import start

    device = start(job)
    settings = training.AutoEncoder(**job.settings["sae"])
    source, target = load_vocabularies(job.inputs["vocab"])
    vocabulary = Vocabulary(dict.fromkeys([*source.words, *target.words]))

    data = job.inputs["data"]
    train = [vocabulary.encode(line.split()) for line in training_sentences(data)]
    if not train:
        raise UserError(f"{job.label}: every training sentence is also in validation or test data.")
    valid = [vocabulary.encode(line.split()) for line in dict.fromkeys(_both_sides(data / "valid"))]

    model = AutoEncoder(len(vocabulary), **settings.sizes).initialize(settings.init_range)
    loss = model.to(device).surprisal
    task = LikelihoodTask("sae", model, loss, len, train, spread(valid, settings.valid_pairs))
    adam_trainer(job, task, settings).run()
    model.save(job.out)
    vocabulary.save(job.out / "vocabulary.txt")


def training_sentences(data: Path) -> list[str]:
    """Each once, and none that is held out."""
    held_out = {*_both_sides(data / "valid"), *_both_sides(data / "test")}
    return [line for line in dict.fromkeys(_both_sides(data / "train")) if line not in held_out]


def _both_sides(split: Path) -> Iterator[str]:
    for side in ("source.txt", "target.txt"):
        yield from map(" ".join, iter_sentences(split / side))
