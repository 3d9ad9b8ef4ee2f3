import pytest
from hypothesis import given
from hypothesis import strategies as st

from dress.text.differences import word_differences
from dress.text.reading import read_lines
from dress.text.sentences import sentence_spans, split_sentences
from dress.text.tokens import detokenize, is_verbatim, looks_tokenized, normalize_tokens, tokenize

ROUND_TRIPS = {
    "She said, \"It's Ada's (new) boat.\"": "She said , '' It 's Ada 's -LRB- new -RRB- boat . ''",
    "We can't [yet]; they won't!": "We ca n't -LSB- yet -RSB- ; they wo n't !",
    "The boys' 'odd' hats of the '90s": "The boys ' ` odd ' hats of the '90s",
    "Dr. J. Marsh left the U.S.": "Dr. J. Marsh left the U.S.",
    "It was plan B.": "It was plan B .",
    "It cost US$1,200.50, or 5%.": "It cost US$ 1,200.50 , or 5 % .",
    "At 10:30 – not 9 – we left...": "At 10:30 -- not 9 -- we left ...",
    "A well-known C++ fan ran 3 km/h at 25°C": "A well-known C++ fan ran 3 km/h at 25°C",
    "O'Neill (1901–1970), see p. 4.": "O'Neill -LRB- 1901–1970 -RRB- , see p. 4 .",
    'and so it ended," she said.': "and so it ended , '' she said .",
    'She said, "It began.': "She said , '' It began .",
    'It ended."': "It ended . ''",
    "": "",
}
VERBATIM = [
    "https://example.org/a_(b)?c=1,2&d=%20#e",
    "www.example.org/it's",
    "ada+news@example.org",
    "PERSON@1",
    "<unk>",
    "</s>",
    "👩🏽‍🔬",
    "🇪🇪",
    "Привет",
    "你好，世界。",
    "नमस्ते",
]
texts = st.text() | st.text("aZ1 .,'’\"-()$%:n t@/\\<>\u2028\x1c")


@pytest.mark.parametrize(("text", "tokens"), ROUND_TRIPS.items())
def test_ordinary_text_comes_back(text, tokens):
    assert tokenize(text) == tokens.split()
    assert detokenize(tokens.split()) == text


def test_typographic_marks_are_read_as_plain_ones():
    assert tokenize("“It’s ‘odd’—isn’t it?”") == tokenize("\"It's 'odd' -- isn't it?\"")


def test_escaped_slashes_are_undone():
    assert detokenize(["3\\/4", "km\\/h"]) == "3/4 km/h"


@pytest.mark.parametrize("token", VERBATIM)
def test_verbatim_tokens_stay_whole(token):
    text = f'See "{token}", ({token}) or {token}.'
    assert [each for each in tokenize(text) if is_verbatim(each)] == [token] * 3
    assert detokenize(tokenize(text)) == text


def test_ordinary_tokens_are_not_verbatim():
    assert not any(map(is_verbatim, ["café", "Łódź", "-LRB-", "''", "3.5", "R&B", "<", "km²"]))


@given(texts)
def test_tokens_hold_no_space_and_lose_no_letter(text):
    tokens = tokenize(text)
    assert " ".join(tokens).split() == tokens
    assert list(filter(str.isalnum, detokenize(tokens))) == list(filter(str.isalnum, text))


@pytest.mark.parametrize("piece", ["a", "a.", "a'", "a@", "1,", "www.", "www.(", "<a", "-", "🇪"])
def test_a_very_long_line_is_no_trouble(piece):
    line = piece * 50_000  # a quadratic pattern would never finish
    tokens = tokenize(line)
    assert detokenize(tokens).replace(" ", "") == line
    assert split_sentences(line) == [line]
    assert not looks_tokenized([line])
    assert any(map(is_verbatim, tokens)) == (piece in ("a@", "www.", "🇪"))


def test_other_peoples_tokens_get_our_spelling():
    assert normalize_tokens(["``", "(", "a", ")", '"']) == ["''", "-LRB-", "a", "-RRB-", "''"]


def test_tokenised_files_are_told_from_plain_ones():
    assert looks_tokenized(ROUND_TRIPS.values())
    assert not looks_tokenized(ROUND_TRIPS)
    assert not looks_tokenized([])


def test_tokenising_comes_close_to_wikilarge(shared):
    (path,) = shared.glob("mirror/louismartin/dress-data/*/wikilarge/*.ori.valid.src")
    released = [line.split() for line in read_lines(path)]
    plain_slashes = [[token.replace("\\/", "/") for token in line] for line in released]
    same = sum(tokenize(detokenize(tokens)) == tokens for tokens in plain_slashes)
    assert same / len(released) > 0.95


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "Did it?", "Yes!"],
        ["Dr. Marsh met J. R. Reed at No. 5 (e.g. Monday).", "They left."],
        ["She joined the U.S. Army.", "She lives in the U.S.", "It is big."],
        ["“Go!” she said.", "“Why?”", "(He stayed.)", "3.5 hours passed."],
        ["1. Open the door.", "Él entró."],
        ["The author A. A. Marsh wrote it."],
        [],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" " + "  ".join(sentences)) == sentences


@given(texts)
def test_sentences_cover_all_but_white_space(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert " ".join(pieces).split() == text.split()


def test_kinds_of_difference():
    changes = word_differences(list("abcde"), list("axcef"))
    assert [(kind, "".join(old), "".join(new)) for kind, old, new in changes] == [
        ("same", "a", "a"),
        ("substituted", "b", "x"),
        ("same", "c", "c"),
        ("deleted", "d", ""),
        ("same", "e", "e"),
        ("inserted", "", "f"),
    ]


@given(st.lists(st.sampled_from("abc")), st.lists(st.sampled_from("abc")))
def test_differences_add_up_to_both_sides(source, output):
    changes = word_differences(source, output)
    assert [word for change in changes for word in change.source] == source
    assert [word for change in changes for word in change.output] == output
