"""The `lexical` stage: the lexical model, aligned by the pretrained model's attention."""

from functools import partial

from dress.config import training
from dress.data.vocabulary import Words, load_vocabularies
from dress.errors import UserError
from dress.provenance.job import Job
from dress.provenance.recipe import Recipe, StageInputs
from dress.stages import pretrain, select, vocab
from dress.stages.planning.planner import Planner


def plan(planner: Planner) -> Recipe:
    if not planner.traits.aligns:
        raise UserError(f"The policy '{planner.policy.name}' aligns no words for a lexical model.")
    inputs = {
        "data": select.plan(planner),
        "vocab": vocab.plan(planner),
        "pretrain": pretrain.plan(planner),
    }
    return planner.add_training(
        "lexical", StageInputs({"lexical": planner.settings.lexical}, inputs)
    )


def run(job: Job) -> None:
    from dress.models.encoder_decoder import EncoderDecoder
    from dress.models.lexical import LexicalModel
    from dress.training.examples import has_controls, read_splits
    from dress.training.likelihood import LikelihoodTask, adam_trainer
    from dress.training.trainer import start

    device, data = start(job), job.inputs["data"]
    settings = training.Lexical(**job.settings["lexical"])
    words = Words(*load_vocabularies(job.inputs["vocab"]))
    train, valid = read_splits(data, words, settings.valid_pairs)

    model = LexicalModel(
        *words.sizes(has_controls(data / "train")), settings.first_step, **settings.sizes
    )
    model.initialize(settings.init_range).to(device)
    aligner = EncoderDecoder.load(job.inputs["pretrain"], device)
    loss = partial(model.surprisal, aligner)
    adam_trainer(
        job, LikelihoodTask("lexical", model, loss, aligner.length, train, valid), settings
    ).run()
    model.save(job.out)
