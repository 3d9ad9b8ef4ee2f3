"""The `pretrain` stage: EncDecA by maximum likelihood."""

from collections.abc import Sequence
from functools import partial

from safetensors.torch import load_file
from torch import Tensor

from dress.config import training
from dress.data.vocabulary import load_vocabularies
from dress.models.batch import pad_targets
from dress.models.encoder_decoder import EncoderDecoder
from dress.provenance.job import Job
from dress.training.examples import Pair, read_pairs, spread
from dress.training.likelihood import LikelihoodTask, adam_trainer, sizes
from dress.training.trainer import start


def run(job: Job) -> None:
    device = start(job)
    settings = training.Model(**job.settings["model"])
    schedule = training.Likelihood(**job.settings["pretrain"])
    source, target = load_vocabularies(job.inputs["vocab"])

    model = EncoderDecoder(len(source), len(target), settings.input_feeding, **sizes(settings))
    model.initialize(settings.init_range)
    if "embeddings" in job.inputs:
        glove = load_file(job.inputs["embeddings"] / "vectors.safetensors")
        for side, part in (("source", model.encoder), ("target", model.decoder)):
            rows = glove[f"{side}_ids"], glove[f"{side}_vectors"]
            part.embedding.set_rows(*rows, freeze=settings.freeze_glove)

    train = read_pairs(job.inputs["data"] / "train", source, target)
    valid = spread(read_pairs(job.inputs["data"] / "valid", source, target), schedule.valid_pairs)
    adam_trainer(job, pretraining(model.to(device), train, valid), schedule).run()
    model.save(job.out)


def pretraining(
    model: EncoderDecoder, train: Sequence[Pair], valid: Sequence[Pair]
) -> LikelihoodTask[Pair]:
    loss = partial(surprisal, model)
    return LikelihoodTask("pretrain", model, loss, lambda pair: len(pair.target), train, valid)


def surprisal(model: EncoderDecoder, pairs: Sequence[Pair]) -> tuple[Tensor, int]:
    """-log P(Y | X) of equation 1, summed over the pairs."""
    target = pad_targets([pair.target for pair in pairs], model.device)
    steps, packed = model([pair.source for pair in pairs], target)
    words = target.ids[packed.rows, packed.steps]  # (N,)
    return model.output.loss(steps.features, words), len(words)
