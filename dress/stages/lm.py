"""The `lm` stage: the language model, on the simple side of the corpus."""

from collections.abc import Sequence
from functools import partial

from torch import Tensor

from dress.config import training
from dress.data.vocabulary import load_vocabularies
from dress.models.batch import Ids
from dress.models.language_model import LanguageModel
from dress.provenance.job import Job
from dress.training.examples import read_ids, spread
from dress.training.likelihood import LikelihoodTask, sizes
from dress.training.optimizers import Sgd
from dress.training.stopping import halving
from dress.training.trainer import Trainer, start


def run(job: Job) -> None:
    device = start(job)
    settings = training.LanguageModel(**job.settings["lm"])
    _, vocabulary = load_vocabularies(job.inputs["vocab"])
    train = read_ids(job.inputs["data"] / "train" / "target.txt", vocabulary)
    valid = read_ids(job.inputs["data"] / "valid" / "target.txt", vocabulary)

    model = LanguageModel(len(vocabulary), **sizes(settings)).initialize(settings.init_range)
    loss = partial(surprisal, model.to(device))
    task = LikelihoodTask("lm", model, loss, len, train, spread(valid, settings.valid_pairs))
    optimizer = Sgd(model.parameters())
    Trainer(
        job, task, settings, optimizer, halving(settings.epochs, settings.min_improvement)
    ).run()
    model.save(job.out)


def surprisal(model: LanguageModel, sentences: Sequence[Ids]) -> tuple[Tensor, int]:
    features, words, _ = model(sentences)
    return model.output.loss(features, words), len(words)
