"""A decoder-only policy from the plan to its bundle, and how a model's kind is found."""

import json
import shutil
from pathlib import Path

import pytest

from dress.errors import UserError
from dress.inference.bundles import open_bundle
from dress.pipeline.experiment import plan_from_files
from dress.text.reading import read_lines
from tests.support import ROOT, build_here, jobs_in, skip_outside_ci, snakemake, tiny_with

BRIEF = {
    "pretrain": {"epochs": 1, "valid_pairs": 4},
    "reward": {"relevance": 0, "fluency": 0},
    "reinforce": {"prefix_start": 0, "prefix_end": 0, "pairs_per_epoch": 8, "valid_pairs": 2},
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_is_tuned_reinforced_bundled_and_started_from(hub_model, tmp_path):
    policy = {"model": str(hub_model("llama")), "name": "L", "lora_rank": 2, "prompt": "{source}?"}
    plan = build_here(tiny_with(tmp_path, policy=policy, **BRIEF))
    assert not {each.stage for each in plan.recipes.values()} & {"anonymize", "vocab", "lexical"}
    sources = read_lines("results/outputs/tiny/Copy.txt")
    outputs = {}
    for name in ("L-untuned", "L", "L+RL"):
        moved = shutil.copytree(f"results/models/tiny/{name}", tmp_path / name)
        stored = json.loads((moved / "bundle.json").read_text())
        assert (stored["format_version"], stored["prompt"]) == (2, "{source}?")
        outputs[name] = open_bundle(moved, "cpu").rewrite([*sources, " ", "a " * 900], None)
        assert outputs[name] == [*read_lines(f"results/outputs/tiny/{name}.txt"), " ", "a " * 900]
    assert outputs["L"] != outputs["L-untuned"]

    further = tiny_with(tmp_path, policy={"start_from": "L"}, systems=["EncDecA"], **BRIEF)
    assert plan_from_files([further]).settings.policy.prompt == "{source}?"


@pytest.mark.parametrize(
    ("kind", "policy", "message"),
    [
        ("bert", {}, "whose config says it is a BertModel"),
        ("gpt2", {"kind": "seq2seq"}, "is seq2seq, but .* is decoder_only"),
        ("t5", {"prompt": "{source}"}, "'policy.prompt' is for a decoder-only model"),
        ("gpt2", {"prompt": "Simplify:"}, "'policy.prompt' needs {source} once"),
    ],
)
def test_the_wrong_model_is_refused_while_planning(hub_model, kind, policy, message):
    with pytest.raises(UserError, match=message):
        plan_from_files([tiny_with(Path(), policy={"model": str(hub_model(kind)), **policy})])


def test_a_name_is_refused_by_its_config_alone(tmp_path):
    scenario = tiny_with(tmp_path, policy={"model": "distilbert/distilbert-base-uncased"})
    cache = {"HF_HUB_CACHE": tmp_path / "cache", "PYTHONPATH": ROOT}
    result = snakemake(tmp_path, "--configfile", scenario, env=cache, check=False)
    if "could not be downloaded" in result.stderr:
        skip_outside_ci("needs Hugging Face")
    assert "DistilBertForMaskedLM" in result.stderr and not jobs_in(result)
    assert [path.name for path in tmp_path.glob("cache/*/snapshots/*/*")] == ["config.json"]
