from types import SimpleNamespace

import pytest
import yaml

from dress.config.judging import Judge
from dress.data.breaking import Breaker
from dress.data.edits import edited_examples
from dress.data.labelled import read_edits, read_labelled, read_sound
from dress.data.overlap import OverlapIndex, fingerprint
from dress.data.test_sets import load_test_set
from dress.errors import UserError
from dress.stages.judge import read_examples
from tests.support import ROOT

LABELLED = ROOT / "data" / "judge"
PAIRS = ROOT / "data" / "generated-pairs"


def broken(text, kind):
    """All that one rule makes of a text, under several seeds."""
    made = (each for seed in range(30) for each in Breaker([(text, text)], seed).examples(1))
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
        ("subject", "The dam failed. The road was shut.", "The dam failed. The dam was shut."),
        ("subject", "The dam failed. The road was shut.", "The dam failed. It was shut."),
        ("number", "It has 12 doors and 40 rooms.", "It has 40 doors and 40 rooms."),
        ("unit", "The walk takes six weeks.", "The walk takes six days."),
        ("scrap", "The walk takes six weeks.", "The walk."),
    ],
)
def test_each_rule_breaks_its_kind(kind, text, expected):
    assert expected in broken(text, kind)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("condition", "It floats even if it leaks."),
        ("role", "She fed the fox and the hen."),
        ("subject", "The dam failed. The dam was new."),
    ],
)
def test_what_would_stay_true_is_left_alone(kind, text):
    assert broken(text, kind) == set()


def test_each_broken_output_has_a_sound_one_of_its_source_and_the_seed_decides():
    pairs = read_sound(PAIRS / "news.tsv")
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


def test_a_wrong_edit_comes_among_sound_ones_and_only_whole_words_change(tmp_path):
    row = "Treat it, then eat promptly.\teat=>dine | promptly=>soon\tpromptly=>\n"
    (tmp_path / "edits.tsv").write_text(row)
    rows = read_edits(tmp_path / "edits.tsv")
    made = {example[1:3] for seed in range(30) for example in edited_examples(rows, seed)}
    sound = {(f"Treat it, then {end}.", 1) for end in ("dine promptly", "eat soon", "dine soon")}
    assert made == sound | {("Treat it, then eat.", 0), ("Treat it, then dine.", 0)}


@pytest.mark.parametrize("edit", ["cat=>dog", "hen", "=>dog"])
def test_an_edit_that_does_not_fit_is_named(tmp_path, edit):
    (tmp_path / "edits.tsv").write_text(f"A hen.\then=>bird\t{edit}\n")
    with pytest.raises(UserError, match=f"line 1: '{edit}'"):
        read_edits(tmp_path / "edits.tsv")


def sources_in(*splits):
    return {each.source for split in splits for each in read_labelled(LABELLED / f"{split}.tsv")}


def test_the_judge_learns_from_no_source_that_it_is_tested_on(shared, monkeypatch):
    monkeypatch.setenv("DRESS_DATA", str(shared))
    settings = yaml.safe_load((ROOT / "config/judge.yaml").read_bytes())["judge"]
    names = ("labelled", "edits", "pairs", "held_out")
    inputs = {f"{name}.{path}": ROOT / path for name in names for path in settings[name]}
    job = SimpleNamespace(inputs=inputs | {"valid": ROOT / settings["valid"]}, settings={"seed": 1})
    train, _ = read_examples(job, Judge(**settings))
    seen = {example.source for example in train}
    held_out = sources_in("valid", "lexical", "test")
    assert set(map(fingerprint, seen)).isdisjoint(map(fingerprint, held_out))
    tested = OverlapIndex(load_test_set("asset_test", "easse")[0], 0.6)
    assert not any(map(tested.overlaps, seen | held_out))
