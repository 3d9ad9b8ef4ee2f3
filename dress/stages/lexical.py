"""The `lexical` stage: the lexical model, aligned by the pretrained model's attention."""

from collections.abc import Sequence
from functools import partial

import torch
from torch import Tensor

from dress.config import training
from dress.data.codec import Words
from dress.data.vocabulary import load_vocabularies
from dress.models.batch import pad_targets
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.lexical import LexicalModel
from dress.provenance.job import Job
from dress.training.examples import Pair, read_pairs, source_tokens, spread
from dress.training.likelihood import LikelihoodTask, adam_trainer, sizes
from dress.training.trainer import start


def run(job: Job) -> None:
    device = start(job)
    settings = training.Lexical(**job.settings["lexical"])
    words = Words(*load_vocabularies(job.inputs["vocab"]))
    train = read_pairs(job.inputs["data"] / "train", words)
    valid = spread(read_pairs(job.inputs["data"] / "valid", words), settings.valid_pairs)

    sources = source_tokens(job.inputs["data"] / "train", words)
    model = LexicalModel(sources, len(words.target), settings.first_step, **sizes(settings))
    model.initialize(settings.init_range).to(device)
    loss = partial(surprisal, model, EncoderDecoder.load(job.inputs["pretrain"], device))
    task = LikelihoodTask("lexical", model, loss, lambda pair: len(pair.target), train, valid)
    adam_trainer(job, task, settings).run()
    model.save(job.out)


def surprisal(
    model: LexicalModel, aligner: EncoderDecoder, pairs: Sequence[Pair]
) -> tuple[Tensor, int]:
    sources = [pair.source for pair in pairs]
    target = pad_targets([pair.target for pair in pairs], model.device)
    with torch.no_grad():
        steps, packed = aligner(sources, target)
    attention = steps.attention.new_zeros(*target.ids.shape, steps.attention.size(1))  # (B, T, S)
    attention[packed.rows, packed.steps] = steps.attention

    skipped = 0 if model.first_step else len(pairs)  # the first steps come first in a packed batch
    counted = packed.rows[skipped:], packed.steps[skipped:]
    words = target.ids[counted]  # (N,)
    return model.output.loss(model(model.encode(sources), attention)[counted], words), len(words)
