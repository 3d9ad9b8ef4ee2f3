"""Inputs that get a score, but a misleading one, get a warning too."""

import pytest

import dress

SOURCES = [
    "The council postponed the vote until the spring.",
    "She purchased a bicycle from the local shop.",
    "They reside close to the old harbour wall.",
    "Heavy snow closed the mountain road for weeks.",
    "The physician examined the injured child.",
]
REFERENCES = [
    "The council put off the vote.",
    "She bought a bike from the shop.",
    "They live near the harbour wall.",
    "Snow shut the road for weeks.",
    "The doctor saw the hurt child.",
]
OUTPUTS = [
    "The council delayed the vote until spring.",
    "She bought a bike.",
    "They live near the old wall.",
    "Heavy snow closed the mountain road.",
    "",
]


@pytest.fixture
def warnings(caplog):
    def call(outputs=OUTPUTS, references=(REFERENCES,), sources=SOURCES):
        caplog.clear()
        dress.score(sources, outputs, references)
        return caplog.text

    return call


def test_sound_files_get_none(warnings):
    assert warnings() == warnings(references=[[f"{line}\t" for line in REFERENCES]]) == ""
    assert warnings(["Start", ""], [["Start", ""]], ["Commence", ""]) == ""


def test_blank_references(warnings):
    gaps = [REFERENCES[0], "", " ", *REFERENCES[3:]]
    assert "references[1] is blank on line 2 and 1 more" in warnings(references=[REFERENCES, gaps])


@pytest.mark.parametrize("separator", ["\t", " ||| "])
def test_several_references_in_one_line(warnings, separator):
    joined = [*REFERENCES[:4], f"The doctor saw the child.{separator}A doctor saw her."]
    assert "references[0] has a tab or ||| on line 5." in warnings(references=[joined])


def test_text_without_spaces(warnings):
    found = warnings(
        ["因为天气不好，比赛改到下周。"], [["比赛改到下周了。"]], ["由于天气恶劣，比赛被推迟。"]
    )
    assert "sources has no spaces between its words" in found and found.count("warning") == 1
