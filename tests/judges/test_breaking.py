import pytest

from dress.data.breaking import Breaker
from dress.data.labelled import read_labelled, read_sound
from dress.data.overlap import OverlapIndex, fingerprint
from dress.data.test_sets import load_test_set
from dress.errors import UserError
from tests.support import ROOT

LABELLED = ROOT / "data" / "judge"


def broken(text, kind):
    """All that one rule makes of a text, under several seeds."""
    made = (each for seed in range(30) for each in Breaker([(text, text)], seed).examples(99))
    return {example.output for example in made if example.kind == kind}


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("condition", "The fair opens unless it snows.", "The fair opens."),
        ("condition", "If the ice melts, the road shuts.", "The ice melts. The road shuts."),
        ("hedge", "The wall may be Roman.", "The wall is Roman."),
        ("attribution", "Critics say that the plan failed.", "The plan failed."),
        ("opposite", "Supporters filled the hall.", "Opponents filled the hall."),
        ("role", "The fox is in the barn.", "The barn is in the fox."),
        ("number", "It has 12 doors and 40 rooms.", "It has 40 doors and 40 rooms."),
        ("unit", "The walk takes six weeks.", "The walk takes six days."),
        ("scrap", "The walk takes six weeks.", "The walk."),
    ],
)
def test_each_rule_breaks_its_kind(kind, text, expected):
    assert expected in broken(text, kind)


@pytest.mark.parametrize(
    ("kind", "text"),
    [("condition", "It floats even if it leaks."), ("role", "She fed the fox and the hen.")],
)
def test_what_would_stay_true_is_left_alone(kind, text):
    assert broken(text, kind) == set()


def test_each_broken_output_has_a_sound_one_of_its_source_and_the_seed_decides():
    pairs = read_sound(LABELLED / "pairs.tsv")
    made = list(Breaker(pairs, 1).examples(200))
    assert made == list(Breaker(pairs, 1).examples(200)) != list(Breaker(pairs, 2).examples(200))
    assert len(made) >= 200
    for false, sound in zip(made[::2], made[1::2], strict=True):
        assert (false.soundness, sound.soundness, false.source) == (0, 1, sound.source)
        assert false.output != sound.output


@pytest.mark.parametrize(
    ("row", "message"),
    [("a\tb", "line 2: expected source<TAB>output<TAB>label"), ("a\tb\tyes", "line 2: 'yes'")],
)
def test_a_wrong_row_is_named(tmp_path, row, message):
    (tmp_path / "labels.tsv").write_text(f"a\tb\tsound\n{row}\n")
    with pytest.raises(UserError, match=message):
        read_labelled(tmp_path / "labels.tsv")


def sources_in(split):
    return {example.source for example in read_labelled(LABELLED / f"{split}.tsv")}


def test_the_judge_learns_from_no_source_that_it_is_tested_on(shared, monkeypatch):
    monkeypatch.setenv("DRESS_DATA", str(shared))
    seen = sources_in("train") | {source for source, _ in read_sound(LABELLED / "pairs.tsv")}
    assert set(map(fingerprint, seen)).isdisjoint(
        map(fingerprint, sources_in("test") | sources_in("test2"))
    )
    tested = OverlapIndex(load_test_set("asset_test", "easse")[0], 0.8)
    assert not any(map(tested.overlaps, seen | sources_in("valid")))
