from collections import Counter

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from dress.data.entities import Anonymized
from dress.data.vocabulary import Vocabulary
from dress.decoding.greedy import Hypothesis
from dress.policies.lstm.repair import repair, right_copies

VOCABULARY = Vocabulary(["saw", "a", ".", "PERSON@1", "PERSON@2"])
SOURCE = Anonymized(["PERSON@1", "saw", "a", "quoll", "."], {"PERSON@1": ["Alana", "Corley"]})
END = 5


def hypothesis(words, looks):
    """`looks` are source positions in reading order. The decoder reads EOS, then backwards."""
    attention = torch.eye(END + 1)[[END - position for position in looks]]
    return Hypothesis(VOCABULARY.encode(words.split()), attention)


@pytest.mark.parametrize(
    ("words", "looks", "offset", "expected"),
    [
        ("PERSON@1 saw a ?", [0, 1, 2, 3, 4], 0, "Alana Corley saw a quoll"),
        ("PERSON@1 saw a ?", [0, 0, 1, 2, 3], 1, "Alana Corley saw a quoll"),
        ("? saw", [0, 1, 2], 0, "Alana Corley saw"),
        ("saw PERSON@2", [1, 3, 4], 0, "saw quoll"),
        ("saw PERSON@2", [1, 0, 4], 0, "saw Alana Corley"),
        ("saw PERSON@2 .", [1, 4, 4, END], 0, "saw ."),
        ("saw PERSON@2 .", [1, END, 4, END], 0, "saw ."),
    ],
)
def test_repairs(words, looks, offset, expected):
    assert (
        repair(hypothesis(words, looks), SOURCE, VOCABULARY, offset, Counter()) == expected.split()
    )


@given(st.lists(st.sampled_from(["?", *VOCABULARY.words])), st.data(), st.sampled_from([0, 1]))
def test_no_placeholder_or_special_word_is_ever_left(words, data, offset):
    looks = [data.draw(st.integers(0, END)) for _ in range(len(words) + 1)]
    counts = Counter()
    output = repair(hypothesis(" ".join(words), looks), SOURCE, VOCABULARY, offset, counts)
    assert set(output) <= {"Alana", "Corley", "saw", "a", "quoll", "."}
    assert counts["unknown_words"] == words.count("?")
    assert counts["placeholders_dropped"] + counts["placeholders_replaced"] == words.count(
        "PERSON@2"
    )


def test_the_offset_that_finds_the_rare_word_scores():
    trailing = hypothesis("saw a ? .", [0, 1, 2, 3, 4])
    scores = [right_copies(trailing, SOURCE.tokens, ["a", "quoll"], VOCABULARY, n) for n in (0, 1)]
    assert scores == [0, 1]
