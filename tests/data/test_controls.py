import json
from itertools import chain

import pytest

from dress.config.controls import Values
from dress.data.controls import CONTROL_TOKENS, GRIDS, at_strength, control_ids
from dress.data.measuring import Measurer
from dress.errors import UserError
from dress.stages import select as selection
from dress.stages.controls import climb
from dress.text.reading import read_lines
from dress.text.writing import write_lines
from tests.support import make_job

PAIRS = {
    None: ("The physician purchased the old château .", "The doctor bought the old château ."),
    "copy": ("It rained all day .", "It rained all day"),
    "unrelated": ("Copper conducts heat .", "Frogs sleep in mud ."),
    "length": ("Birds fly south in the autumn of each year , and return .", "Birds fly ."),
    "garbled": ("The old church lies in Liège .", "The old church lies in LiÃ ge ."),
    "fault": ("The old bridge opened later .", "The old bridge opened in 1890 ."),
}


def test_every_value_has_a_token_of_its_own():
    settings = [Values(**{name: value}) for name, grid in GRIDS.items() for value in [None, *grid]]
    ids = set(chain.from_iterable(control_ids(values, 100) for values in settings))
    assert ids == set(range(100, 100 + CONTROL_TOKENS))


def test_the_tokens_are_those_that_stored_models_know():
    values = Values(length=0.82, similarity=1, sentences=2)
    assert (control_ids(values, 0), CONTROL_TOKENS) == ([11, 41, 42, 60], 62)
    assert control_ids(None, 0) == []


def test_strengths_lie_on_a_line_from_a_copy():
    medium = Values(length=0.8, similarity=0.5, word_rank=None, sentences=2)
    assert at_strength(medium, "medium") == medium
    assert at_strength(medium, "light") == Values(length=0.9, similarity=0.75, sentences=2)
    assert at_strength(medium, "strong") == Values(length=0.7, similarity=0.3, sentences=2)


def test_a_pairs_values():
    measure = Measurer([["cats"] * 9, ["sleep"] * 8, ["dogs"] * 7, ["felines", "slumber"]])
    source = ["Felines", "slumber", "."]
    assert measure(source, source) == Values(length=1, similarity=1, word_rank=1, sentences=1)
    # 23 characters for 16, of which 8 are shared; third quartiles of 1.17 and 1.75.
    split = measure(source, ["Cats", "sleep", ".", "Dogs", "sleep", "."])
    assert split == Values(length=1.45, similarity=0.4, word_rank=0.65, sentences=2)


def select(folder, pairs, **settings):
    for split in ("train", "valid"):
        for side, lines in zip(("source", "target"), zip(*pairs, strict=True), strict=True):
            write_lines(folder / "prepared" / split / f"{side}.txt", lines)
            write_lines(folder / "data" / split / f"{side}.txt", map(str.upper, lines))
    job = make_job(folder, settings, {name: folder / name for name in ("prepared", "data")})
    selection.run(job)
    return job.out


def test_each_flaw_drops_training_pairs_only(tmp_path):
    strict = {"copies": 0, "min_overlap": 0.4, "min_length": 0.3, "faultless": True}
    strict["ungarbled"] = True
    out = select(tmp_path, PAIRS.values(), select=strict)
    assert read_lines(out / "train/target.txt") == [PAIRS[None][1].upper()]
    assert len(read_lines(out / "valid/target.txt")) == len(PAIRS)
    dropped = json.loads((out / "report.json").read_text())["dropped"]
    assert dropped == dict.fromkeys(filter(None, PAIRS), 1)
    assert not (out / "train/controls.jsonl").exists()


def test_some_training_pairs_go_without_controls(tmp_path):
    out = select(tmp_path, [PAIRS[None]] * 400, select={}, unset_share=0.25)
    train, valid = (
        [json.loads(line) for line in read_lines(out / split / "controls.jsonl")]
        for split in ("train", "valid")
    )
    assert len(train) == 400 and all(all(values.values()) for values in valid)
    assert sum(not any(values.values()) for values in train) == pytest.approx(100, abs=25)
    assert sum(values["length"] is None for values in train) == pytest.approx(175, abs=30)


def test_selecting_nothing_is_an_error(tmp_path):
    with pytest.raises(UserError, match="'select' leave"):
        select(tmp_path, PAIRS.values(), select={"copies": 0, "min_length": 9})


def test_the_search_finds_a_peak_in_few_tries_and_keeps_what_is_fixed():
    tried = []

    def score(values):
        tried.append(values)
        distance = abs(values.length - 0.65) + abs(values.similarity - 0.9)
        return (values.sentences == 2) - distance - abs(values.word_rank - 1.3)

    assert climb(score, Values()) == Values(length=0.65, similarity=0.9, word_rank=1.3, sentences=2)
    assert len(tried) == len(set(tried)) < 50
    best = climb(score, Values(length=1.0, sentences=None))
    assert best == Values(length=1.0, similarity=0.9, word_rank=1.3)
