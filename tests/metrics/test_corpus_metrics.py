"""Each counting routine against sacreBLEU's public score, a plain version or a worked case."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sacrebleu.metrics import BLEU, TER
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

import dress
from dress.evaluation.edits import Edits, count_edits
from dress.metrics.fkgl import Fkgl, count_sentences, paper_counts
from dress.metrics.normalizing import ascii_lower, tokens_13a
from dress.metrics.rewriting import rewriting_scores
from dress.metrics.sari import SariCounter
from dress.metrics.sentence_sari import sentence_sari, token_sari
from dress.metrics.syllables import easse_syllables, paper_syllables

words = st.lists(st.sampled_from("abcd"), max_size=9)
pieces = [*"aÉ19.,-'(_ \n\t\xa0\u2028²", " ", "&amp;", "&quot;", "<skipped>"]
text = st.lists(st.sampled_from(pieces), max_size=25).map("".join)


@given(st.lists(text, min_size=5, max_size=20))
def test_13a_word_by_word_equals_13a_on_the_line(lines):
    assert [tokens_13a(line) for line in lines] == [
        Tokenizer13a()(line.rstrip()).split() for line in lines
    ]


def test_ascii_lowercasing_leaves_other_capitals():
    assert ascii_lower("ÉMILE Zola") == "Émile zola"


@given(words, words, st.lists(words, min_size=1, max_size=3), st.sampled_from([1, 2, 3, 8]))
def test_sari_counts_equal_the_definition(source, output, references, k):
    expected = np.zeros((4, 9), dtype=int)
    for n in range(1, 5):
        in_source, in_output, in_references = (
            Counter(tuple(line[i : i + n]) for line in lines for i in range(len(line) - n + 1))
            for lines in ([source], [output], references)
        )
        for ngram in in_source | in_output | in_references:
            s, o, r = in_source[ngram], in_output[ngram], in_references[ngram]
            add = (s == 0 and o > 0, s == 0 and r > 0)
            keep = (k * min(s, o), min(k * s, r))
            delete = (k * max(s - o, 0), max(k * s - r, 0))
            expected[n - 1] += [x for pair in (add, keep, delete) for x in (*pair, min(pair))]
    assert SariCounter(source, references, k).count(output) == expected.ravel().tolist()


@given(st.lists(st.tuples(words, words, words), min_size=1, max_size=4))
def test_bleu_equals_the_public_score_of_sacrebleu(lines):
    outputs, *references = ([" ".join(line) for line in file] for file in zip(*lines, strict=True))
    expected = BLEU(lowercase=True).corpus_score(outputs, references).score
    assert dress.score(outputs, outputs, references)["bleu"] == approx(expected)


@given(words, words)
def test_edits_add_up_to_the_public_total_of_sacrebleu(source, output):
    edits = count_edits(source, output)
    assert sum(edits) == TER().sentence_score(" ".join(output), [" ".join(source)]).num_edits
    assert edits.insertions - edits.deletions == len(output) - len(source)


@pytest.mark.parametrize(
    ("output", "edits"),
    [
        ("a b c d e f", Edits(insertions=1)),
        ("a b", Edits(deletions=3)),
        ("a x c d e", Edits(substitutions=1)),
        ("d e a b c", Edits(shifts=1)),
        ("", Edits(deletions=5)),
    ],
)
def test_edits_say_what_the_output_did_to_the_source(output, edits):
    assert count_edits(list("abcde"), output.split()) == edits


@given(*[st.lists(st.integers(0, 3), min_size=1, max_size=9)] * 3)
def test_sari_on_token_ids_equals_sari_on_text(source, output, reference):
    lines = [" ".join(map(str, ids)) for ids in (source, output, reference)]
    value = token_sari(source, output, [reference])
    assert value == sentence_sari(lines[0], lines[1], lines[2:])
    assert 0 <= value <= 1


def test_only_sari_on_text_ignores_case():
    assert sentence_sari("a b c d", "A B C D", ["a b c d"]) == approx(1 / 3)
    assert token_sari("abcd", "ABCD", ["abcd"]) == 0


@pytest.mark.parametrize(
    ("word", "count"),
    {
        "the": 1,
        "three": 0,
        "1990": 0,
        "etc": 4,
        "media": 3,
        "nation": 2,
        "lately": 2,
        "mcintosh": 3,
        "coalition": 4,
        "coal": 1,
        "prism": 2,
        "table": 2,
        "tumble": 2,
        "couldnt": 2,
        "cool": 2,
        "guide": 0,
        "asia": 2,
        "quality": 3,
        "equator": 4,
    }.items(),
)
def test_syllables_worked_from_the_rules(word, count):
    assert easse_syllables(word) == count


def test_the_papers_syllable_counter_remembers_stems_within_a_file_only():
    assert [paper_syllables(file.split()) for file in ("be bee", "bee be", "be")] == [1, 2, 0]


@pytest.mark.parametrize(
    ("line", "sentences"), [("", 0), (".", 1), ("a . b .", 2), ('a . "', 1), ('a ? " b', 2)]
)
def test_sentences_of_a_line(line, sentences):
    assert count_sentences(line.split()) == sentences


def test_the_papers_fkgl_takes_spaced_marks_for_words_and_knows_abbreviations():
    assert paper_counts(["Well , it 's done ."])[:2] == (7, 1)
    assert paper_counts(["Dr. Lee left. So ...", "it ends ."])[1] == 2


def test_only_the_papers_grade_rounds_the_length_down_and_goes_below_zero():
    totals = [[19, 2, 38], [4, 1, 4], [0, 0, 0]]
    assert list(map(Fkgl().score, totals)) == approx([11.715, 0, 0])
    assert list(map(Fkgl().under("paper").score, totals)) == approx([11.52, -2.23, 0])


def test_rewriting_scores_of_a_copy_a_split_and_an_empty_output():
    sources = ["It's ok.", "Go and eat.", "Stop.", ""]
    outputs = ["it 's OK .", "Go. Eat.", "", "no source"]
    assert rewriting_scores(sources, outputs) == approx(
        {"compression": (10 / 9 + 10 / 12 + 0) / 3, "copies": 1 / 3, "splits": (1 + 2 + 0) / 3}
    )


@pytest.mark.parametrize("mark", ["”", "’", "»", "“", "’”", "«"])
def test_a_last_curly_quotation_mark_starts_no_sentence(mark):
    curly, straight = (f"The unpopular committee abandoned everything.{end}" for end in (mark, '"'))
    grades = [dress.score(["a"], [line], [["a"]])["fkgl"] for line in (curly, straight)]
    assert grades[0] == grades[1] > 0


@pytest.mark.parametrize(
    ("output", "sentences"),
    [
        ("Dr. Lane came at noon.", 1),
        ("dr. lane came at noon .", 1),
        ("The firm moved to the U.S. in spring.", 1),
        ("the u.s. army came at 5 p.m. on jan. 3 .", 1),
        ("J. A. Smith has a Ph.D. from example.org, e.g. in art.", 1),
        ("It has pens, ink, etc., and... more?!", 1),
        ("It moved to the U.S. It grew there.", 2),
        ("Mr. Lee left. Mrs. Lee stayed.", 2),
        ("he said no . she left . they met .", 3),
        ("he said no. she left.", 2),
        ("He said “Go.” She left.", 2),
    ],
)
def test_splits_counts_sentences_and_not_full_stops(output, sentences):
    assert rewriting_scores(["One sentence."], [output])["splits"] == sentences
    assert rewriting_scores([output], ["One sentence."])["splits"] == 1 / sentences
