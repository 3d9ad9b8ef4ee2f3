"""Inputs that get a score, but a misleading one, get a warning too."""

import pytest

import dress
from dress.evaluation.checks import mismatch
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.text.reading import read_lines
from dress.text.writing import write_lines
from tests.support import ROOT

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


@pytest.mark.parametrize(
    ("outputs", "place"),
    [
        (OUTPUTS[1:] + OUTPUTS[:1], "on line 1 and 3 more, and line 3 fits source 4."),
        ([OUTPUTS[3], *OUTPUTS[1:3], OUTPUTS[0], ""], "line 1 fits source 4."),
        (["Bees make honey in summer."] * 5, "on line 1 and 4 more. Check"),
    ],
)
def test_outputs_of_other_sentences(warnings, outputs, place):
    assert "outputs seems to belong to other sentences" in (found := warnings(outputs))
    assert place in found


def test_accents_in_two_encodings(warnings):
    composed, combining = ["The caf\u00e9 shut."], ["The cafe\u0301 shut."]
    assert "accents unlike the source on line 1" in warnings(combining, [composed], composed)
    assert "accents unlike" in warnings(composed, [combining], combining)
    assert warnings(combining, [combining], combining) == ""


def test_one_free_rewrite_is_no_other_file(warnings):
    assert warnings([*OUTPUTS[:4], "A medic looked at a wounded kid."]) == ""


def test_no_released_output_looks_foreign_until_it_is_shifted(shared):
    folders = list(shared.glob("mirror/XingxingZhang/dress/all-system-output/*/test"))
    assert len(folders) == 3
    for folder in folders:
        sources = read_lines(folder / "Complex")
        for name in ("PBMT-R", "Hybrid", "EncDecA", "Dress", "Dress-Ls"):
            lines = read_lines(folder / name)
            assert mismatch(sources, lines) == "", folder / name
            assert mismatch(sources, [*lines[:-10], *lines[-9:], ""]), folder / name


def test_a_scenario_warns_in_the_run_and_under_table1(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    files = {"source": SOURCES, "simple": REFERENCES, "right": OUTPUTS, "wrong": OUTPUTS[::-1]}
    for name, lines in files.items():
        write_lines(tmp_path / name, lines)
    settings = {
        "datasets": ["own"],
        "corpora": {"own": {"test": {"complex": "source", "simple": "simple"}}},
        "outputs": {"Right": {"own": "right"}, "Wrong": {"own": "wrong"}},
    }
    plan = plan_from_files([ROOT / "config/released.yaml"], settings)
    for recipe in plan.recipes.values():
        if recipe.stage not in ("figure", "report"):
            build(recipe, plan.settings, threads=1)
    assert "wrong seems to belong" in caplog.text and "right seems" not in caplog.text
    table = (tmp_path / plan.published["results/tables/table1.md"].path).read_text()
    assert "warning: Wrong seems to belong" in table and "Right seems" not in table
