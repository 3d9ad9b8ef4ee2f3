"""The two kinds of policy, as training meets them."""

from collections.abc import Sequence

import torch

from dress.data.codec import Codec, Words
from dress.data.vocabulary import load_vocabularies
from dress.decoding.greedy import greedy_search
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.transformer import Transformer
from dress.provenance.job import Job
from dress.training.examples import Pair, spread

Trainable = EncoderDecoder | Transformer

_PREVIEWED = 12


def load_pretrained_policy(job: Job, device: torch.device) -> tuple[Trainable, Codec]:
    """What the `pretrain` stage made."""
    if "base" in job.inputs:
        policy = Transformer.load_over(job.inputs["base"], job.inputs["pretrain"], device)
        return policy, policy.pieces
    words = Words(*load_vocabularies(job.inputs["vocab"]))
    return EncoderDecoder.load(job.inputs["pretrain"], device), words


def preview(policy: Trainable, codec: Codec, valid: Sequence[Pair]) -> list[str]:
    """Some validation sources, each with the policy's output below it."""
    sources = [pair.source for pair in spread(valid, _PREVIEWED)]
    return [
        " ".join(words)
        for source, found in zip(sources, greedy_search(policy, sources), strict=True)
        for words in (codec.source_words(source), codec.target_words(found.words), [])
    ]
