import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dress.data.pieces import Pieces
from dress.data.vocabulary import EOS
from tests.hub_models import tokenizer

TOKENIZER = tokenizer(["<s>", "<pad>", "</s>", "<unk>"], "<s> $A </s>")
PIECES = Pieces(TOKENIZER, len(TOKENIZER))


@given(st.text(max_size=30) | st.text("aXxeéëŁ東²{ .-…‑\u0301\u00ad_", max_size=30))
@example("Łódź (東京, Москва) has {a}<b, ~5 m², ½ and 🎉; X is naive, not naïve.")
@example("A literal </s>, <pad> or <unk>, and a▁bar.")
def test_any_text_comes_back(text):
    assert PIECES.decode(*PIECES.encode(text)) == " ".join(text.split())


def test_a_word_survives_a_move_to_the_start_of_a_sentence():
    _, stand_ins = PIECES.encode("It is naïve.")
    assert stand_ins == {"naïve": "naive"}
    assert PIECES.decode(PIECES.encode("Naive it is.")[0], stand_ins) == "Naïve it is."


def test_stand_ins_stay_readable_and_are_no_common_words():
    _, stand_ins = PIECES.encode("Å waited… non‑stop")
    assert stand_ins == {"Å": "Aa", "waited…": "waited...", "non‑stop": "non-stop"}


@pytest.mark.parametrize("target", ["京都 and 東京", "京都"])
def test_a_pair_shares_its_stand_ins(target):
    source, ids = PIECES.encode_pair(["東京", "and", "京都"], target.split())
    spelled = dict(zip(["東京", "and", "京都"], PIECES.source_words(source), strict=True))
    assert len(set(spelled.values())) == 3
    assert PIECES.target_words(ids) == [spelled[word] for word in target.split()]
    assert source[-1] == EOS and EOS not in ids
