"""The `pretrain` stage: EncDecA, or a pretrained policy, by maximum likelihood."""

from collections.abc import Sequence
from functools import partial

from safetensors.torch import load_file
from torch import Tensor

from dress.config import training
from dress.data.codec import Codec, Words
from dress.data.vocabulary import load_vocabularies
from dress.models.batch import pad_targets
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.transformer import Transformer
from dress.provenance.job import Job
from dress.training.examples import Pair, has_controls, read_pairs, source_tokens, spread
from dress.training.likelihood import LikelihoodTask, sizes
from dress.training.optimizers import Adam
from dress.training.policies import Trainable, preview
from dress.training.stopping import decaying, early_stopping
from dress.training.trainer import Trainer, start


def run(job: Job) -> None:
    device = start(job)
    schedule = training.Likelihood(**job.settings["pretrain"])
    is_tuning = "base" in job.inputs
    model, codec = _from_base(job) if is_tuning else _from_scratch(job)
    train = read_pairs(job.inputs["data"] / "train", codec)
    valid = spread(read_pairs(job.inputs["data"] / "valid", codec), schedule.valid_pairs)

    task = pretraining(model.to(device), train, valid)
    rule = (decaying if is_tuning else early_stopping)(schedule.epochs, schedule.patience)
    shown = partial(preview, model, codec, valid)
    Trainer(job, task, schedule, Adam(model.parameters()), rule, shown).run()
    model.save(job.out)


def _from_scratch(job: Job) -> tuple[Trainable, Codec]:
    settings = training.Model(**job.settings["model"])
    words = Words(*load_vocabularies(job.inputs["vocab"]))
    sources = source_tokens(job.inputs["data"] / "train", words)
    model = EncoderDecoder(sources, len(words.target), settings.input_feeding, **sizes(settings))
    model.initialize(settings.init_range)
    if "embeddings" in job.inputs:
        glove = load_file(job.inputs["embeddings"] / "vectors.safetensors")
        for side, part in (("source", model.encoder), ("target", model.decoder)):
            rows = glove[f"{side}_ids"], glove[f"{side}_vectors"]
            part.embedding.set_rows(*rows, freeze=settings.freeze_glove)
    return model, words


def _from_base(job: Job) -> tuple[Trainable, Codec]:
    controls = has_controls(job.inputs["data"] / "train")
    model = Transformer(job.inputs["base"], **job.settings["policy"], controls=controls)
    return model, model.pieces


def pretraining(
    model: Trainable, train: Sequence[Pair], valid: Sequence[Pair]
) -> LikelihoodTask[Pair]:
    length = _both_lengths if isinstance(model, Transformer) else lambda pair: len(pair.target)
    return LikelihoodTask("pretrain", model, partial(surprisal, model), length, train, valid)


def _both_lengths(pair: Pair) -> int:
    """A transformer pays for padding on both sides: order by source, roughly, then by target."""
    return len(pair.source) // 4 * 1000 + len(pair.target)


def surprisal(model: Trainable, pairs: Sequence[Pair]) -> tuple[Tensor, int]:
    """-log P(Y | X) of equation 1, summed over the pairs."""
    target = pad_targets([pair.target for pair in pairs], model.device)
    steps, packed = model([pair.source for pair in pairs], target)
    words = target.ids[packed.rows, packed.steps]  # (N,)
    return model.output.loss(steps.features, words), len(words)
