"""The `judge` stage over a tiny model, and the places where a judge can be used."""

import json
from statistics import fmean

import pytest

import dress
from dress.config.controls import Values
from dress.config.training import Decode
from dress.errors import TooLong, UserError
from dress.extensions import Rewrite
from dress.inference.description import Description
from dress.inference.simplifier import Simplifier
from dress.judges.meaning import Meaning
from dress.metrics.judged import judge_called, load_judge
from dress.pipeline.experiment import plan_from_files
from dress.rewards.judged import JudgedReward
from tests.support import ROOT, TINY, snakemake, tiny_with

SOURCE = "The doctor (who was big) didn't buy a house, and the physician did."
OWN = "def short(sources, outputs, most: int = 9):\n"
OWN += "    return [float(len(output.split()) <= most) for output in outputs]\n"


@pytest.fixture(scope="module")
def run(tmp_path_factory, hub_model):
    """A run that tuned a judge on outputs which are false if they end in "zzz"."""
    folder = tmp_path_factory.mktemp("judge run")
    for name, numbers in (("train", range(40)), ("valid", range(35, 45))):
        rows = (
            f"The house {number} was big.\tHouse {number} was big{end}\t{label}\n"
            for number in numbers
            for end, label in ((".", "sound"), (" zzz.", "false"))
        )
        (folder / f"{name}.tsv").write_text("".join(rows))
    judge = {"model": str(hub_model("entailment")), "labelled": ["train.tsv"], "valid": "valid.tsv"}
    scenario = tiny_with(folder, judge=judge | {"learning_rate": 0.01, "batch_size": 7})
    snakemake(folder, "results/models/judge/meaning", "--configfile", scenario)
    return folder


@pytest.fixture(scope="module")
def judge(run):
    made = Meaning(str(run / "results/models/judge/meaning"))
    made.load({}, "cpu")
    return made


def test_the_stage_learns_and_leaves_the_validation_sources_out(run, judge):
    [log] = run.glob("results/store/judge-*/log.jsonl")
    rows = list(map(json.loads, log.read_text().splitlines()))
    assert rows[1]["step"] == 2 * 35 / 7
    assert rows[-1]["valid_auc"] == 1 and rows[-1]["valid_loss"] < rows[0]["valid_loss"]
    sound, false = judge(
        ["The house 77 was big."] * 2, ["House 77 was big.", "House 77 was big zzz."]
    )
    assert false < sound


def test_a_copy_scores_1_and_an_output_with_no_word_0(judge):
    assert judge([SOURCE] * 4, [SOURCE.upper(), "", " ", "..."]) == [1, 0, 0, 0]
    assert judge([], []) == []


def test_case_tokens_and_company_change_no_score(judge):
    tokenized = "the doctor -lrb- who was big -rrb- did n't buy a house , and the physician did ."
    [alone] = judge([SOURCE], ['The doctor said "no".'])
    assert judge([tokenized], ["the doctor said `` no '' ."]) == [alone]
    together = judge([SOURCE] * 3, ["A.", 'The doctor said "no".', SOURCE * 2])
    assert together[1] == pytest.approx(alone, abs=1e-5)


def test_a_pair_that_is_too_long_is_refused_or_as_a_reward_named_and_worth_nothing(judge, caplog):
    sources, outputs = [SOURCE, SOURCE * 30], ["The doctor was big."] * 2
    with pytest.raises(TooLong, match=r"Line 2 is too long .* the limit is 510"):
        judge(sources, outputs)
    rewrites = [Rewrite(a.split(), [], b.split()) for a, b in zip(sources, outputs, strict=True)]
    assert JudgedReward(judge)(rewrites) == [*judge(sources[:1], outputs[:1]), 0]
    assert "scored 0: 1 of 2 pairs" in caplog.text


def test_a_folder_that_holds_no_judge_is_refused(tmp_path):
    with pytest.raises(UserError, match="is not a judge"):
        Meaning(str(tmp_path)).load({}, "cpu")


def test_judges_filter_the_pairs_reward_the_policy_and_score_its_outputs(run, tmp_path):
    (tmp_path / "ideas.py").write_text(OWN)
    folder = str(run / "results/models/judge/meaning")
    judges = {
        "short": {"use": "ideas.py:short", "most": 8},
        "tuned": {"use": "dress.judges.meaning:Meaning", "folder": folder},
    }
    scenario = tiny_with(
        tmp_path,
        systems=["DRESS"],
        extensions={"judges": judges},
        evaluate={"metrics": ["sari", "short"]},
        select={"judges": {"short": 0.5}},
        reward={"tuned": 0.5, "relevance": 0, "fluency": 0},
    )
    targets = "results/curves/tiny/reinforce.jsonl", "results/data/tiny.selection.json"
    snakemake(tmp_path, *targets, "results/metrics.json", "--configfile", scenario)
    copies = (tmp_path / "results/metrics.json").read_bytes()
    sources = next(tmp_path.glob("results/store/prepare-*/test/scoring.json")).read_bytes()
    is_short = [len(line.split()) <= 8 for line in json.loads(sources)["easse"]["source"]]
    assert json.loads(copies)["tiny"]["Copy"]["short"] == pytest.approx(fmean(is_short), abs=1e-3)
    report = json.loads((tmp_path / targets[1]).read_bytes())
    assert report["kept"] > 0 and report["dropped"]["short"] > 0
    last = json.loads((tmp_path / targets[0]).read_text().splitlines()[-1])
    assert last["valid_tuned"] > 0
    assert last["valid_reward"] == pytest.approx(last["valid_simplicity"] + last["valid_tuned"] / 2)


def planned(**changes):
    return plan_from_files([TINY], changes, ROOT).recipes.values()


def test_only_the_jobs_that_name_the_judge_depend_on_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def users(**changes):
        return {recipe.stage for recipe in planned(**changes) if "meaning_base" in recipe.inputs}

    assert "fetch" not in {recipe.stage for recipe in planned()}
    assert users(reward={"meaning": 0}) == set()
    assert users(reward={"meaning": 0.5}) == {"reinforce"}
    assert users(evaluate={"metrics": ["meaning"]}) == {"score"}
    assert users(select={"judges": {"meaning": 0.5}}) == {"select"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"select": {"judges": {"meening": 0.5}}}, "select.judges.*Did you mean 'meaning'"),
        ({"extensions": {"rewards": {"meaning": "a.py:f"}}}, "name is taken"),
        ({"extensions": {"judges": {"fluency": "a.py:f"}}}, "name is taken"),
        ({"judge": {"labelled": ["a.tsv"]}}, "needs 'valid'"),
    ],
)
def test_wrong_settings_are_refused_in_planning(changes, message):
    with pytest.raises(UserError, match=message):
        planned(**changes)


def test_a_wrong_name_or_a_score_out_of_range_is_refused(tmp_path):
    with pytest.raises(UserError, match="Did you mean 'meaning'"):
        dress.load(judge="meening")
    (tmp_path / "ideas.py").write_text("def loud(sources, outputs):\n    return [7]\n")
    with pytest.raises(UserError, match=r"'loud' .* returned 7, not a number from 0 to 1"):
        load_judge(judge_called(f"{tmp_path}/ideas.py:loud"), {}, "cpu")(["a"], ["b"])


class Signing:
    """Signs each rewrite with the controls that it was asked for."""

    controls = Values(length=0.6, sentences=2)
    description = Description(
        system="signing", lexical=False, decode=Decode(), max_tokens=80, controls=controls
    )

    def __init__(self):
        self.asked = []

    def rewrite(self, sentences, controls):
        self.asked.append(len(sentences))
        how = (
            "unsplit"
            if controls.sentences == 1
            else {0.6: "fully", 0.8: "lightly"}[controls.length]
        )
        return [f"{sentence[:-1]} {how}." for sentence in sentences]


def test_the_reranker_takes_the_first_rewrite_that_passes_or_else_keeps_the_source():
    passing = {"Run fully.", "Run lightly.", "Walk lightly.", "Sit unsplit."}
    model = Signing()
    simplifier = Simplifier(model, lambda _, outputs: [float(each in passing) for each in outputs])
    pieces = [line[1] for line in simplifier.pieces(["Run.", "Walk.", "Sit.", "Fly."])]
    assert [piece.output for piece in pieces] == [
        "Run fully.",
        "Walk lightly.",
        "Sit unsplit.",
        "Fly.",
    ]
    assert [piece.kept for piece in pieces] == [None, None, None, "the judge doubts its meaning"]
    assert model.asked == [4, 3, 2]
