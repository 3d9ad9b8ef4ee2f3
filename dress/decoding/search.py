"""Greedy or beam search, as the settings say."""

from collections.abc import Sequence
from functools import partial

from dress.config.training import Decode
from dress.decoding.beam import beam_search
from dress.decoding.greedy import BATCH_SIZE, Hypothesis, greedy_search, in_batches
from dress.models.batch import Ids
from dress.models.policy import Policy


def search(policy: Policy, sources: Sequence[Ids], settings: Decode) -> list[Hypothesis]:
    method = partial(greedy_search, policy, max_length_ratio=settings.max_length_ratio)
    if settings.beam_size > 1:
        options = settings.model_dump(include={"beam_size", "max_length_ratio", "length_penalty"})
        method = partial(beam_search, policy, **options)
    return in_batches(method, sources, max(1, BATCH_SIZE // settings.beam_size))
