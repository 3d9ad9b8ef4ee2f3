"""The `lm` stage: the language model, on the simple side of the corpus."""

from dress.config import training
from dress.data.vocabulary import load_vocabularies
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages import vocab
from dress.stages.anonymize import plan_text
from dress.stages.planning.planner import Planner


def plan(planner: Planner) -> Recipe:
    """On all pairs, whether `select` keeps them or not."""
    inputs = {"data": plan_text(planner), "vocab": vocab.plan(planner)}
    return planner.add_training("lm", StageInputs({"lm": planner.settings.lm}, inputs))


def run(job: Job) -> None:
    from dress.models.language_model import LanguageModel
    from dress.training.examples import read_ids, spread
    from dress.training.likelihood import LikelihoodTask
    from dress.training.optimizers import Sgd
    from dress.training.stopping import halving
    from dress.training.trainer import Trainer, start

    device = start(job)
    settings = training.LanguageModel(**job.settings["lm"])
    _, vocabulary = load_vocabularies(job.inputs["vocab"])
    train = read_ids(job.inputs["data"] / "train" / "target.txt", vocabulary)
    valid = read_ids(job.inputs["data"] / "valid" / "target.txt", vocabulary)

    model = LanguageModel(len(vocabulary), **settings.sizes).initialize(settings.init_range)
    loss = model.to(device).surprisal
    task = LikelihoodTask("lm", model, loss, len, train, spread(valid, settings.valid_pairs))
    optimizer = Sgd(model.parameters())
    Trainer(
        job, task, settings, optimizer, halving(settings.epochs, settings.min_improvement)
    ).run()
    model.save(job.out)
