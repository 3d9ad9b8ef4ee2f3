"""From a decoder's ids to real words: unknown words copied by attention, and names restored."""

from collections import Counter
from collections.abc import Sequence

from dress.data.entities import Anonymized, restore
from dress.data.vocabulary import UNK, Vocabulary
from dress.decoding.greedy import Hypothesis
from dress.models.encoder_decoder import in_reading_order
from dress.text.tokens import is_placeholder


def repair(
    hypothesis: Hypothesis,
    source: Anonymized,
    vocabulary: Vocabulary,
    offset: int,
    counts: Counter[str],
) -> list[str]:
    """A word is copied from where the decoder looked `offset` steps later. Adds to `counts`."""
    attention = in_reading_order(hypothesis.attention, len(source.tokens))[offset:]  # (T, S)
    words = []
    for step, word in enumerate(vocabulary.decode(hypothesis.words)):
        if hypothesis.words[step] == UNK:
            counts["unknown_words"] += 1
            if source.tokens:
                words.append(source.tokens[int(attention[step, :-1].argmax())])
        elif is_placeholder(word) and word not in source.entities:
            attended = [*source.tokens, None][int(attention[step].argmax())]
            if attended is None or attended in (",", "."):
                counts["placeholders_dropped"] += 1
            else:
                counts["placeholders_replaced"] += 1
                words.append(attended)
        else:
            counts["placeholders_restored"] += is_placeholder(word)
            words.append(word)
    return restore(words, source.entities)


def right_copies(
    hypothesis: Hypothesis,
    source: Sequence[str],
    reference: Sequence[str],
    vocabulary: Vocabulary,
    offset: int,
) -> int:
    """How many of the reference's rare words the output's UNKs would copy from the source."""
    attention = in_reading_order(hypothesis.attention, len(source))[offset:, :-1]  # (T, S)
    unknown = [step for step, word in enumerate(hypothesis.words) if word == UNK]
    copied = {source[int(attention[step].argmax())] for step in unknown}
    return sum(word in reference and word not in vocabulary for word in copied)
