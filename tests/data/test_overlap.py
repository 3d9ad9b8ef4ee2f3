from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from dress.data.overlap import OverlapIndex, fingerprint, words

WORD_SETS = st.frozensets(st.sampled_from("abcdefghijkl"), min_size=1)


@given(st.lists(WORD_SETS, max_size=20), WORD_SETS, st.sampled_from(["0.5", "0.7", "0.8", "1"]))
def test_the_index_agrees_with_comparing_every_pair(held_out, change, threshold):
    index = OverlapIndex(map(" ".join, held_out), float(threshold))
    for query in [change, *(each ^ {min(change)} | {"z"} for each in held_out), *held_out]:
        scores = [Fraction(len(query & other), len(query | other)) for other in held_out]
        assert index.overlaps(" ".join(query)) == (max(scores, default=0) >= Fraction(threshold))


def test_the_threshold_itself_overlaps():
    index = OverlapIndex(["a b c d"], 0.8)
    assert index.overlaps("a b c d e") and not index.overlaps("a b c e")


def test_raw_and_tokenised_text_have_the_same_words():
    raw, tokenised = 'It isn\'t "well-known" (yet).', "it is n't '' well-known '' -LRB- yet -RRB- ."
    assert words(raw) == words(tokenised)
    assert fingerprint(raw) == fingerprint("It isnt well known yet")
