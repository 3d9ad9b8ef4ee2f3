"""Some outputs of a policy, to be read while it trains."""

from collections.abc import Sequence

from dress.data.vocabulary import Codec
from dress.decoding.greedy import greedy_search
from dress.models.policy import Trainable
from dress.training.examples import Pair, spread

_PREVIEWED = 12


def preview(policy: Trainable, codec: Codec, valid: Sequence[Pair]) -> list[str]:
    """Some validation sources, each with the policy's output below it."""
    sources = [pair.source for pair in spread(valid, _PREVIEWED)]
    return [
        " ".join(words)
        for source, found in zip(sources, greedy_search(policy, sources), strict=True)
        for words in (codec.source_words(source), codec.target_words(found.words), [])
    ]
