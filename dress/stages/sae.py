"""The `sae` stage: the sequence auto-encoder, on both sides of the corpus."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from torch import Tensor

from dress.config import training
from dress.data.sentences import iter_sentences
from dress.data.vocabulary import Vocabulary, load_vocabularies
from dress.errors import UserError
from dress.models.auto_encoder import AutoEncoder
from dress.models.batch import Ids
from dress.provenance.job import Job
from dress.training.examples import spread
from dress.training.likelihood import LikelihoodTask, adam_trainer, sizes
from dress.training.trainer import start


def run(job: Job) -> None:
    device = start(job)
    settings = training.AutoEncoder(**job.settings["sae"])
    source, target = load_vocabularies(job.inputs["vocab"])
    vocabulary = Vocabulary(dict.fromkeys([*source.words, *target.words]))

    data = job.inputs["data"]
    train = [vocabulary.encode(line.split()) for line in training_sentences(data)]
    if not train:
        raise UserError(f"{job.label}: every training sentence is also in validation or test data.")
    valid = [vocabulary.encode(line.split()) for line in dict.fromkeys(_both_sides(data / "valid"))]

    model = AutoEncoder(len(vocabulary), **sizes(settings)).initialize(settings.init_range)
    loss = partial(surprisal, model.to(device))
    task = LikelihoodTask("sae", model, loss, len, train, spread(valid, settings.valid_pairs))
    adam_trainer(job, task, settings).run()
    model.save(job.out)
    vocabulary.save(job.out / "vocabulary.txt")


def training_sentences(data: Path) -> list[str]:
    """Each once, and none that is held out."""
    held_out = {*_both_sides(data / "valid"), *_both_sides(data / "test")}
    return [line for line in dict.fromkeys(_both_sides(data / "train")) if line not in held_out]


def surprisal(model: AutoEncoder, sentences: Sequence[Ids]) -> tuple[Tensor, int]:
    features, words = model(sentences)
    return model.output.loss(features, words), len(words)


def _both_sides(split: Path) -> Iterator[str]:
    for side in ("source.txt", "target.txt"):
        yield from map(" ".join, iter_sentences(split / side))
