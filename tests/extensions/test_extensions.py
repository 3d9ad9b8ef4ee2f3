"""A user's own reward, policy, system and tagger, from a file outside the checkout."""

import json
import shutil
import sys
from pathlib import Path

import pytest

import dress
from dress.cli.main import main
from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.graph import require_named_edges
from dress.pipeline.runner import build
from dress.stages.planning.keys import REPORTS, TRAININGS
from dress.training import trainer
from tests.support import copy_project, copy_run, jobs_in, snakemake, tiny_with

FAMILIAR = {"use": "ideas.py:Familiar", "words": "words.txt", "bonus": 0.5}
REWARDS = {
    "extensions": {"rewards": {"short": "ideas.py:shortness", "familiar": FAMILIAR}},
    "reward": {"short": 2, "familiar": 0.3},
}


@pytest.fixture(autouse=True)
def folder(tiny_run, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_run(tiny_run, tmp_path / "my ideas"))
    monkeypatch.setattr(sys, "path", list(sys.path))
    shutil.copy(Path(__file__).with_name("ideas.py"), ".")
    Path("words.txt").write_text("the a")
    return tmp_path / "my ideas"


def plan(**changes):
    return plan_from_files([tiny_with(Path(), **changes)])


def built(**changes):
    made = plan(**changes)
    for recipe in made.recipes.values():
        if recipe.stage not in (*REPORTS, "score", "edits"):
            build(recipe, made.settings, threads=1)
    return {path: Path(source.path) for path, source in made.published.items()}


def due(**changes):
    recipes = plan(**changes).recipes.values()
    return [recipe.stage for recipe in recipes if recipe.stage in TRAININGS and not recipe.is_built]


def edit(old, new, file="ideas.py"):
    assert old in Path(file).read_text()
    Path(file).write_text(Path(file).read_text().replace(old, new))


def test_rewards_are_weighed_and_logged_and_enter_one_key_alone():
    assert due(**REWARDS) == ["reinforce"]
    last = json.loads(
        built(**REWARDS)["results/curves/tiny/reinforce.jsonl"].read_text().split("\n")[-2]
    )
    weights = {"simplicity": 1, "relevance": 0.25, "fluency": 0.5, "short": 2, "familiar": 0.3}
    total = sum(weight * last[f"valid_{name}"] for name, weight in weights.items())
    assert last["valid_short"] > 0 and last["valid_reward"] == pytest.approx(total)

    edit("text.upper()", "text.lower()")
    edit("def shortness", "# A comment.\ndef shortness")
    Path("ideas").mkdir()
    shutil.copy("ideas.py", "ideas")
    moved = {"short": "ideas/ideas.py:shortness", "familiar": FAMILIAR}
    assert due(**REWARDS) == due(**REWARDS | {"extensions": {"rewards": moved}}) == []
    assert due(**REWARDS | {"reward": {"short": 0}}) == []

    other = {**moved, "familiar": {**FAMILIAR, "bonus": 1}}
    assert due(**REWARDS | {"extensions": {"rewards": other}}) == ["reinforce"]
    for old, new, file in (("the", "an", "words.txt"), ("1 / (1", "2 / (1", "ideas.py")):
        edit(old, new, file)
        assert due(**REWARDS) == ["reinforce"]
        edit(new, old, file)


def test_a_rewards_weight_sweeps():
    assert due(**REWARDS | {"reward": {"short": [0, 0.1, 0.2]}}) == ["reinforce"] * 2


def test_a_module_in_the_runs_folder_needs_no_installing(folder):
    Path("lab").mkdir()
    Path("lab/weights.py").write_text("WEIGHT = 1")
    Path("lab/rewards.py").write_text(
        "from .weights import WEIGHT\ndef one(rewrites): return [WEIGHT] * len(rewrites)"
    )
    changes = {"extensions": {"rewards": {"one": "lab.rewards:one"}}, "reward": {"one": 1}}
    target, scenario = "results/curves/tiny/reinforce.jsonl", tiny_with(folder, **changes)
    assert jobs_in(snakemake(folder, target, "--configfile", scenario)) == {"reinforce": 1}
    edit("1", "2", "lab/weights.py")
    planned = snakemake(folder, target, "--dry-run", "--configfile", scenario)
    assert "the code in weights.py changed" in planned.stdout + planned.stderr


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ("gone.py:f", "'extensions.rewards.mine' names gone.py, which does not exist"),
        ("gone.module:f", r"'mine' \(gone.module:f\) failed: .*No module named 'gone'"),
        ("ideas.py:shortnes", "names no class or function of ideas.py. Did you mean 'shortness'"),
        ("ideas.py", "'extensions.rewards.mine' needs a 'use' such as"),
        ("ideas.py:Capitals", "has no method '__call__'"),
        ("ideas.py:Familiar", "'extensions.rewards.mine.words' is missing"),
        (FAMILIAR | {"bonsu": 1}, "'extensions.rewards.mine.bonsu'. Did you mean 'bonus'"),
        (FAMILIAR | {"bonus": "much"}, "'extensions.rewards.mine.bonus' should be a valid number"),
        (FAMILIAR | {"words": "gone.txt"}, "gone.txt, which does not exist"),
        ({"use": "ideas.py:shortness", "size": 1}, "takes no options, but is given 'size'"),
        (FAMILIAR | {"bonus": {1: 2}}, "has 'bonus', which may hold only"),
        (FAMILIAR | {"bonus": float("inf")}, "has 'bonus', which may hold only"),
        ("late.py:f", "broken.py, line 2: invalid syntax"),
        ("broken.py:f", r"'mine' \(broken.py:f\) failed: SyntaxError: .*broken.py, line 2"),
    ],
)
def test_a_wrong_reward_is_refused_before_any_job(declared, message):
    Path("broken.py").write_text("\ndef f(:")
    Path("late.py").write_text("def f(rewrites):\n    import broken")
    with pytest.raises(UserError, match=message):
        plan(extensions={"rewards": {"mine": declared}}, reward={"mine": 1})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            REWARDS | {"reward": {"shrot": 1}},
            "Unknown setting 'reward.shrot'. Did you mean 'short'",
        ),
        (REWARDS | {"reward": {"short": "much"}}, "'reward.short' should be a valid number"),
        ({"extensions": {"rewards": {"fluency": "a.py:f"}}}, "that name is taken"),
        ({"extensions": {"rewards": {"length": "a.py:f"}}}, "that name is taken"),
        ({"extensions": {"systems": {"a/b": "a.py:f"}}}, "a name is a letter"),
        ({"extensions": {"systems": {"Mine": "ideas.py:shortness"}}}, "should be a class"),
        ({"systems": ["DRES"]}, "'systems': no system is called 'DRES'. Did you mean 'DRESS'"),
        ({"policy": {"kind": "gru"}}, "'policy.kind': no policy is called 'gru'"),
        ({"policy": {"kind": "seq2seq"}}, "needs a 'policy.model'"),
        ({"anonymize": {"tagger": "spacy"}}, "no tagger is called 'spacy'"),
    ],
)
def test_an_unknown_or_taken_name_is_refused(changes, message):
    with pytest.raises(UserError, match=message):
        plan(**changes)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("[1.0]", "returned 1 results for 16 sentences"),
        ("0.5", "returned 0.5, not a list of 16 results"),
        ("[float('nan')] * len(rewrites)", "returned nan, not a finite number, for Rewrite"),
        ("['1'] * len(rewrites)", "returned '1', not a finite number"),
        ("[__import__('numpy').ones(2)] * len(rewrites)", r"returned \[1.0, 1.0\], not a finite"),
        ("exit(0)", "failed in bad.py, line 2: SystemExit"),
        ("[1 / 0]", "failed in bad.py, line 2: ZeroDivisionError"),
    ],
)
def test_a_wrong_result_names_the_users_function(body, message):
    Path("bad.py").write_text(f"def f(rewrites):\n    return {body}")
    with pytest.raises(UserError, match=rf"The reward 'mine' \(bad.py:f\) {message}"):
        built(extensions={"rewards": {"mine": "bad.py:f"}}, reward={"mine": 1})


def test_a_policy_and_a_system_make_bundles_that_run_only_when_trusted(tmp_path, capsys):
    made = built(
        extensions={
            "policies": {"Bag": {"use": "ideas.py:BagPolicy", "size": 12}},
            "systems": {"Loud": {"use": "ideas.py:Shouting", "system": "Bag+RL"}},
        },
        policy={"kind": "Bag"},
        systems=["Loud", "EncDecA", "DRESS"],
        reward={"relevance": 0, "fluency": 0},
        decode={"beam_size": 2},
    )
    log = list(map(json.loads, made["results/curves/tiny/pretrain.jsonl"].read_text().splitlines()))
    assert log[-1]["valid_perplexity"] < log[0]["valid_perplexity"] / 2
    loud = made["results/outputs/tiny/Loud.txt"].read_text()
    assert loud == loud.upper() != loud.lower()

    Path("ideas.py").unlink()
    model = shutil.copytree(made["results/models/tiny/Loud"], tmp_path / "elsewhere")
    assert json.loads((model / "bundle.json").read_bytes())["format_version"] == 2
    with pytest.raises(UserError, match=r"ideas\.py:Shouting.*trust_code=True"):
        dress.load(model)
    Path("text.txt").write_text("The committee postponed the vote.\n")
    command = ["simplify", "text.txt", "--model", str(model), "--no-guard"]
    assert (main(command), main([*command, "--trust-code"])) == (2, 0)
    assert capsys.readouterr().out.isupper()


def test_a_tagger_anonymizes_and_travels_with_the_model():
    changes = {
        "extensions": {"taggers": {"capitals": "ideas.py:Capitals"}},
        "anonymize": {"tagger": "capitals"},
        "systems": ["EncDecA"],
    }
    model = built(**changes)["results/models/tiny/EncDecA"]
    words = (model / "vocab/source.txt").read_text().split()
    assert "MISC@1" in words and "PERSON@1" not in words
    assert dress.load(model, trust_code=True).simplify(["He saw Ann."], guard=False) != [""]

    edit('"MISC" if', '"NAME" if')
    with pytest.raises(
        UserError, match=r"The tagger 'capitals' .* Each token needs None or one of"
    ):
        built(**changes)


def test_an_edge_that_its_rule_does_not_name_is_an_error(folder, tmp_path):
    project = copy_project(tmp_path / "project")
    edit('"sae", "lm", "fetch"', '"sae", "fetch"', project / "rules/reinforce.smk")
    result = snakemake(folder, "-n", "--configfile", tiny_with(folder), root=project, check=False)
    assert result.returncode == 2
    assert "The rule reinforce in rules/ does not name 'lm'" in result.stderr
    with pytest.raises(UserError, match="The rule prepare in rules/ does not name 'generate'"):
        require_named_edges(plan(), {})


def last_logged(made):
    return json.loads(made["results/curves/tiny/reinforce.jsonl"].read_text().splitlines()[-1])


def test_two_folders_may_each_have_a_helper_of_one_name(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    for name, value in (("a", 1), ("b", 2)):
        Path(name).mkdir()
        Path(name, "weighing.py").write_text(f"K = {value}")
        text = "def f(rewrites):\n    from weighing import K\n    return [K] * len(rewrites)"
        Path(name, "r.py").write_text(text)
    changes = {"reward": {"a": 1, "b": 0.1}, "systems": ["DRESS"]}
    declared = {"extensions": {"rewards": {"a": "a/r.py:f", "b": "b/r.py:f"}}}
    logged = last_logged(built(**changes, **declared))
    assert (logged["valid_a"], logged["valid_b"]) == (1, 2)
    assert not list(Path().rglob("__pycache__"))
    assert due(**changes, extensions={"rewards": {"a": "b/r.py:f", "b": "a/r.py:f"}}) == [
        "reinforce"
    ]
    edit("2", "3", "b/weighing.py")
    assert due(**changes, **declared) == ["reinforce"]


def test_a_job_runs_the_code_that_it_checked_and_draws_the_same_numbers(monkeypatch):
    Path("r.py").write_text(
        "from __future__ import annotations\nimport random\n"
        "def f(rewrites: list[OnlyForTypeCheckers], low: int = 0):\n"
        "    return [low + random.random() for _ in rewrites]"
    )
    changes = {"extensions": {"rewards": {"r": {"use": "r.py:f", "low": "1"}}}, "reward": {"r": 1}}
    first = built(**changes, systems=["DRESS"])
    logged, start = last_logged(first), trainer.start
    shutil.rmtree(first["results/curves/tiny/reinforce.jsonl"].parent)
    monkeypatch.setattr(trainer, "start", lambda job: edit("low +", "7 +", "r.py") or start(job))
    assert last_logged(built(**changes, systems=["DRESS"])) == logged and 1 < logged["valid_r"] < 2
