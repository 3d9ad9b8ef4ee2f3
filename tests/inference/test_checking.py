"""The order of a sentence's tries, and a model's list of plain words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dress.config.controls import Values
from dress.config.locations import PACKAGED_MODEL
from dress.config.training import Decode
from dress.errors import UserError
from dress.inference.description import Description
from dress.inference.guard import protected_terms
from dress.inference.plain_words import PlainWords, plain_words_of, read_entries
from dress.inference.simplifier import Simplifier

WORDS = PlainWords(
    {
        "physician": "doctor",
        "additional": "extra",
        "enormous": "huge",
        "sincere": "honest",
        "optimal": "useful",
        "prior to": "before",
        "prior to birth": "prior to birth",
        "television": "TV",
    }
)
OWN, LIGHT = Values(similarity=0.8, sentences=2), Values(similarity=0.9, sentences=2)
SOURCE = "The physician was late."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Prior to lunch, see a physician.", "Before lunch, see a doctor."),
        ("An enormous fee, an additional one.", "A huge fee, an extra one."),
        ("It is a sincere and an optimal plan.", "It is an honest and a useful plan."),
        ("Take vitamin A prior to lunch.", "Take vitamin A before lunch."),
        ("Plan A additional costs rose.", "Plan A extra costs rose."),
        ("Ask (a physician)[3] now.", "Ask (a doctor)[3] now."),
        ("Go prior\u00a0to lunch.", "Go before lunch."),
        ("It forms prior to birth.", None),
        ("Tell the prior, to be safe.", None),
        ("Ask the Physician General.", None),
        ("Enormous Radio is a book.", None),
        ("It says “see a physician” there.", None),
        ("The physician's physician-led team.", None),
        ("See example.org/physician or physician.org or `a physician b`.", None),
    ],
)
def test_only_ordinary_words_are_swapped(source, expected):
    assert WORDS.swap(source) == (expected or source)


def test_a_protected_term_stays_and_the_rest_is_swapped():
    terms = protected_terms(["Additional fee"]).values()
    assert WORDS.swap("A physician has an additional fee.", terms) == (
        "A doctor has an additional fee."
    )


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("abAn .,“”()\tßİ"))
def test_a_text_with_no_listed_word_is_unchanged(text):
    assert WORDS.swap(text) == text


def test_a_list_may_be_saved_by_a_spreadsheet(tmp_path):
    path = tmp_path / "words.tsv"
    path.write_bytes("Physician \tdoctor\t\r\n\r\nprior  to\tbefore\r\n".encode("utf-16"))
    assert read_entries(path) == {"physician": "doctor", "prior to": "before"}


@pytest.mark.parametrize("line", ["alone", "a\tb\tc", "e.g.\tsuch as", "big\tgreat"])
def test_a_wrong_line_is_named(tmp_path, line):
    (tmp_path / "words.tsv").write_text(f"big\tlarge\n{line}\n")
    with pytest.raises(UserError, match=r"words\.tsv, line 2: "):
        read_entries(tmp_path / "words.tsv")


def test_the_packaged_list_opens_and_swaps():
    swapped = plain_words_of(PACKAGED_MODEL).swap("Approximately ten physicians came.")
    assert swapped == "About ten doctors came."


def test_a_models_damaged_list_is_named(tmp_path):
    (tmp_path / "plain-words.tsv").write_text("big\tlarge\nhug")
    with pytest.raises(UserError, match=r"plain-words\.tsv is damaged"):
        plain_words_of(tmp_path)


class Recording:
    """Writes `tardy` for `late`, and notes what it was asked."""

    description = Description(
        system="x", lexical=False, decode=Decode(), max_tokens=80, controls=OWN, doubt=0.8
    )

    def __init__(self):
        self.asked = []

    def rewrite(self, sentences, controls):
        self.asked.append((controls, list(sentences)))
        return [sentence.replace("late", "tardy") for sentence in sentences]


def test_the_model_reads_the_plain_words_and_the_guard_trusts_them():
    simplifier = Simplifier(model := Recording(), plain_words=WORDS)
    assert simplifier.simplify(["The television was late."]) == ["The TV was tardy."]
    assert model.asked == [(OWN, ["The TV was late."])]


def outcome(scores):
    """`scores` has the judge's for each pair that it should be asked about."""
    model = Recording()

    def judge(sources, outputs):
        return [scores[pair] for pair in zip(sources, outputs, strict=True)]

    found = Simplifier(model, judge, plain_words=WORDS).outcomes([SOURCE])[0][1]
    return found, [controls for controls, _ in model.asked]


def test_the_judge_compares_a_rewrite_with_what_the_model_read():
    taken, asked = outcome({("The doctor was late.", "The doctor was tardy."): 0.85})
    assert (taken.output, taken.meaning, asked) == ("The doctor was tardy.", 0.85, [OWN])


def test_when_every_rewrite_is_doubted_the_plain_words_are_judged_alone():
    doubted = {("The doctor was late.", "The doctor was tardy."): 0.7}
    taken, asked = outcome(doubted | {(SOURCE, "The doctor was late."): 0.6})
    kept, _ = outcome(doubted | {(SOURCE, "The doctor was late."): 0.4})
    assert asked == [OWN, LIGHT, Values(similarity=0.9, sentences=1)]
    assert (taken.output, taken.kept, taken.meaning) == ("The doctor was late.", None, 0.6)
    assert taken.retried == kept.kept == "the judge doubts its meaning"
    assert kept.output == SOURCE
