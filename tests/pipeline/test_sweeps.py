"""Any setting can be swept, and arms share what they can."""

from collections import Counter
from pathlib import Path

import pytest

from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.stages.planning.keys import TRAININGS
from tests.support import require_phrases, tiny_with

IDEAS = """
def brevity(rewrites, target: float = 0.8, plain=1, words: list[str] = (), free=None):
    return [0.0] * len(rewrites)
"""
ALL = " ".join(TRAININGS)


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ideas.py").write_text(IDEAS)


def plan(**changes):
    return plan_from_files([tiny_with(Path(), **changes)])


def brevity(**options):
    declared = {"brevity": {"use": "ideas.py:brevity", **options}}
    return {"extensions": {"rewards": declared}, "reward": {"brevity": 1}}


@pytest.mark.parametrize(
    ("changes", "twice"),
    [
        ({"pretrain": {"learning_rate": [0.02, "1e-2", 0.01]}}, "pretrain lexical reinforce"),
        ({"model": {"hidden_size": [16, 8]}}, "pretrain lexical reinforce"),
        ({"lm": {"layers": [1, 2]}}, "lm reinforce"),
        ({"vocabulary": {"max_size": [None, 50]}}, ALL),
        ({"data": {"max_tokens": [80, 12]}}, ALL),
        ({"corpora": {"tiny": {"generated": {"train": [160, 80]}}}}, ALL),
        ({"precision": ["fp32", "bf16"]}, ALL),
        ({"controls": {"enabled": [False, True]}}, "pretrain lexical reinforce"),
        (brevity(target=[0.5, 0.7]), "reinforce"),
        (brevity(plain=[1, 2]), "reinforce"),
        (brevity(words=["a", "b"], free=[1, 2]), ""),
    ],
)
def test_only_what_depends_on_the_setting_is_trained_again(changes, twice):
    counts = Counter(recipe.stage for recipe in plan(**changes).recipes.values())
    assert [counts[stage] for stage in TRAININGS] == [1 + (s in twice.split()) for s in TRAININGS]


def test_the_first_value_is_the_run_without_a_sweep():
    plain, swept = plan(), plan(data={"max_tokens": [80, 12]})
    paths = [path for path in plain.published if not path.endswith(("html", "pdf", "png"))]
    assert [path for path in paths if swept.published[path] != plain.published[path]] == []
    assert "results/curves/tiny/lm.data.max_tokens=12.jsonl" in swept.published


def test_models_of_different_kinds_and_long_values_get_paths_of_their_own(hub_model):
    models = [str(hub_model(kind)) for kind in ("bart", "gpt2")]
    recipes = plan(policy={"model": models}, systems=["EncDecA"]).recipes.values()
    kinds = [each.extensions[0].name for each in recipes if each.stage == "pretrain"]
    assert kinds == ["seq2seq", "decoder_only"]

    prompts = [f"{'Simplify, please. ' * 30}{end} {{source}}" for end in "/:"]
    paths = plan(policy={"model": models[1], "prompt": prompts}, systems=["EncDecA"]).published
    arms = [Path(path).name for path in paths if path.startswith("results/models") and "=" in path]
    assert len(arms) == 2 and all(len(name.encode()) < 240 for name in arms)


def test_a_list_may_matter_to_one_dataset_only():
    other = {"other": {"generated": {"train": [100, 200]}}}
    paths = plan(datasets=["tiny", "other"], corpora=other).published
    assert {path.split("/")[2] for path in paths if "=" in path} == {"other"}


def test_an_arm_is_named_by_its_values_even_where_they_are_the_defaults():
    assert (
        "results/models/tiny/DRESS-LS.decode.int8=False"
        in plan(decode={"int8": [False, True]}).published
    )


def test_the_sweep_is_of_the_system_that_depends_on_it():
    require_phrases()
    with pytest.raises(UserError, match="but PBMT-R does not depend"):
        plan(systems=["PBMT-R"], decode={"beam_size": [1, 2]})
    planned = plan(systems=["EncDecA", "PBMT-R"], phrases={"lm_order": [2, 3]})
    assert "results/models/tiny/PBMT-R.phrases.lm_order=3" in planned.published


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"systems": ["EncDecA"], "lm": {"layers": [1, 2]}}, "'lm.layers' is a list, but EncDecA"),
        ({"evaluate": {"resamples": [10, 20]}}, "'evaluate.resamples' is a list, but"),
        (
            {"corpora": {"tiny": {"test": ["asset_test", "hsplit_test"]}}},
            "'corpora.tiny.test' should",
        ),
        ({"device": ["cpu", "cuda"]}, "Setting 'device' should"),
        ({"model": {"layers": [1, 0]}}, "'model.layers' should be greater"),
        ({"model": {"layer": [1, 2]}}, "Did you mean 'layers'"),
        ({"model": [1, 2]}, "'model' should be a group"),
        ({"model": {"layers": []}}, "should not be an empty list"),
        (brevity(target=[0.5, "short"]), "brevity.target' should be a valid number"),
    ],
)
def test_a_wrong_list_is_named(changes, message):
    with pytest.raises(UserError, match=message):
        plan(**changes)
