"""`policy.start_from`, with each kind of model."""

import contextlib
import json
import shutil
from pathlib import Path

import pytest

import dress
from dress.errors import UserError
from dress.pipeline.experiment import plan_from_files
from dress.pipeline.runner import build
from dress.provenance.checksums import hash_path
from tests.support import TINY, tiny_with

ONLY_LIKELIHOOD = {"systems": ["EncDecA"]}


def planned(folder, **changes):
    with contextlib.chdir(folder):
        return plan_from_files([tiny_with(folder, **ONLY_LIKELIHOOD, **changes)])


def recipe_of(plan, stage):
    return next(each for each in plan.recipes.values() if each.stage == stage)


def made(folder, plan, path):
    """Builds in this process what a readable path needs, and gives its place in the store."""

    def make(artifact):
        recipe = plan.recipes[artifact]
        for link in recipe.inputs.values():
            if link.artifact and not Path(link.artifact).exists():
                make(link.artifact)
        build(recipe, plan.settings, threads=1)

    with contextlib.chdir(folder):
        make(plan.published[path].artifact)
    return folder / plan.published[path].path


def perplexities(folder, plan):
    lines = (folder / recipe_of(plan, "pretrain").folder / "log.jsonl").read_text().splitlines()
    return [json.loads(line)["valid_perplexity"] for line in lines]


@pytest.mark.parametrize("name", ["EncDecA", "Tiny"])
def test_training_goes_on_where_the_model_stood(tmp_path, hub_model, name):
    policy = {"model": str(hub_model("t5")), "name": name, "lora_rank": 2} if name == "Tiny" else {}
    first = planned(tmp_path, policy=policy, controls={"enabled": True}, pretrain={"epochs": 1})
    shutil.copytree(made(tmp_path, first, f"results/models/tiny/{name}"), tmp_path / "start")

    # These would give a new model other sizes, and no controls.
    other = {"vocabulary": {"max_size": 5}, "model": {"hidden_size": 6}, "pretrain": {"epochs": 1}}
    second = planned(tmp_path, policy={"start_from": "start", "name": name}, **other)
    model = made(tmp_path, second, f"results/models/tiny/{name}")

    before, after = perplexities(tmp_path, first), perplexities(tmp_path, second)
    assert after[0] == pytest.approx(before[-1], rel=1e-3)
    assert after[1] < after[0]
    manifest = json.loads(
        (tmp_path / recipe_of(second, "pretrain").folder / "manifest.json").read_text()
    )
    assert manifest["inputs"]["start"]["sha256"] == hash_path(tmp_path / "start/policy")
    assert dress.load(model).controls(length=0.8).length == 0.8


def test_the_key_follows_the_models_bytes_and_not_its_place(tmp_path):
    def key(start):
        return recipe_of(planned(tmp_path, policy={"start_from": start}), "pretrain").key

    shutil.copytree(Path(dress.__file__).with_name("packaged"), tmp_path / "copy")
    assert key("copy") == key("packaged")
    with open(tmp_path / "copy/policy/model.safetensors", "ab") as weights:
        weights.write(b" ")
    assert key("copy") != key("packaged")


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ({"start_from": "nowhere"}, "'policy.start_from' names nowhere, which does not exist"),
        ({"start_from": str(TINY.parent)}, "is not a model"),
        ({"start_from": "results/models/tiny"}, "Copy that folder out of results/"),
        ({"start_from": "packaged", "model": "other/model"}, "'policy.model' is other/model, but"),
        ({"start_from": "packaged", "kind": "lstm"}, "'policy.kind' is lstm, but"),
    ],
)
def test_a_wrong_start_is_named_before_any_work(tmp_path, policy, message):
    (tmp_path / "results/models/tiny").mkdir(parents=True)
    with pytest.raises(UserError, match=message):
        planned(tmp_path, policy=policy)


def test_a_list_of_plain_words_is_carried_and_handed_on(tmp_path):
    (tmp_path / "words.tsv").write_text("zebra\thorse\n")
    first = planned(tmp_path, evaluate={"plain_words": "words.tsv"}, pretrain={"epochs": 1})
    shutil.copytree(made(tmp_path, first, "results/models/tiny/EncDecA"), tmp_path / "start")
    assert (tmp_path / "start/plain-words.tsv").read_text() == "zebra\thorse\n"
    second = planned(tmp_path, policy={"start_from": "start"})
    assert recipe_of(second, "bundle").inputs["plain_words"].path == "start/plain-words.tsv"

    (tmp_path / "words.tsv").write_text("zebra horse\n")
    with pytest.raises(UserError, match=r"words\.tsv, line 1"):
        planned(tmp_path, evaluate={"plain_words": "words.tsv"})
